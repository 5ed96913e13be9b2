"""From typed text to words that the lexicon knows: speech, contractions, inflections and typos."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from oracle.solo.reader.lexicon import lexicon

MAX_TYPOS = 12  # spelling is the slow step, so only so many unknown words of a line are looked into

_PLAIN = str.maketrans("“”„«»‘’`—–…\n", '"""""\'\'\',,..')
_SPEECH = re.compile(r""""([^"]*)(?:"|$)|(?<!\w)'(\w.*?)'(?!\w)""")
_WORD = re.compile(r"[^\W_]+(?:['-][^\W_]+)*|[.,;:!?()&]")
_ENDINGS = (
    ("ies", "y"), ("ied", "y"), ("ying", "ie"), ("ves", "f"), ("s", ""), ("es", ""),
    ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""), ("in", "e"), ("in", ""),
)  # fmt: skip
_SOMEONE = re.compile(r"...(?:ist|m[ae]n|ian|ant|eer|ler|ker|ner|ger|per|der|tor|ess|ling)s?$")
_TRYING = re.compile(r"\bsee (?:if|whether) (?:i|we) (?:can|could)\b(?!')", re.IGNORECASE)
_CONTRACTED = {"ll": "will", "d": "would", "m": "am", "re": "are", "ve": "have"}
_ALIKE = ("aeiouy", "qwertyuiop", "asdfghjkl", "zxcvbnm", "skcsz", "ct")


class Word(NamedTuple):
    text: str  # as typed, in lower case
    forms: frozenset[str]  # itself, its base forms, and its classes, such as "@weapon"


def split_speech(text: str) -> tuple[str, str]:
    """What is done, and what is said in quotation marks."""
    text = text.translate(_PLAIN)
    return _SPEECH.sub(" , ", text), " . ".join(double or single for double, single in _SPEECH.findall(text))


def plain(text: str) -> list[str]:
    """Lower-case words without accents, for comparing names."""
    return re.findall(r"[^\W_]+", _unaccented(text.lower().replace("’", "'").replace("'s", "")))


def _unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))


def words(text: str, names: dict[str, str]) -> list[Word]:
    """`names` gives a class to each word that names something in the scene. Those are never respelt."""
    known, found, typos = lexicon(), [], 0
    pieces = _pieces(text)
    for n, piece in enumerate(pieces):
        low = piece.lower()
        owner = low.endswith("'s")
        low = low.removesuffix("'s")
        forms = forms_of(low)
        if low in names:
            forms |= {names[low]} if "@small" not in forms else set()
        elif forms.isdisjoint(known.words):
            typos += 1
            if n and piece.istitle() and pieces[n - 1] != "I" and pieces[n - 1].isalpha():
                forms |= {"@who", "@name"}
            elif typos <= MAX_TYPOS and (meant := respell(low)):
                forms = forms_of(meant) | {low, "@typo"}
            elif low.endswith("ly"):
                forms |= {"@adverb", "@filler"}
            elif _SOMEONE.search(low):
                forms |= {"@who", "@unknown"}
            elif low.isalpha():
                forms |= {"@unknown"}
        if owner:
            forms = forms - {"@who", "@object"} | {"@owner", "@det"}
        found.append(Word(low, forms))
    for n, word in enumerate(found):
        # "her" is someone in "follow her home", but not in "draw her sword".
        if word.text == "her" and n + 1 < len(found) and found[n + 1].forms.isdisjoint(("@small", "@stop", "@adverb")):
            found[n] = Word("her", word.forms - {"@who", "@pronoun"})
    return found


def _pieces(text: str) -> list[str]:
    spelt, pieces = lexicon().spelt, []
    for piece in _WORD.findall(_TRYING.sub("try to", _unaccented(text))):
        low = piece.lower()
        stem, _, ending = low.partition("'")
        if low in spelt:
            pieces += spelt[low]
        elif low.endswith("n't"):
            pieces += [low[:-3], "not"]
        elif ending in _CONTRACTED:
            pieces += [stem, _CONTRACTED[ending]]
        elif "-" in low and not forms_of(low.replace("-", "")).isdisjoint(lexicon().words):
            pieces.append(low.replace("-", ""))
        else:
            pieces += piece.split("-")
    return pieces


def _bases(word: str) -> list[str]:
    """What `word` could be an inflection of, likeliest first."""
    bases = []
    for ending, restored in _ENDINGS:
        if word.endswith(ending) and len(stem := word[: -len(ending)]) + len(restored) > 1:
            if ending == "in" and len(word) < 6:
                continue
            bases.append(stem + restored)
            if not restored and len(stem) > 3 and stem[-1] == stem[-2]:
                bases.append(stem[:-1])
    return bases


@lru_cache(maxsize=4096)
def forms_of(word: str) -> frozenset[str]:
    known = lexicon()
    forms = {word, known.bases.get(word, word)}
    if "@small" not in known.classes.get(word, ()):
        for base in _bases(word):
            if base in known.words and ("@small" not in known.classes.get(base, ()) or base in known.verbs):
                forms.add(base)
                break
    forms.update([label for form in forms for label in known.classes.get(form, ())])
    if word in ".,;:!?()":
        forms.add("@stop")
    return frozenset(forms)


@lru_cache(maxsize=1024)
def respell(word: str) -> str:
    """The known word that is one slip of the fingers away, or nothing."""
    known = lexicon()
    if not 3 < len(word) < 20:
        return ""
    for typed in (word, *_bases(word)):
        near = [
            (cost, meant not in known.verbs, meant)
            for length in (len(typed), len(typed) + 1, len(typed) - 1)
            for meant in known.by_shape.get((typed[0], length), ())
            if len(typed) > 3 and (meant[-1] == typed[-1] or meant[1] == typed[1]) and (cost := slip(typed, meant))
        ]
        if near:
            return min(near)[2]
    return ""


def slip(typed: str, meant: str) -> int:
    """How far-fetched it is that `typed` is `meant`, from 1 up; 0 if it is not. Short words get less licence."""
    if (meant[-2:] != typed[-2:] and meant[:2] != typed[:2] and len(meant) > 4) or abs(len(typed) - len(meant)) > 1:
        return 0
    at = 0
    while at < len(typed) and at < len(meant) and typed[at] == meant[at]:
        at += 1
    ours, theirs = typed[at:], meant[at:]
    if len(ours) == len(theirs):
        if ours[2:] == theirs[2:] and ours[:2] == theirs[:2][::-1]:
            return 1
        if ours[1:] == theirs[1:] and len(typed) > 4:
            pair = ours[0] + theirs[0]
            beside = any(pair in row or pair[::-1] in row for row in _ALIKE)
            return 3 if beside or (len(typed) > 5 and set(pair) <= set(_ALIKE[0])) else 0
        # Two vowels that changed places around a consonant, or a misplaced double: "capitan", "dissarm".
        return 4 if len(typed) > 5 and set(ours) == set(theirs) and ours[3:] == theirs[3:] else 0
    longer, shorter = (ours, theirs) if len(ours) > len(theirs) else (theirs, ours)
    if longer[1:] != shorter:
        return 0
    if at and longer[0] == typed[at - 1]:
        return 1
    return 2 if len(meant) > 4 else 0

"""Turning a yes/no question and its answer into a statement: "Is it locked?", no, gives "it is not locked"."""

import re

from oracle.narration.deeds import DETERMINERS, MAX_WORDS, bare_verb, second_person

_BE = ("is", "are", "was", "were", "am")
_HAVE = ("has", "have", "had")
_OTHERS = ("do", "does", "did", "can", "could", "will", "would", "should")
_SOMEONE = re.compile(r"(?:any|some)(one|body|thing)")
_PRONOUNS = ("i", "we", "you", "he", "she", "it", "they", "there", "everyone", "everything")
_STARTS_THE_REST = re.compile(
    r"still|already|also|ever|too|very|quite|so|all|more|pitch|wide|fast|far|close|a|an|the|my|our|here|been"
    r"|\w{3,}ing|\w{3,}ed|\w+ly|left|gone|seen|made|taken"
)
_PLACING = ("in", "on", "at", "near", "behind", "under", "inside", "with", "from", "after", "for", "to", "of", "by")


def claim(question: str, yes: bool) -> str:
    """The statement, with no capital or full stop; "" when the question's grammar is not plain."""
    text = question[:300].replace("’", "'").strip().rstrip("?!. ")
    words = (text.lower() if text.isupper() else text).split()
    if not 3 <= len(words) <= MAX_WORDS or re.search(r"[^\w\s'-]|n't\b|\b(?:or|not|no|never)\b", text, re.I):
        return ""
    verb, *words = words
    verb = verb.lower()
    length = _subject_length(verb, words) if verb in (*_BE, *_HAVE, *_OTHERS) else 0
    if not 0 < length < len(words):
        return ""
    subject, rest = second_person(" ".join(words[:length])), second_person(" ".join(words[length:]))
    if subject == "you":
        verb = {"am": "are", "was": "were"}.get(verb, verb)
    if someone := _SOMEONE.fullmatch(subject.lower()):
        subject = f"some{someone[1]}" if yes else "nothing" if someone[1] == "thing" else "nobody"
        if not yes:
            return "" if verb.startswith("d") else f"{subject} {verb} {rest}"
    if yes:
        rest = re.sub(r"\bany(?=one|body|thing|where|\b)", "some", rest).removesuffix(" yet")
        return f"{subject} {verb} {re.sub(r'^ever ', '', rest)}"
    rest = re.sub(r"\bsome(?=one|body|thing|where|\b)", "any", rest)
    if rest.startswith("still "):
        return f"{subject} {verb} no longer {rest.removeprefix('still ')}"
    if subject.lower() == "there" and verb in _BE:
        if found := re.match(r"an?y? (?!lot|few)|any(?=body|thing)", rest):
            return f"there {verb} {'no ' if found[0].endswith(' ') else 'no'}{rest[found.end() :]}"
        if rest.startswith("anyone"):
            return f"there {verb} nobody{rest.removeprefix('anyone')}"
        if not re.match(r"enough|much|more|another|a |the ", rest):
            return f"there {verb} no {rest}"
    return f"{subject} {'cannot' if verb == 'can' else f'{verb} not'} {rest}"


def _is_verb(word: str) -> bool:
    return word in ("have", "know", "want", "be", "like", "believe", "belong") or bare_verb(word) == word


def _subject_length(verb: str, words: list[str]) -> int:
    """How many words the subject takes, or 0 if that is not clear."""
    first = words[0].lower()
    if first in _PRONOUNS or _SOMEONE.fullmatch(first):
        return 0 if words[1] == "else" else 1
    if first in ("this", "that") and (len(words) == 2 or words[1] in DETERMINERS):
        return 1
    if words[0][0].isupper() and first not in DETERMINERS:
        length = next((at for at, word in enumerate(words) if not word[0].isupper()), 0)
        if not words[length - 1].endswith("'s"):
            return length
    elif first not in DETERMINERS:
        return 1 if len(words) == 2 else 0
    for at, word in enumerate(words[2:5], 2):
        if word in ("who", "that", "which", "i", "I", "we"):
            return 0
        if word in _PLACING:
            return at if verb in _BE and word != "of" and len(words) - at <= 3 and words[at + 1 :][:1] != ["it"] else 0
        if words[at - 1].endswith("'s"):
            continue
        if verb in _OTHERS:
            if _is_verb(word) or word == "still":
                # In "did the town guard see us", either word could be the verb.
                return 0 if word != "still" and any(map(_is_verb, words[at + 1 : at + 2])) else at
        elif _STARTS_THE_REST.fullmatch(word) or (
            at == len(words) - 1 and at <= 3 and word not in ("enough", "us", "me")
        ):
            return at
    return 0

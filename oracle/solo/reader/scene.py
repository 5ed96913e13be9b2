"""Tying typed words to who and what is in the scene, and to the hero's knacks."""

import re
from functools import lru_cache

from oracle.engine import Knack
from oracle.solo.reader.clauses import Act
from oracle.solo.reader.lexicon import lexicon
from oracle.solo.reader.words import Word, forms_of, plain, slip
from oracle.solo.reading import Surroundings

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
_NUMBERS = ("", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PLACES = {
    word: str(n)
    for n, pair in enumerate(zip(_ORDINALS, _NUMBERS, strict=True), 1)
    for word in (*pair, str(n), *(f"{n}{ending}" for ending in ("st", "nd", "rd", "th")))
}
_PRONOUNS = {"he": "him", "his": "him", "she": "her", "hers": "her", "they": "them", "their": "them", "its": "it"}
_SUFFIX = re.compile(r"(?<=...)(?:work|craft|play|manship|ation|ion|ery|ing|ment|ance|er|or|ist|ry|y|e)?s?$")


@lru_cache(maxsize=2048)
def _name_words(name: str) -> tuple[str, ...]:
    kept = (word for word in plain(name) if word in _PRONOUNS or forms_of(word) & {"@pronoun", "@small"} != {"@small"})
    return tuple(_PLACES.get(word) or _PRONOUNS.get(word, word) for word in kept)


def names(around: Surroundings) -> dict[str, str]:
    """A class for each word that names something here."""
    classed: dict[str, str] = {}
    for label, group in (("@item", around.items), ("@place", around.places)):
        classed |= {word: label for known in group.values() for name in known for word in _name_words(name)}
    for known in (*around.people.values(), *around.foes.values()):
        for name in filter(None, map(_name_words, known)):
            # In "fire elemental", only the last word is someone; in a proper name, each is.
            classed |= {w: "@who" for w in name if w == name[-1] or forms_of(w).isdisjoint(lexicon().words)}
    hero = [word for word in _name_words(around.hero) if word not in classed]
    return classed | {word: "@hero" for word in hero if word not in lexicon().verbs}


def find(words: list[Word], group: dict[str, list[str]], pronouns: bool = True) -> str | None:
    """The id that the words name best. Of equals, the one named first wins, then the one listed first."""
    typed: dict[str, int] = {}
    for n, word in enumerate(words):
        for form in (_PLACES.get(word.text) or _PRONOUNS.get(word.text, word.text), *word.forms):
            typed.setdefault(form, n)
    strange = [word.text for word in words if word.forms & {"@unknown", "@name", "@typo"} and len(word.text) > 3][:6]
    scores: dict[str, tuple[float, int]] = {}
    for key, known in group.items():
        own = {word for name in known for word in _name_words(name)}
        hits = {word: typed[word] for word in own & typed.keys()}
        hits |= {word: typed[text] for text in strange for word in own if word[0] == text[0] and slip(text, word)}
        hits |= {word: typed[word[:-1]] for word in own if word.endswith("s") and word[:-1] in typed}
        score = sum(0.3 * pronouns if "@pronoun" in forms_of(word) else 1 for word in hits)
        if score:
            scores[key] = (score, -min(hits.values()))
    if not scores:
        return None
    equals = [key for key, score in scores.items() if score == max(scores.values())]
    if "last" in typed:
        return equals[-1]
    place = next((n for n in range(1, len(equals) + 1) if str(n) in typed), 2 if "other" in typed else 1)
    return equals[min(place, len(equals)) - 1]


def thing(act: Act) -> str:
    """The verb's object as typed: "rope" in "buy some rope from her", "old mill" in "go back to the old mill"."""
    words = act.words[1:]
    if act.topic.deed in ("travel", "move"):
        to = next((n for n, word in enumerate(words) if word.forms & {"to", "toward", "into"}), 0)
        words = words[to:]
    elif act.topic.deed == "give":
        # "give the guard a coin": the gift comes second.
        for n, word in enumerate(words[:-1]):
            if "@who" in word.forms and words[n + 1].forms.isdisjoint(("@link", "@joint")):
                words = words[n + 1 :]
                break
    taken: list[str] = []
    for n, word in enumerate(words):
        if "@joint" in word.forms:
            break
        if "@owner" in word.forms:
            taken = []
        elif word.text == "of" and taken:
            taken.append("of")
        elif word.forms.isdisjoint(("@small", "@adverb")):
            if n + 1 >= act.length or word.forms.isdisjoint(("@idiom",)):
                taken.append(word.text)
        elif taken and taken[-1] != "of":
            break
    return " ".join(taken[:6]).removesuffix(" of")


def _root(word: str) -> str:
    root = _SUFFIX.sub("", word, count=1)
    return root[:-1] if len(root) > 3 and root[-1] == root[-2] else root


@lru_cache(maxsize=512)
def _knack_words(name: str) -> tuple[tuple[frozenset[str], frozenset[str]], ...]:
    """For each word of a knack's name, its roots and its topics."""
    known, parts = lexicon(), []
    for word in _name_words(name):
        root = _root(word)
        forms = {form for form in forms_of(word) if form[0] != "@"}
        if forms.isdisjoint(known.about):
            forms |= {root, root + "e"}
        topics = {topic.name for form in forms for topic in known.about.get(form, ())}
        topics |= {e.topic.name for form in forms for e in known.verbs.get(form, ()) if e.listed == "do" and not e.rest}
        if "@vague" not in forms_of(word):
            parts.append((frozenset(map(_root, forms)), frozenset(topics)))
    return tuple(parts)


def knacks(act: Act | None, words: list[Word], known: list[Knack]) -> list[tuple[Knack, bool]]:
    """The knacks that bear on an act, best first, each with whether it is of the act's very topic."""
    roots = {_root(form) for word in words if "@small" not in word.forms for form in word.forms if form[0] != "@"}
    about = lexicon().about
    tools = {topic.name for word in words for form in word.forms & about.keys() for topic in about[form]}
    scored = []
    for knack in known:
        parts = _knack_words(knack.name)
        named = sum(not own.isdisjoint(roots) for own, _ in parts)
        topics = {topic for _, own in parts for topic in own}
        topical = bool(act and act.topic.name in topics)
        armed = bool(act and act.topic.kind == "attack" and act.topic.deed is None)
        if armed and (own := topics & {"blades", "brawling", "heavy-arms", "bows", "guns"}):
            # A fencer's skill is no help with an axe, but is when no weapon is named.
            used = tools & {"blades", "brawling", "heavy-arms", "bows", "guns"}
            topical = bool(own & used) if used else bool(own & {"bows", "guns"}) == bool(act and act.topic.ranged)
        if topical or (named and named * 2 > len(parts)):
            scored.append((2 * topical + 2 * named / max(len(parts), 1), knack, topical))
    return [(knack, topical) for _, knack, topical in sorted(scored, key=lambda row: -row[0])]

"""The word lists in tables/lexicon/, loaded once. Its README gives the format."""

import tomllib
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from oracle.engine import Approach
from oracle.paths import bundled
from oracle.solo.reading import Deed
from oracle.solo.report import TurnKind


class Topic(NamedTuple):
    """One sort of thing that a hero does, such as picking locks."""

    name: str
    kind: TurnKind
    approaches: tuple[Approach, ...] = ()
    deed: Deed | None = None
    ranged: bool = False


class Entry(NamedTuple):
    topic: Topic
    listed: str  # "do", "may", "cues" or "manner"
    rest: str  # the phrase after its first word


class Lexicon:
    def __init__(self) -> None:
        self.topics: dict[str, Topic] = {}
        self.verbs: dict[str, list[Entry]] = defaultdict(list)  # by first word
        self.cues: dict[str, list[Entry]] = defaultdict(list)
        self.about: dict[str, list[Topic]] = defaultdict(list)
        self.classes: dict[str, list[str]] = defaultdict(list)  # "sword": ["@weapon"]
        self.lists: dict[str, dict[str, list[str]]] = {}  # list, then first word, then the rest of each phrase
        self.bases: dict[str, str] = {}  # "stole": "steal"
        self.spelt: dict[str, list[str]] = {}  # "gonna": ["going", "to"]
        self._texts: list[str] = []
        for file in sorted(bundled("tables", "lexicon").glob("*.toml")):
            for name, section in tomllib.loads(file.read_text(encoding="utf-8")).items():
                self._add(name, section)
        self.words = {*" ".join(self._texts).replace(",", " ").replace("/", " ").split(), *self.bases}
        self.by_shape: dict[tuple[str, int], list[str]] = defaultdict(list)  # where to look for a mistyped word
        for word in self.words:
            self.by_shape[word[0], len(word)].append(word)

    def _add(self, name: str, section: dict[str, str]) -> None:
        if name == "irregular":
            self.bases = {form: base for base, *forms in map(str.split, section["forms"].split(",")) for form in forms}
            return
        if name == "spellings":
            self.spelt = {typed: meant for typed, *meant in map(str.split, _phrases(section["forms"]))}
            return
        self._texts += section.values()
        if name == "classes":
            for label, words in section.items():
                for word in words.split():
                    self.classes[word].append(f"@{label}")
        elif name == "lists":
            for label, phrases in section.items():
                index = self.lists[label] = {}
                for first, rest in _by_first_word(phrases):
                    index.setdefault(first, []).append(rest)
        else:
            self._add_topic(name, section)

    def _add_topic(self, name: str, section: dict[str, str]) -> None:
        fields = section.get("kind", "check"), tuple(section.get("approach", "").split()), section.get("deed")
        topic = self.topics[name] = Topic._make((name, *fields, section.get("reach") == "far"))
        for listed, index in (("do", self.verbs), ("may", self.verbs), ("cues", self.cues), ("manner", self.cues)):
            for first, rest in _by_first_word(section.get(listed, "")):
                index[first].append(Entry(topic, listed, rest))
        for word in section.get("about", "").split():
            self.about[word].append(topic)


def _phrases(text: str) -> list[str]:
    return [phrase for part in text.split(",") if (phrase := part.strip())]


def _by_first_word(text: str) -> list[tuple[str, str]]:
    parts = (phrase.partition(" ") for phrase in _phrases(text))
    return [(first, rest) for firsts, _, rest in parts for first in firsts.split("/")]


@cache
def lexicon() -> Lexicon:
    return Lexicon()

"""Who and what is in the present scene, so that a sentence which brings on anything else can be told apart."""

import re
from collections.abc import Iterable, Sequence

from oracle.narration.context import Turn
from oracle.narration.lines import word_lists
from oracle.narration.sentences import spoken, stem, stems, unspoken
from oracle.solo.report import Report

_NAME = re.compile(r"(?<=[\w,;:] )[A-Z][a-z]+")  # a capital that does not start a sentence
_LIKENESS = re.compile(r"\b(?:like|as \w+ as) an? [^,;]+")
_PARTICIPLE = re.compile(r"\w{3,}(?:ed|ing)")  # a "guarded" look brings on no guard
_OF_HERE = re.compile(r"\b(?:this (?:place|is)|here|welcome to|where (?:am i|are we))\b", re.I)
_SOMEBODY = re.compile(r"\b(?:he|she|him|his|her)\b")


def _cast(report: Report) -> list[str]:
    people = [*report.people, *([report.speaker] if report.speaker else [])]
    return [*report.foes, report.target, *(f"{person.name} {person.role}" for person in people)]


def _set(report: Report) -> list[str]:
    return [report.place, *report.senses, *report.features, report.goal, report.typed, report.opening, *_cast(report)]


def _listed(*names: str) -> set[str]:
    return {stem(word) for name in names for word in word_lists("watchwords")[name]}


def _last_words(phrases: Iterable[str]) -> str:
    return " ".join(re.split(r" (?:of|as|with|that) ", phrase)[0].rpartition(" ")[2] for phrase in phrases)


class Stage:
    """`told` is what the engine has said of this turn. `known` is all that the model was sent."""

    def __init__(self, report: Report, told: str, earlier: Sequence[Turn], known: str = "") -> None:
        begun = max((at for at, turn in enumerate(earlier) if turn.report.new_scene), default=0)
        begun = len(earlier) if report.new_scene else begun
        scene = [turn.report for turn in earlier[begun:]]
        self._present = stems(" ".join([*_set(report), told]))
        # The facts also speak of people and places far away, so they vouch for things but not for names.
        self.words = self._present | stems(" ".join(text for one in scene for text in (*_set(one), *one.facts)))
        self._known = self.words | stems(known)
        self._names = set(_NAME.findall(" ".join([known, *(turn.text for turn in earlier)])))
        past = [turn.report for turn in earlier[:begun]]
        left = (f"{' '.join(one.foes)} {_last_words([one.place, *one.features])}" for one in past)
        self._strange = (stems(" ".join(left)) | _listed("folk", "weapon", "find")) - self.words
        self._typed = report.typed
        self._elsewhere = {one.place.removeprefix("the ") for one in past if not stems(one.place) <= self._present}
        self._alone = not any(_cast(report)) and not self.words & _listed("folk")

    def stranger(self, sentence: str) -> str:
        """A word for someone or something that is not here, or "". People may speak of what is known elsewhere."""
        told = unspoken(sentence)
        names = [*_NAME.findall(told), *(self._names & set(re.findall(r"^\w+", told)) - {"The"})]
        strange = [name for name in names if not stems(name) <= self._present]
        strange += [name for name in _NAME.findall(spoken(sentence)) if not stems(name) <= self._known]
        if _OF_HERE.search(f"{self._typed} {spoken(sentence)}"):  # a small model gives this place the last one's name
            strange += sorted(place for place in self._elsewhere if place in sentence)
        words = re.findall(r"[a-z]+", _LIKENESS.sub("", told.lower()))
        strange += [word for word in words if stems(word) & self._strange and not _PARTICIPLE.fullmatch(word)]
        if self._alone:
            strange += _SOMEBODY.findall(told.lower())
        return strange[0] if strange else ""

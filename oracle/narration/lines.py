"""The narrator's tables, and choosing from them without saying anything twice."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from oracle.dice import Stream
from oracle.paths import bundled
from oracle.tables import fill, read_table

_SLOT = re.compile(r"\{([^{}]+)\}")
_PRONOUN_SLOTS = {"they", "them", "their", "theirs", "themself"}


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    slots: frozenset[str]
    mark: str  # its longest fixed stretch, by which it is known again with other names in it


@cache
def lines(table: str) -> dict[str, list[Line]]:
    """A table's lines, by the `when` column."""
    found: dict[str, list[Line]] = {}
    for row in read_table(bundled("tables", "narration", f"{table}.md")).rows:
        slots = frozenset(slot.lower() for slot in _SLOT.findall(row.text) if "/" not in slot) - _PRONOUN_SLOTS
        found.setdefault(row["when"], []).append(Line(row.text, slots, max(_SLOT.split(row.text)[::2], key=len)))
    return found


@cache
def word_lists(table: str) -> dict[str, frozenset[str]]:
    """A table of words, by the first column."""
    found: dict[str, frozenset[str]] = {}
    for row in read_table(bundled("tables", "narration", f"{table}.md")).rows:
        found[row.text] = found.get(row.text, frozenset()).union(row.items("words"))
    return found


class Teller:
    """Picks lines for one turn, knowing what the last fifty said."""

    def __init__(self, stream: Stream, recent: Sequence[str]) -> None:
        self.stream = stream
        self._said = "\n".join(recent)
        self._lately = "\n".join(recent[-5:])

    def is_new(self, text: str) -> bool:
        return text not in self._said

    def is_rested(self, text: str) -> bool:
        """Not said in the last few turns."""
        return text not in self._lately

    def keep(self, sentence: str) -> str:
        self._said += f"\n{sentence}"
        self._lately += f"\n{sentence}"
        return sentence

    def fresh(self, table: str, when: str, pronouns: str = "they", **names: str) -> str:
        """A line that has not been used with any names, or "" when there is none."""
        for line in self._fitting(table, [when], names):
            if self.is_new(line.mark) and self.is_new(sentence := fill(line.text, pronouns, **names)):
                return self.keep(sentence)
        return ""

    def needed(self, table: str, whens: Sequence[str], pronouns: str = "they", **names: str) -> str:
        """For what must be said: the least worn line, behind an opening word if every one has been used as it is."""
        fitting = self._fitting(table, whens, names)
        fitting.sort(key=lambda line: (not self.is_rested(line.mark), not self.is_new(line.mark)))
        for line in fitting:
            if self.is_new(sentence := fill(line.text, pronouns, **names)):
                return self.keep(sentence)
        for opener in self.stream.shuffled(lines("leads")["opener none"]):
            for line in fitting:
                sentence = fill(f"{opener.text} {line.text[0].lower()}{line.text[1:]}", pronouns, **names)
                if self.is_new(sentence):
                    return self.keep(sentence)
        return fill(fitting[0].text, pronouns, **names) if fitting else ""

    def _fitting(self, table: str, whens: Sequence[str], names: dict[str, str]) -> list[Line]:
        given = {slot for slot, name in names.items() if name}
        fitting: list[Line] = []
        for when in whens:
            fitting += self.stream.shuffled([line for line in lines(table).get(when, []) if line.slots <= given])
        return fitting

"""Rolling a table, with the dice and other tables that its entries ask for."""

import re
from collections.abc import Callable
from typing import NamedTuple

from oracle.dice import Stream, parse
from oracle.errors import Invalid
from oracle.tables.rolltable import Entry, RollTable
from oracle.tables.slots import FURTHER, MAX_DEPTH, MAX_ROLLS, REFERENCE, SLOT, is_dice, mark_dice

_TRIES = 50


class Result(NamedTuple):
    table: str
    name: str
    dice: str
    total: int
    text: str
    steps: tuple[str, ...]  # every further roll, as "2d6: 7" or "Weather, d8: 3"

    def __str__(self) -> str:
        return f"{self.name} ({self.dice}: {self.total}): {self.text}"


class Roller:
    """One roll and all that follows from it."""

    def __init__(self, find: Callable[[str], RollTable], stream: Stream) -> None:
        self.find, self.stream = find, stream
        self.steps: list[str] = []
        self.rolls = 0

    def roll(self, table: RollTable) -> Result:
        total = parse(table.dice).total(self.stream)
        text = self._read(table, table.at(total), 1)
        return Result(table.id, table.name, table.dice, total, text, tuple(self.steps))

    def expand(self, text: str, table: RollTable, depth: int = 1) -> str:
        def slot(found: re.Match[str]) -> str:
            if REFERENCE.match(found[0]):
                return self._more(self.find(found[1][1:]), depth)[0]
            if not is_dice(found[1]):
                return found[0]
            total = parse(found[1]).total(self.stream)
            self.steps.append(f"{found[1]}: {total}")
            return str(total)

        plain = SLOT.sub(slot, mark_dice(FURTHER.sub("", text)))
        results = []
        for times, different, key, dice in FURTHER.findall(text):
            # Further rolls may lead back to where they began, so they stop at the limits and do not fail.
            if depth < MAX_DEPTH and self.rolls < MAX_ROLLS:
                other = self.find(key) if key else table
                results += self._more(other, depth, int(times), bool(different), dice, again=other.id == table.id)
        joint = " " if not plain or plain.endswith((".", "?", "!", ":", ",")) else ": "
        return f"{plain}{joint}{'; '.join(results)}".strip() if results else plain

    def _read(self, table: RollTable, entries: list[Entry], depth: int) -> str:
        return "; ".join(self.expand(entry.text if table.built_in else entry.whole, table, depth) for entry in entries)

    def _more(
        self, table: RollTable, depth: int, times: int = 1, different: bool = False, dice: str = "", again: bool = False
    ) -> list[str]:
        """`again` is a table rolling on itself, where a second "roll twice" is rolled afresh."""
        self.rolls += times
        if depth > 3 * MAX_DEPTH or self.rolls > 10 * MAX_ROLLS:
            raise Invalid(f"Rolling {table.name} leads to too many other rolls. Look for a cycle in its references.")
        seen: list[list[Entry]] = []
        texts, dice = [], dice or table.dice
        for _ in range(times):
            for _ in range(_TRIES):
                total = parse(dice).total(self.stream)
                entries = table.at(total)
                if entries and not (different and entries in seen) and not (again and rolls_again(entries, table)):
                    break
            seen.append(entries)
            self.steps.append(f"{table.name}, {dice}: {total}")
            texts.append(self._read(table, entries, depth + 1))
        return texts


def rolls_again(entries: list[Entry], table: RollTable) -> bool:
    return any(found[3] in (None, table.id) for entry in entries for found in FURTHER.finditer(entry.whole))

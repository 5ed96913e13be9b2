"""Tables as a reader finds them, before their references are joined up."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction

from oracle.errors import Invalid
from oracle.tables import ranges
from oracle.tables.rolltable import Entry, RollTable
from oracle.tables.slots import check_dice
from oracle.tables.text import brief, fault, slug, tidy

MAX_TABLES = 5_000
MAX_ROWS = 20_000
MAX_OVERLAPPING_ROWS = 2_000
MAX_LINES = 300_000
MAX_ENTRY = 10_000
MAX_NAME = 200


def reference(*keys: str, otherwise: str | None = None) -> str:
    """A slot for the first of `keys` that names a table. If none does it is a fault, or else the text `otherwise`."""
    parts = [*keys] if otherwise is None else [*keys, f"={otherwise}"]
    return "{@" + "|".join(re.sub("[{}|]", " ", part) for part in parts if part) + "}"


@dataclass
class Drafts:
    """What one file has yielded so far."""

    file: str  # as messages name it
    stem: str  # its name without the ending; "" for a paste
    tables: list[RollTable] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def fault(self, line: int, cause: str) -> Invalid:
        return fault(self.file, line, cause)

    def warn(self, line: int, cause: str) -> None:
        self.warnings.append(str(self.fault(line, cause)))

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Give a file and line to a fault that has none."""
        try:
            yield
        except Invalid as error:
            raise self.fault(line, str(error)) from error

    def weighted(self, entries: list[Entry], weights: Sequence[int | Fraction]) -> RollTable:
        with self.at(entries[0].line):
            dice, spans = ranges.by_weight(weights)
        for entry, span in zip(entries, spans, strict=True):
            entry.range = span
        return self.ranged(entries, dice, entries[0].line)

    def ranged(
        self, entries: list[Entry], dice: str, line: int, overlaps: bool = False, typed: bool = True
    ) -> RollTable:
        """Add a table whose entries have their ranges. Only one that was not `typed` may have rows past its dice."""
        if not entries:
            raise self.fault(line, "this table has no entries.")
        most = MAX_OVERLAPPING_ROWS if overlaps and _overlap(entries) else MAX_ROWS
        if len(entries) > most:
            raise self.fault(entries[most].line, f"this table has more than the limit of {most:,} rows.")
        if len(self.tables) >= MAX_TABLES:
            raise self.fault(line, f"there are more than the limit of {MAX_TABLES:,} tables.")
        for entry in entries:
            entry.text = tidy(entry.text)
            entry.cells = {tidy(heading): text for heading, cell in entry.cells.items() if (text := tidy(cell))}
            if not (whole := entry.whole):
                raise self.fault(entry.line, "this row has no text.")
            if len(whole) > MAX_ENTRY:
                raise self.fault(entry.line, f"this row is longer than the limit of {MAX_ENTRY:,} characters.")
            if "{" in whole:
                check_dice(whole, self.file, entry.line)
        with self.at(line):
            settled, spans = ranges.settle_dice(dice, [entry.range for entry in entries])
            ranges.odds_of(settled)
        placed = [(span, entry.line) for span, entry in zip(spans, entries, strict=True)]
        if typed:
            ranges.check_reach(self.file, settled, placed)
        ranges.check_cover(self.file, settled, placed, overlaps)
        if not dice and not re.fullmatch(r"d\d+", settled):
            self.warn(line, f"no dice are named, so the ranges were read as {settled}.")
        for entry, span in zip(entries, spans, strict=True):
            entry.range = span
        table = RollTable(name="", dice=settled, entries=entries, overlaps=overlaps and _overlap(entries))
        self.tables.append(table)
        return table

    def finish(self) -> None:
        """Name the nameless, and list what each table can be called."""
        if not self.tables:
            raise Invalid(f"{self.file} holds no table. Use a list with one entry a line, a Markdown table, or CSV.")
        for table in self.tables:
            table.name = tidy(table.name) or self.stem or "Pasted table"
            if len(table.name) > MAX_NAME:
                cause = f"the name {brief(table.name)} is longer than the limit of {MAX_NAME} characters."
                raise self.fault(table.entries[0].line, cause)
            table.group, table.note = tidy(table.group)[:MAX_NAME], tidy(table.note)[:MAX_ENTRY]
            table.author, table.licence = tidy(table.author)[:MAX_ENTRY], tidy(table.licence)[:MAX_ENTRY]
            keys = [*map(slug, table.keys), slug(table.name)]
            in_note = [f"{slug(self.stem)}#{key}" for key in keys] if self.stem else []
            alone = [slug(self.stem)] if len(self.tables) == 1 else []
            table.keys = list(dict.fromkeys(filter(None, [*keys, *in_note, *alone])))


def _overlap(entries: list[Entry]) -> bool:
    spans = sorted(entry.range for entry in entries if entry.range)
    return any(spans[index][0] <= spans[index - 1][1] for index in range(1, len(spans)))

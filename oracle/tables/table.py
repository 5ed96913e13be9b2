"""A table of entries, and the Markdown file that holds one."""

import re
from bisect import bisect_right
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from pathlib import Path

from oracle.dice import Stream
from oracle.errors import Invalid
from oracle.tables import ranges
from oracle.tables.text import brief, fault

_ENTRY = re.compile(r"(?:[-*+•]|\d+[.)])\s+(.+)")
_BAR = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r"[\s|:]*-[\s|:-]*")


@dataclass(frozen=True, slots=True)
class Row:
    text: str
    cells: Mapping[str, str] = field(default_factory=dict)
    weight: int = 1
    line: int = 0
    shelf: str = ""  # the id of the player's table that it comes from, if it does

    def __getitem__(self, column: str) -> str:
        """A cell, or "" where the row has none."""
        return self.cells.get(column, "")

    def items(self, column: str) -> list[str]:
        """The items in a cell, which `;` separates."""
        return [item for part in self[column].split(";") if (item := part.strip())]


@dataclass(frozen=True)
class Table:
    name: str
    rows: tuple[Row, ...]
    exact: bool = False  # its author set the chances, so no wish may bend them

    @cached_property
    def _ends(self) -> list[int]:
        return list(accumulate(row.weight for row in self.rows))

    def pick(self, stream: Stream) -> Row:
        return self.rows[bisect_right(self._ends, stream.below(self._ends[-1]))]

    def prefer(self, suits: Callable[[Row], object]) -> "Table":
        """The rows that suit, or the whole table when none does."""
        rows = tuple(filter(suits, self.rows))
        return Table(self.name, rows) if rows else self


def split_cells(line: str) -> list[str]:
    """The cells of a Markdown table's row, with or without outer bars."""
    cells = _BAR.split(line.strip().removeprefix("|"))
    if len(cells) > 1 and not cells[-1]:
        cells.pop()
    return [cell.strip().replace("\\|", "|") for cell in cells]


def is_rule(line: str) -> bool:
    """Whether it is the line of dashes under a table's header."""
    return "|" in line and bool(_RULE.fullmatch(line))


def read_table(path: Path) -> Table:
    """Read one of our own files."""
    return parse_table(path.read_text(encoding="utf-8-sig"), path.name)


def parse_table(text: str, file: str) -> Table:
    """Read a pipe table or, failing that, a list. Anything else in the file is a note."""
    name, header, listed, rows = Path(file).stem, list[str](), [], []
    lines = [line.strip() for line in text.split("\n")]
    start = lines.index("---", 1) if lines[0] == "---" and "---" in lines[1:] else 0
    for number, line in enumerate(lines[start:], start + 1):
        if line.startswith("# "):
            name = line[2:].strip()
        elif not line.startswith("|") and (entry := _ENTRY.match(line)) and not (header and "|" in line):
            listed.append(Row(entry[1], line=number))
        elif "|" not in line or not line.strip("|-: \t"):
            continue
        elif header:
            cells = split_cells(line)
            if len(cells) != len(header):
                raise fault(file, number, f"{len(cells)} cells, but the header has {len(header)}.")
            rows.append(Row(cells[0], dict(zip(header, cells, strict=True)), line=number))
        elif line.startswith("|") or (number < len(lines) and is_rule(lines[number])):
            header = [cell.lower() for cell in split_cells(line)]
            if len(set(header)) < len(header):
                raise fault(file, number, "two columns have the same heading.")
    if rows and len(header) > 1 and (dice := ranges.header_dice(header[0])) is not None:
        rows = _weighted(rows, dice, header[1], file)
    if not rows and not listed:
        raise Invalid(f"{file} has no entries. Start each with '- ', or use a table with | between cells.")
    return Table(name, tuple(rows or listed))


def _weighted(rows: list[Row], dice: str, column: str, file: str) -> list[Row]:
    """Rows that start with a range, as rows that start with their entry."""
    spans = [ranges.read_range(row.text) for row in rows]
    if None in spans:
        row = rows[spans.index(None)]
        raise fault(file, row.line, f"{brief(row.text)} is not a roll such as 3 or 4-6.")
    try:
        dice, spans = ranges.settle_dice(dice, spans)
        odds = ranges.odds_of(dice)
    except Invalid as error:
        raise fault(file, rows[0].line, str(error)) from error
    placed = [(span, row.line) for span, row in zip(spans, rows, strict=True)]
    ranges.check_reach(file, dice, placed)
    ranges.check_cover(file, dice, placed)
    return [
        replace(row, text=row[column], cells=dict(list(row.cells.items())[1:]), weight=odds.ways(span))
        for span, row in zip(spans, rows, strict=True)
        if odds.ways(span)
    ]

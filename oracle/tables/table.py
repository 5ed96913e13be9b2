"""A table of entries, and the Markdown file that holds one."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from oracle.dice import Stream
from oracle.errors import Invalid


@dataclass(frozen=True, slots=True)
class Row:
    text: str
    cells: Mapping[str, str] = field(default_factory=dict)
    weight: int = 1
    line: int = 0

    def __getitem__(self, column: str) -> str:
        """A cell, or "" where the row has none."""
        return self.cells.get(column, "")

    def items(self, column: str) -> list[str]:
        """The items in a cell, which `;` separates."""
        return [item for part in self[column].split(";") if (item := part.strip())]


@dataclass(frozen=True, slots=True)
class Table:
    name: str
    rows: tuple[Row, ...]

    def pick(self, stream: Stream) -> Row:
        return stream.weighted(self.rows, [row.weight for row in self.rows])

    def prefer(self, suits: Callable[[Row], object]) -> "Table":
        """The rows that suit, or the whole table when none does."""
        rows = tuple(row for row in self.rows if suits(row))
        return Table(self.name, rows) if rows else self


def read_table(path: Path) -> Table:
    """Read a list or a pipe table. Anything else in the file is a note."""
    name, header, rows = path.stem, None, []
    for number, raw in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        line = raw.strip()
        if line.startswith("# "):
            name = line[2:].strip()
        elif entry := re.match(r"(?:[-*+]|\d+[.)])\s+(.+)", line):
            rows.append(Row(entry[1], line=number))
        elif line.startswith("|") and line.strip("|-: \t"):
            cells = [cell.strip() for cell in line[1:].removesuffix("|").split("|")]
            if header is None:
                header = [cell.lower() for cell in cells]
            elif len(cells) != len(header):
                raise Invalid(f"{path.name}, line {number}: {len(cells)} cells, but the header has {len(header)}.")
            else:
                rows.append(Row(cells[0], dict(zip(header, cells, strict=True)), line=number))
    if not rows:
        raise Invalid(f"{path.name} has no entries. Start each with '- ', or use a table with | between cells.")
    return Table(name, tuple(rows))

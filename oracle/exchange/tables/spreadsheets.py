"""CSV and TSV."""

import csv
import io
import re

from oracle.exchange.tables.drafts import Drafts
from oracle.exchange.tables.grid import Line, is_heading, is_number, read_grid
from oracle.exchange.tables.lists import dice_title
from oracle.exchange.tables.markup import inline_rolls, sections
from oracle.tables.text import tidy

_SEPARATORS = "\t;|,"
_NONE = "\x00"  # for a file of one column, whose commas are part of the text
_SAMPLE = 20_000
_CREDIT = re.compile(r"(author|by|licen[cs]e)\s*:\s*(.+)", re.I)


def looks_like_sheet(text: str) -> bool:
    """Whether text with no telling file name is cells copied from a spreadsheet."""
    lines = [line for line in text[:_SAMPLE].split("\n")[:200] if line.strip()]
    rows = [bool(re.match(r'"?\d[\d –-]*"?(?:[\t;|]|,(?! ?\d+\b(?:[ .:,]|$)))', line)) for line in lines]
    first = rows.index(True) if True in rows[:4] else len(rows)
    return len(rows) - first > 1 and all(rows[first:-1]) and "---" not in text[:_SAMPLE] and lines[0][0] != "#"


def read_sheet(drafts: Drafts, text: str) -> None:
    if declared := re.match(r'"?sep=(.)"?\n', text):
        text = text[declared.end() - 1 :]
    separator = declared[1] if declared and declared[1] in _SEPARATORS else _separator(drafts, text[:_SAMPLE])
    rows = [(line, cells) for line, cells in _rows(drafts, text, separator, strict=True) if any(cells)]
    if not rows:
        return
    start, has_header = _start(rows)
    name, dice, notes, credit = "", "", [], {}
    for _, cells in rows[: start - has_header]:
        words = " ".join(filter(None, cells)).lstrip("# ")
        if found := _CREDIT.fullmatch(words):
            credit[found[1][0].lower() == "l"] = found[2]
        elif name or dice:
            notes.append(words)
        else:
            dice, name = dice_title(words) or ("", words)
    line, header = rows[start - 1] if has_header else (rows[start][0], [])
    width = max((index for index, cell in enumerate(header, 1) if cell), default=0)
    body = rows[start:]
    if separator == "," and width <= 2 and all(is_number(cells[0]) for _, cells in body):
        body = _rejoined(body, bool(width))
    table = read_grid(drafts, header, body, line, lambda cell: sections(inline_rolls(cell), strict=False), dice)
    table.name = name or ("" if drafts.stem or width != 2 or is_heading(header[1]) else header[1])
    table.note, table.author, table.licence = " ".join(notes), credit.get(False, ""), credit.get(True, "")


def _rows(drafts: Drafts, text: str, separator: str, strict: bool = False) -> list[Line]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if strict and reader.line_num > line and "".join(text.split("\n", line - 1)[-1:]).count('"') % 2:
                raise drafts.fault(line, "a quotation mark is opened here and never closed.")
            rows.append((line, [tidy(cell) for cell in cells]))
            line, strict = reader.line_num + 1, strict and reader.line_num == line
    except csv.Error as error:
        raise drafts.fault(line, f"this row cannot be read: {error}.") from error
    return rows


def _separator(drafts: Drafts, sample: str) -> str:
    """The one that sets off a column of numbers or, failing that, splits the rows evenly.

    `csv.Sniffer` cannot be asked: a title, or a single column of sentences, misleads it.
    """

    def score(separator: str) -> float:
        rows = [cells for _, cells in _rows(drafts, sample, separator) if any(cells)] or [[""]]
        split = [cells for cells in rows if len(cells) > 1]
        numbers = sum(is_number(next(filter(None, cells))) or is_number(cells[-1]) for cells in split)
        if 2 * numbers >= len(rows) or (numbers > 1 and any(is_heading(cells[0]) for cells in split)):
            return 1 + numbers / len(rows)
        start = next((at for at, cells in enumerate(rows[:6]) if len(cells) > 1 and any(map(is_heading, cells))), 0)
        even = len(rows[start]) > 1 and all(len(cells) == len(rows[start]) for cells in rows[start:-1])
        prose = separator in ",;" and sample.count(f"{separator} ") == sample.count(separator)
        return float(even and len(split) >= len(rows) - start - (len(sample) == _SAMPLE) and not (prose and not start))

    best = max(_SEPARATORS, key=score)
    return best if score(best) else _NONE


def _start(rows: list[Line]) -> tuple[int, bool]:
    """Where the entries start, and whether the row before is their header."""
    filled = [[cell for cell in cells if cell] for _, cells in rows]
    numbered = [len(cells) > 1 and (is_number(cells[0]) or is_number(cells[-1])) for cells in filled]
    wide = 2 * sum(len(cells) > 1 for cells in filled) >= len(filled) or sum(numbered) > 1
    for at, cells in enumerate(filled[: min(10, len(filled) - 1)]):
        if numbered[at] and is_number(cells[0]):
            break
        if any(map(is_heading, cells)) and (len(cells) > 1) == wide and not numbered[at]:
            return at + 1, True
    if wide:
        if sum(numbered) > 1 or all(numbered):
            at = numbered.index(True)
            return at, at > 0 and len(filled[at - 1]) > 1
        return next(at for at, cells in enumerate(filled) if len(cells) > 1) + 1, True
    set_apart = len(rows) > 2 and rows[1][0] - rows[0][0] > 1 and rows[2][0] - rows[1][0] == 1
    titled = len(rows) > 1 and dice_title(filled[0][0]) and filled[0][0][0] in "dD"
    return int(bool(set_apart or titled)), False


def _rejoined(rows: list[Line], has_header: bool) -> list[Line]:
    """Typed by hand, "3,a wolf, limping" has a comma in its text and no third column."""
    if not has_header and len({len(cells) for _, cells in rows}) == 1:
        return rows
    return [(line, [cells[0], ", ".join(filter(None, cells[1:]))]) for line, cells in rows]

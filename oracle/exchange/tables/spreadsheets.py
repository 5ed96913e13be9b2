"""CSV and TSV."""

import csv
import io
import re
from collections.abc import Iterator

from oracle.exchange.tables.drafts import MAX_ROWS, Drafts
from oracle.exchange.tables.grid import MAX_COLUMNS, Line, is_heading, is_number, read_grid
from oracle.exchange.tables.lists import dice_title, is_set_apart
from oracle.exchange.tables.markup import inline_rolls, sections
from oracle.tables.text import tidy

_SEPARATORS = "\t;|,"
_NONE = "\x00"  # for a file of one column, whose commas are part of the text
_SAMPLE = 5_000
_CREDIT = re.compile(r"(author|by|licen[cs]e)\s*:\s*(.+)", re.I)
_QUOTED = re.compile(r"""(?<![^\n\t;|, ])"(?:[^"]|"")*+"|'""")
_PROSE_MARK = re.compile(r"(?<=[^\W\d])[,;] (?![\d.%–-]+$)", re.M)
_AFTER_ROLL = re.compile(r'"?\d[\d –-]*"?([\t;|]|,(?! ?\d+\b(?:[ .:,]|$)))')


def looks_like_sheet(text: str) -> bool:
    """Whether text with no telling file name is cells copied from a spreadsheet."""
    lines = [line for line in text[:_SAMPLE].split("\n") if line.strip()]
    headers = (re.split(r" *[\t;,] *", line.strip()) for line in lines[:3])
    if any(len(cells) > 1 and all(map(is_heading, cells)) for cells in headers):
        return True
    rows = [bool(_AFTER_ROLL.match(line)) for line in lines]
    first = rows.index(True) if True in rows[:4] else len(rows)
    return len(rows) - first > 1 and all(rows[first:-1]) and "---" not in text[:_SAMPLE] and lines[0][0] != "#"


def read_sheet(drafts: Drafts, text: str) -> None:
    if declared := re.match(r'"?sep=([\t;|,])"?\n', text):
        text = text[declared.end() - 1 :]
    separator = declared[1] if declared else _separator(text)
    rows = _rows(drafts, text, separator)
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
    if header and not any(map(is_heading, header)) and not any(is_number(cell) for _, row in body[:1] for cell in row):
        drafts.warn(line, "this line was taken for the headings of the columns, not for an entry.")
    if separator == "," and width <= 2 and all(is_number(cells[0]) for _, cells in body):
        body = _rejoined(body, bool(width))
    table = read_grid(drafts, header, body, line, lambda cell: sections(inline_rolls(cell), strict=False), dice)
    table.name = name or ("" if drafts.stem or width != 2 or is_heading(header[1]) else header[1])
    table.note, table.author, table.licence = " ".join(notes), credit.get(False, ""), credit.get(True, "")


def _rows(drafts: Drafts, text: str, separator: str) -> list[Line]:
    ended = []

    def lines() -> Iterator[str]:
        yield from io.StringIO(text)
        ended.append(True)  # only an open quotation mark makes a row read this far

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    rows, line = list[Line](), 1
    try:
        for cells in reader:
            if ended:
                raise drafts.fault(line, "a quotation mark is opened here and never closed.")
            if any(cells[MAX_COLUMNS:]):
                raise drafts.fault(line, f"this table has more than the limit of {MAX_COLUMNS} columns.")
            if len(rows) > 2 * MAX_ROWS:  # far past any title and header
                raise drafts.fault(line, f"this table has more than the limit of {MAX_ROWS:,} rows.")
            if any(cells := [tidy(cell) for cell in cells[:MAX_COLUMNS]]):
                rows.append((line, cells))
            line = reader.line_num + 1
    except csv.Error as error:
        raise drafts.fault(line, f"this row cannot be read: {error}.") from error
    return rows


def _separator(text: str) -> str:
    """The sniffer is shown neither titles nor the punctuation of entries, which mislead it."""
    sample = _QUOTED.sub("x", text[:_SAMPLE])
    first, comma, _ = sample.lstrip().partition("\n")[0].partition(", ")
    if not (comma and is_heading(first)):  # after "Name, Trade", a comma and a space do end a cell
        sample = _PROSE_MARK.sub(" ", sample)
    lines = [line for line in sample.split("\n") if line.strip()]
    titles = next((at for at, line in enumerate(lines) if set(line) & set(_SEPARATORS)), 0)
    body = lines[min(titles, len(lines) // 2) : -1 if len(text) > _SAMPLE and len(lines) > 2 else None]
    sniffer = csv.Sniffer()
    sniffer.preferred = list(_SEPARATORS)
    try:
        return sniffer.sniff("\n".join(body), _SEPARATORS).delimiter
    except csv.Error:  # one column, or rows of uneven length
        marks = [found[1] for line in body if (found := _AFTER_ROLL.match(line))]
        return marks[0] if marks and 2 * len(marks) >= len(body) else _NONE


def _start(rows: list[Line]) -> tuple[int, bool]:
    """Where the entries start, and whether the row before is their header."""
    filled = [[cell for cell in cells if cell] for _, cells in rows]
    numbered = [len(cells) > 1 and (is_number(cells[0]) or is_number(cells[-1])) for cells in filled]
    wide = 2 * sum(len(cells) > 1 for cells in filled) >= len(filled) or sum(numbered) > 1
    for at, cells in enumerate(filled[: min(10, len(filled) - 1) or 1]):
        if numbered[at] and is_number(cells[0]):
            break
        if any(map(is_heading, cells)) and (len(cells) > 1) == wide and not numbered[at]:
            return at + 1, True
    if wide:
        if sum(numbered) > 1 or all(numbered):
            at = numbered.index(True)
            return at, at > 0 and len(filled[at - 1]) > 1
        return next(at for at, cells in enumerate(filled) if len(cells) > 1) + 1, True
    set_apart = is_set_apart([line for line, _ in rows[:3]])
    titled = len(rows) > 1 and dice_title(filled[0][0]) and filled[0][0][0] in "dD"
    return int(bool(set_apart or titled)), False


def _rejoined(rows: list[Line], has_header: bool) -> list[Line]:
    """Typed by hand, "3,a wolf, limping" has a comma in its text and no third column."""
    if not has_header and len({len(cells) for _, cells in rows}) == 1:
        return rows
    return [(line, [cells[0], ", ".join(filter(None, cells[1:]))]) for line, cells in rows]

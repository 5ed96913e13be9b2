"""Rows of cells as a table: which column holds the rolls or the weights, and which the text."""

import re
import unicodedata
from collections.abc import Callable
from fractions import Fraction
from itertools import product
from math import prod

from oracle.exchange.tables.drafts import MAX_ROWS, Drafts
from oracle.tables.ranges import Range, check_reach, header_dice, odds_of, range_text, read_range
from oracle.tables.rolltable import Entry, RollTable
from oracle.tables.text import brief

Line = tuple[int, list[str]]
MAX_COLUMNS = 200
NEVER = ("-", "–", "—", "--")
WEIGHT = re.compile(r"weights?|wt\.?|w|chances?|odds|probability|frequency|percent|%|chance ?\(?%\)?", re.I)
TEXT = re.compile(r"(?:result|text|outcome|item|name|value|description|encounter|event|option)s?|entry|entries", re.I)
_MAIN = re.compile(r"results?|text|entry", re.I)
_AMOUNT = re.compile(r"[0-9]{1,9}(?:(?:[.,][0-9]{1,18})?(?:[eE][-+]?0?[0-9])?|/[1-9][0-9]{0,8})|\.[0-9]{1,9}")
_BOUNDS = {("min", "max"), ("low", "high"), ("from", "to")}
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH_SPELLINGS = {"mär": 3, "mrz": 3, "mai": 5, "okt": 10, "dez": 12, "fév": 2, "avr": 4, "déc": 12, "ene": 1}


def read_weight(cell: str, decimal_comma: bool = False) -> Fraction | None:
    cell = unicodedata.normalize("NFKC", cell).removesuffix("%").strip()
    thousands = "[ '.]" if decimal_comma else "[ ',]"
    if grouped := re.fullmatch(rf"([1-9][0-9]{{0,2}}(?:{thousands}[0-9]{{3}})+)([.,][0-9]+)?", cell):
        cell = re.sub(thousands, "", grouped[1]) + (grouped[2] or "")
    return Fraction(cell.replace(",", ".")) if _AMOUNT.fullmatch(cell) else None


def date_range(cell: str) -> Range | None:
    """The range that a spreadsheet took for a date. Day and month may be either way round: the lower comes first."""
    cell = re.sub(r"[ T]0?0:00(:00)?$", "", cell).lower()
    if not re.fullmatch(r"\w{1,9}(?:[-/. ]{1,2}\w{1,9}){1,2}\.?", cell):
        return None
    parts = re.findall(r"\w+", cell)
    months = {name: number for number, name in enumerate(_MONTHS, 1)} | _MONTH_SPELLINGS
    numbers = [int(part) if part.isdecimal() else months.get(part[:3], 0) for part in parts]
    if not all(numbers) or not any(part.isdecimal() for part in parts):
        return None
    if len(numbers) == 3:
        year = numbers.pop(0 if len(parts[0]) == 4 else 2)
        if 1931 < year < 2000 and 1 in numbers:  # "11-40" became the first of November 1940
            numbers = [max(numbers), year % 100]
    return (min(numbers), max(numbers)) if min(numbers) <= 12 and max(numbers) < 100 else None


def is_number(cell: str) -> bool:
    return bool(read_range(cell) or date_range(cell)) or read_weight(cell) is not None


def is_heading(cell: str) -> bool:
    return header_dice(cell) is not None or bool(WEIGHT.fullmatch(cell) or TEXT.fullmatch(cell))


def read_grid(
    drafts: Drafts,
    header: list[str],
    rows: list[Line],
    line: int,
    clean: Callable[[str], str],
    dice: str = "",
    overlaps: bool = False,
) -> RollTable:
    """`header` may be empty. `dice` are any that a title named, and `clean` turns a cell into an entry's text."""
    rows = [(number, cells) for number, cells in rows if any(cells) and cells != header]
    if not rows:
        raise drafts.fault(line, "this table has no entries.")
    if len(rows) > MAX_ROWS:
        raise drafts.fault(rows[MAX_ROWS][0], f"this table has more than the limit of {MAX_ROWS:,} rows.")
    width = max(len(header), *(len(cells) for _, cells in rows))
    if width > MAX_COLUMNS:
        raise drafts.fault(line, f"this table has more than the limit of {MAX_COLUMNS} columns.")
    header = header + [""] * (width - len(header))
    rows = [(number, cells + [""] * (width - len(cells))) for number, cells in rows]
    kept = [index for index in range(width) if header[index] or any(cells[index] for _, cells in rows)]
    header, rows = _unfolded([header[i] for i in kept], [(n, [cells[i] for i in kept]) for n, cells in rows])
    column, kind = _chance_column(drafts, header, rows, bool(dice))
    others = [index for index in range(len(header)) if index != column]
    serial = len(others) > 1 and header[others[0]].lower() == "id"
    main = next((index for index in others if _MAIN.fullmatch(header[index])), others[serial])
    others.sort(key=lambda index: index != main)
    headings = _headings([header[index] for index in others])
    entries = []
    for number, cells in rows:
        text, *more = [clean(cells[index]) for index in others]
        entries.append(Entry(text=text, cells=dict(zip(headings[1:], more, strict=True)), line=number))
    if column is None:
        return unnumbered(drafts, entries, dice or header_dice(header[0]) or "", line)
    marks = [cells[column] for _, cells in rows]
    if kind == "weights":
        return _weighted(drafts, entries, marks)
    dice = header_dice(header[column]) or dice
    if not any(marks):
        return unnumbered(drafts, entries, dice, line)
    if ";" in dice:
        return _compound(drafts, entries, marks, dice, line)
    for entry, mark in zip(entries, marks, strict=True):
        entry.range = None if mark in NEVER else _range(drafts, mark, entry.line)
    return drafts.ranged(entries, dice, line, overlaps, typed=not overlaps)


def _weighted(drafts: Drafts, entries: list[Entry], marks: list[str]) -> RollTable:
    # One "2,5" or "0,125" settles what the commas and points of the whole column mean.
    decimal_comma = any(re.search(r"^0,|,(?!\d{3}\b)\d", mark) for mark in marks)
    weights = []
    for entry, mark in zip(entries, marks, strict=True):
        if (weight := read_weight(mark or "1", decimal_comma)) is None:
            raise drafts.fault(entry.line, f"{brief(mark)} is not a weight. Use a number, 0 or more.")
        if not mark and any(marks):
            drafts.warn(entry.line, "this row has no weight, and was given 1.")
        weights.append(weight)
    if entries[-1].text.lower().rstrip(":") in ("total", "sum") and weights[-1] == sum(weights[:-1]) > 0:
        return drafts.weighted(entries[:-1], weights[:-1])
    return drafts.weighted(entries, weights)


def unnumbered(drafts: Drafts, entries: list[Entry], dice: str, line: int) -> RollTable:
    """Entries in the order of the dice's totals, or equally likely where there are no dice."""
    if not dice or not entries:
        return drafts.weighted(entries, [1] * len(entries)) if entries else drafts.ranged([], "", line)
    with drafts.at(line):
        totals = odds_of(dice).totals
    if dice.lower() in ("d66", "1d66") and len(entries) == 66:
        return drafts.weighted(entries, [1] * 66)
    if len(totals) != len(entries):
        gap = f", which leaves a gap at {totals[len(entries)]}" if len(entries) < len(totals) else ""
        cause = f"{dice} needs {len(totals)} entries, but there are {len(entries)}{gap}."
        raise drafts.fault(line, f"{cause} Give each its range, or name no dice to make them equally likely.")
    for entry, total in zip(entries, totals, strict=True):
        entry.range = (total, total)
    return drafts.ranged(entries, dice, line)


def _range(drafts: Drafts, mark: str, line: int) -> Range:
    if span := read_range(mark):
        if 36_000 < span[0] == span[1] < 60_000:
            raise drafts.fault(line, f"{mark} looks like a range that a spreadsheet made a date. Format it as text.")
        return span
    if span := date_range(mark):
        drafts.warn(
            line, f"a spreadsheet turned a range into the date {brief(mark)}. It was read as {range_text(span)}."
        )
        return span
    raise drafts.fault(line, f"{brief(mark)} is not a roll such as 3 or 4-6." if mark else "this row has no roll.")


def _headings(header: list[str]) -> list[str]:
    """Each different, and none that the editor's grid keeps for itself."""
    taken: list[str] = []
    for number, heading in enumerate(header, 1):
        name = heading or f"Column {number}"
        while name in ("roll", "text", *taken[1:]):
            name = name.capitalize() if name.islower() else f"{name} {number}"
        taken.append(name)
    return taken


def _unfolded(header: list[str], rows: list[Line]) -> tuple[list[str], list[Line]]:
    """Join `min` and `max` columns, and stack a long table that was printed in halves side by side."""
    for at in range(len(header) - 1):
        if (header[at].lower(), header[at + 1].lower()) in _BOUNDS and len(header) > 2:
            rows = [(n, [*c[:at], f"{c[at]} to {c[at + 1] or c[at]}", *c[at + 2 :]]) for n, c in rows]
            return [*header[:at], "roll", *header[at + 2 :]], rows
    if header_dice(header[0]) is not None and header[0] in header[2:]:
        step = header.index(header[0], 2)
        if header == header[:step] * (len(header) // step):
            halves = [(n, cells[at : at + step]) for at in range(0, len(header), step) for n, cells in rows]
            return header[:step], [(n, cells) for n, cells in halves if any(cells)]
    return header, rows


def _chance_column(drafts: Drafts, header: list[str], rows: list[Line], has_dice: bool) -> tuple[int | None, str]:
    """The column that sets the chances, if any, and whether it holds "ranges" or "weights"."""
    if len(header) == 1:
        return None, ""

    def numeric(index: int) -> bool:
        return 2 * sum(is_number(cells[index]) for _, cells in rows) > len(rows)

    for index, heading in enumerate(header):
        dice = header_dice(heading)
        if dice is not None and (index == 0 or (numeric(index) and not heading.lower().startswith(("n", "#")))):
            if not dice and any(WEIGHT.fullmatch(other) for other in header):
                drafts.warn(rows[0][0], f"the chances come from the column {brief(heading)}, not from the weights.")
            return index, "ranges"
    for index, heading in enumerate(header):
        if WEIGHT.fullmatch(heading) and (index == 0 or numeric(index)):
            spans = [read_range(cells[index]) for _, cells in rows]
            return index, "ranges" if any(span and span[0] != span[1] for span in spans) else "weights"
    if numeric(0):
        return 0, "ranges" if has_dice else _ranges_or_weights(drafts, [(n, cells[0]) for n, cells in rows])
    if not any(header) and len(header) == 2 and numeric(1):
        return 1, _ranges_or_weights(drafts, [(n, cells[1]) for n, cells in rows])
    return None, ""


def _ranges_or_weights(drafts: Drafts, marks: list[tuple[int, str]]) -> str:
    """For numbers with no heading to say which they are."""
    weights = [read_weight(mark) for _, mark in marks]
    if None in weights or any(mark.startswith("0") and mark[1:].isdecimal() for _, mark in marks):
        return "ranges"
    numbers = [weight or 0 for weight in weights]
    steps = [numbers[index] - numbers[index - 1] for index in range(1, len(numbers))]
    if numbers[0] == 1 and numbers[-1] == 0 and len(numbers) == 10:
        steps.pop()
    if all(step == 1 for step in steps) or (numbers[0], numbers[-1], len(numbers)) == (11, 66, 36):
        return "ranges"
    if len(numbers) > 4 and sorted(numbers) == list(range(1, len(numbers) + 1)):
        return "ranges"
    if min(steps) >= 0 and 2 * steps.count(1) > len(steps):
        at = next(index for index, step in enumerate(steps, 1) if step != 1)
        slip = "a gap" if steps[at - 1] else "an overlap"
        cause = f"{marks[at][1]} follows {marks[at - 1][1]}, which is {slip} if the numbers are rolls."
        raise drafts.fault(marks[at][0], f"{cause} If they are weights, head their column 'Weight'.")
    drafts.warn(marks[0][0], "the numbers have no heading, and were read as weights.")
    return "weights"


def _compound(drafts: Drafts, entries: list[Entry], marks: list[str], dice: str, line: int) -> RollTable:
    """Iron Vault's `1d6;1d6`, where each row has a range for each die, as one die with the same chances."""
    each = [part.strip() for part in dice.split(";")]
    with drafts.at(line):
        odds = [odds_of(part) for part in each]
    if prod(len(die.totals) for die in odds) > 100_000:
        raise drafts.fault(line, f"{dice} has more than the limit of 100,000 combinations.")
    covered: dict[tuple[int, ...], int] = {}
    weights = []
    for entry, mark in zip(entries, marks, strict=True):
        spans = [_range(drafts, part.strip(), entry.line) for part in mark.split(";")]
        if len(spans) != len(odds):
            raise drafts.fault(entry.line, f"{dice} needs {len(odds)} ranges with ; between them.")
        for part, span in zip(each, spans, strict=True):
            if span[0] > span[1]:
                raise drafts.fault(entry.line, f"the range {span[0]}-{span[1]} runs backwards.")
            check_reach(drafts.file, part, [(span, entry.line)])
        for faces in product(*(die.totals[slice(*die.places(span))] for die, span in zip(odds, spans, strict=True))):
            if faces in covered:
                both = ";".join(map(str, faces))
                raise drafts.fault(
                    entry.line, f"this row overlaps the one at line {covered[faces]}: both cover {both}."
                )
            covered[faces] = entry.line
        weights.append(prod(die.ways(span) for die, span in zip(odds, spans, strict=True)))
    for faces in product(*(die.totals for die in odds)):
        if faces not in covered:
            raise drafts.fault(line, f"there is a gap: nothing covers {';'.join(map(str, faces))} on {dice}.")
    return drafts.weighted(entries, weights)

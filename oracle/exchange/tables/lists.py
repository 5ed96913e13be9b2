"""Lists as people paste them: numbered, bulleted or bare."""

import re

from oracle.exchange.tables.drafts import MAX_ROWS, Drafts
from oracle.exchange.tables.grid import unnumbered
from oracle.exchange.tables.markup import from_markdown, sections
from oracle.tables.ranges import DICE, Range, read_range
from oracle.tables.rolltable import Entry, RollTable

BULLET = re.compile(r"[-*+•·▪◦](?:\s+|$)(?:\[[ x]\] )?")
_NUMBERED = re.compile(
    r"[(\[]?(\d{1,6}(?: ?(?:[-–—−]|to) ?\d{1,6}(?![d\d])|\+| or (?:less|more|lower|higher)|(?:, ?\d{1,2}(?!\d))+)?)"
    r"(\s*[.):\]](?:\s+|$|(?=[^\d\s]))|\s+[-–—=|]\s+|\s*\t\s*|\s+)(.*)"
)
_WEIGHT = re.compile(r"\s*(?<!\\)\^ ?([0-9]{1,9})$|^\^([0-9]{1,9})\s+")
_DICE_FIRST = re.compile(rf"(?:[Rr]oll |[Dd]ice: ?)?({DICE})(?:\s*[:.,–—-]\s*|\s+|$)(.*)")
_DICE_LAST = re.compile(rf"(.*?) ?(?:[(\[](?:[Rr]oll )?({DICE})[)\]]|[:,–—-] ({DICE})):?")


def dice_title(text: str) -> tuple[str, str] | None:
    """The dice and the name in "d10 Rumours" or "Rumours (d10)"."""
    if len(text) > 300:
        return None
    if found := _DICE_FIRST.fullmatch(text):
        return found[1], found[2].removesuffix(":")
    if found := _DICE_LAST.fullmatch(text):
        return found[2] or found[3], found[1]
    return None


def numbered(text: str) -> tuple[Range, str, bool] | None:
    """The range that a line starts with, the rest, and whether punctuation makes sure that it is a range."""
    found = _NUMBERED.fullmatch(BULLET.sub("", text, count=1) if BULLET.match(text) else text)
    span = read_range(found[1]) if found else None
    return (span, found[3], found[2].strip(" ") != "") if found and span else None


def is_numbered(lines: list[tuple[int, str]], dice: str) -> bool:
    """ "3 goblins" and "10 gold" are entries, but "1 goblins" and "2 gold" are rolls."""
    marks = [mark for _, text in lines if (mark := numbered(text))]
    if sum(sure for _, _, sure in marks) > len(lines) / 2:
        return True
    follow = sum(marks[at][0][0] == marks[at - 1][0][1] + 1 for at in range(1, len(marks)))
    if len(marks) == len(lines) and dice:
        return marks[0][0][0] <= 1 or follow > 0 or len(marks) == 1 or all(low < high for (low, high), *_ in marks)
    return len(marks) > 1 and 2 * follow >= len(marks) - 1 and 3 * len(marks) > len(lines)


def read_list(
    drafts: Drafts, lines: list[tuple[int, str]], dice: str, line: int, untitled: bool
) -> tuple[RollTable, list[str]]:
    """The table, and the lines above it that are no entries."""
    if len(lines) > 2 * MAX_ROWS:
        raise drafts.fault(line, f"this table has more than the limit of {MAX_ROWS:,} rows.")
    has_numbers = is_numbered(lines, dice)
    has_bullets = not has_numbers and has_list(lines)
    entries: list[Entry] = []
    above, previous = [], 0
    if untitled and not (has_numbers or has_bullets) and is_set_apart([number for number, _ in lines]):
        above, lines = [lines[0][1]], lines[1:]
    for number, text in lines:
        if has_numbers and (mark := numbered(text)):
            entries.append(Entry(text=mark[1], range=mark[0], line=number))
        elif not has_numbers and (bullet := BULLET.match(text)):
            entries.append(Entry(text=text[bullet.end() :], line=number))
        elif not has_numbers and not has_bullets:
            entries.append(Entry(text=text, line=number))
        elif not entries:
            above.append(text)
        elif number == previous + 1 or not entries[-1].text:
            entries[-1].text += f" {text}"  # wrapped, as text copied from a PDF is
        else:
            drafts.warn(number, "this line is not an entry of the list, and was left out.")
            continue
        previous = number
    entries = [entry for entry in entries if entry.text or entry.range]
    weights = []
    for entry in entries:
        weight = _WEIGHT.search(entry.text) if "^" in entry.text else None
        weights.append(int(weight[1] or weight[2]) if weight else None)
        entry.text = sections(from_markdown(entry.text.replace(weight[0], "") if weight else entry.text), strict=True)
    if any(weight is not None for weight in weights):
        return drafts.weighted(entries, [1 if weight is None else weight for weight in weights]), above
    # Markdown lets every item be numbered 1.
    if has_numbers and not (len(entries) > 1 and all(entry.range == (1, 1) for entry in entries)):
        return drafts.ranged(entries, dice, line), above
    return unnumbered(drafts, entries, dice, line), above


def is_set_apart(numbers: list[int]) -> bool:
    """Whether a blank line follows the first of these lines and no other, as it would a title."""
    return len(numbers) > 2 and numbers[1] - numbers[0] > 1 and numbers[-1] - numbers[1] == len(numbers) - 2


def has_list(lines: list[tuple[int, str]]) -> bool:
    bullets = sum(bool(BULLET.match(text)) for _, text in lines)
    return bullets > 1 or (bullets == 1 and len(lines) < 3)

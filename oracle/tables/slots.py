"""What an entry asks to have rolled: dice, and other tables."""

import re
from collections.abc import Callable, Iterable

from oracle.dice import parse
from oracle.errors import Invalid
from oracle.tables.ranges import DICE
from oracle.tables.text import fault

MAX_DEPTH = 30
MAX_ROLLS = 1_000

SLOT = re.compile(r"\{([^{}]+)\}")
REFERENCE = re.compile(r"\{@([^{}]+)\}")
FURTHER = re.compile(r" ?\{roll ([0-9]{1,2})( different)?(?: @([^\s{}]+))?(?: with ([^{}]+))?\}")
STORY_NAMES = {"npc": "someone", "villain": "the villain", "faction": "a faction", "foes": "foes"}
PRONOUNS = ("they", "them", "their", "theirs", "themself")

_LIKE_DICE = re.compile(r"[\d\s(*+x×-]*d(?:\d|%|f\b)[\d\sdfkhlx×%!()*/+-]*", re.I)
# "2d6 wolves" asks for a roll now. "Roll 2d6" and "1d8 fire damage" are advice for later.
_BARE_DICE = re.compile(
    rf"\{{[^{{}}]*\}}|(?<![\w/.#-])(?<!\b[Rr]oll )(?<!\b[Aa] )(?<!\bthe )(?!D\d)(?>({DICE}))"
    r"(?=\W|$|[cseglp]p\b)(?!(?: \w+)? (?:damage|dmg|table|die|dice)\b)"
)


def is_dice(slot: str) -> bool:
    """Whether a slot is meant as dice. It may still be faulty."""
    return bool(_LIKE_DICE.fullmatch(slot))


def is_word(slot: str) -> bool:
    """Whether `fill` is the one to answer a slot."""
    return slot.lower() in PRONOUNS or slot.lower() in STORY_NAMES or ("/" in slot and not slot.startswith("@"))


def mark_dice(text: str) -> str:
    """ "2d6 wolves" as "{2d6} wolves"."""

    def marked(found: re.Match[str]) -> str:
        try:
            return f"{{{parse(found[1])}}}" if found[1] else found[0]
        except Invalid:
            return found[0]

    return _BARE_DICE.sub(marked, text)


def check_dice(text: str, file: str, line: int) -> None:
    try:
        for dice in [*filter(is_dice, SLOT.findall(text)), *(found[4] for found in FURTHER.finditer(text) if found[4])]:
            parse(dice)
    except Invalid as error:
        raise fault(file, line, str(error)) from error


Links = Callable[[str], Iterable[tuple[str, int, list[str]]]]


def check_links(starts: Iterable[str], links: Links) -> None:
    """Refuse cycles and runaway nesting. `links` gives each row's file, line and the tables that it refers to."""
    known: dict[str, tuple[int, int]] = {}

    def measure(table: str, path: list[str]) -> tuple[int, int]:
        """How deep a roll on the table can go, and how many rolls it can take."""
        if table not in known:
            deepest, most = 1, 1
            for file, line, targets in links(table):
                depth, rolls = 1, 1
                for target in targets:
                    if target in path:
                        loop = " → ".join([*path[path.index(target) :], target])
                        raise fault(file, line, f"these tables refer to each other in a cycle: {loop}.")
                    below, more = measure(target, [*path, target]) if len(path) < MAX_DEPTH else (MAX_DEPTH, 0)
                    depth, rolls = max(depth, below + 1), rolls + more
                if depth > MAX_DEPTH:
                    raise fault(file, line, f"references are nested past the limit of {MAX_DEPTH} tables deep.")
                if rolls > MAX_ROLLS:
                    raise fault(file, line, f"this row could take more than the limit of {MAX_ROLLS:,} rolls.")
                deepest, most = max(deepest, depth), max(most, rolls)
            known[table] = deepest, most
        return known[table]

    for start in starts:
        measure(start, [start])

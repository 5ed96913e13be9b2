"""Ability frameworks: the five that the game lists, and a player's own."""

import re

from oracle.engine import APPROACHES, Approach
from oracle.errors import Invalid

FEWEST, MOST, LONGEST_NAME = 4, 8, 30
Framework = dict[str, Approach | None]

FRAMEWORKS: dict[str, Framework] = {
    "standard": {
        "Strength": "force",
        "Dexterity": "agility",
        "Constitution": "endurance",
        "Intelligence": "reason",
        "Wisdom": "perception",
        "Charisma": "presence",
    },
    "elemental-magic": {
        "Fire": "force",
        "Water": "perception",
        "Earth": "reason",
        "Air": "agility",
        "Resilience": "endurance",
        "Harmony": "presence",
    },
    "space-western": {
        "Combat": "force",
        "Focus": "reason",
        "Subtlety": "agility",
        "Loyalty": "endurance",
        "Sweet-talking": "presence",
        "Empathy": "perception",
    },
    "cyberpunk": {
        "Brawn": "force",
        "Stealth": "agility",
        "Focus": "perception",
        "Hacking": "reason",
        "Cybernetics": "endurance",
        "Networking": "presence",
    },
    "intrigue": {
        "Diplomacy": "reason",
        "Subterfuge": "agility",
        "Resources": "endurance",
        "Connections": "perception",
        "Influence": "presence",
        "Ruthlessness": "force",
    },
}

_FAMILIAR: dict[Approach, str] = {
    "force": "might muscle power body fight",
    "agility": "agility speed grace finesse reflexes",
    "endurance": "endurance grit stamina toughness vigour vigor",
    "reason": "reason mind wits intellect lore brains smarts knowledge",
    "perception": "perception insight senses awareness instinct",
    "presence": "presence charm heart spirit style",
}
# With fewer than six abilities, the last of these share another's.
_BY_NEED: tuple[Approach, ...] = ("force", "agility", "reason", "presence", "perception", "endurance")
_KIN: dict[Approach, Approach] = {
    "force": "endurance",
    "agility": "force",
    "endurance": "force",
    "reason": "perception",
    "perception": "reason",
    "presence": "perception",
}


def read_abilities(typed: str) -> Framework:
    """`Might, Grace, Wits:reason, Charm`. Names that do not say or suggest an approach take those left, in order."""
    parts = [part.strip() for part in re.split(r"[,;/|]" if re.search(r"[,;/|]", typed) else r"(?<!:)\s+", typed)]
    framework: Framework = {}
    for part in filter(None, parts):
        name, _, said = (piece.strip() for piece in part.partition(":"))
        approach = next((a for a in APPROACHES if a == said.lower()), None)
        if said and not approach:
            raise Invalid(f"After {name[:LONGEST_NAME]}, {said[:40]!r} is not one of: {', '.join(APPROACHES)}.")
        if not 0 < len(name) <= LONGEST_NAME:
            raise Invalid(f"An ability's name has 1 to {LONGEST_NAME} characters, unlike {part[:40]!r}.")
        if name.casefold() == "none":
            raise Invalid("An ability cannot be called None. Leave the list empty to use a listed framework.")
        if name.casefold() in (known.casefold() for known in framework):
            raise Invalid(f"The ability {name} is listed twice.")
        framework[name[0].upper() + name[1:]] = approach
    if not FEWEST <= len(framework) <= MOST:
        raise Invalid(f"Spindle takes {FEWEST} to {MOST} abilities, separated by commas, not {len(framework)}.")
    for name, approach in framework.items():
        if not approach and (guess := _familiar(name)) not in framework.values():
            framework[name] = guess
    unplaced = [name for name, approach in framework.items() if not approach]
    needed = [approach for approach in _BY_NEED if approach not in framework.values()][: len(unplaced)]
    framework.update(zip(unplaced, sorted(needed, key=APPROACHES.index), strict=False))
    return framework


def abilities_by_approach(framework: Framework) -> dict[Approach, str]:
    own = {approach: name for name, approach in reversed(framework.items()) if approach}
    return {a: own.get(a) or own.get(_KIN[a]) or next(iter(framework)) for a in APPROACHES}


def _familiar(name: str) -> Approach | None:
    listed = (framework[name.capitalize()] for framework in FRAMEWORKS.values() if name.capitalize() in framework)
    return next(listed, None) or next((a for a, words in _FAMILIAR.items() if name.lower() in words.split()), None)

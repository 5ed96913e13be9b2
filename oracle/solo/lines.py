"""The sentences in which the game master states facts, and the numbers that pace an adventure."""

import tomllib
from functools import cache
from typing import Any

from oracle.paths import bundled


@cache
def story_file(name: str) -> dict[str, Any]:
    return tomllib.loads(bundled("tables", "story", f"{name}.toml").read_text(encoding="utf-8"))


def line(kind: str, number: int) -> str:
    """The lines of a kind are used in turn, so that none comes back before the rest have been heard."""
    lines: list[str] = story_file("lines")[kind]
    return lines[number % len(lines)]

"""Finding games, ours and anyone's, through an entry-point group."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from pydantic import ValidationError

from oracle.engine.params import accept_all
from oracle.engine.system import Setup, System
from oracle.errors import Invalid
from oracle.paths import bundled, home
from oracle.tables import load_setting

GROUP = "solo_oracle.systems"
DEFAULT_SYSTEM = "spindle"


@cache
def _registered() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=GROUP)}


def system_ids() -> list[str]:
    return sorted(_registered(), key=lambda name: (name != DEFAULT_SYSTEM, name))


def system_class(name: str) -> type[System[Any]]:
    entry = _registered().get(name.strip().lower())
    if entry is None:
        raise Invalid(f"There is no game called {name!r}. Choose from: {', '.join(system_ids())}.")
    found: type[System[Any]] = entry.load()
    return found


def load_system(
    name: str = DEFAULT_SYSTEM, setting: str = "fantasy", options: Mapping[str, object] | None = None
) -> System[Any]:
    """A game as it would be set up now, with the player's own house numbers over ours."""
    game, world = system_class(name), load_setting(setting)
    house: dict[str, Any] = {}
    for file in (bundled("tables", "house", f"{game.id}.toml"), home("house", f"{game.id}.toml")):
        if file.is_file():
            try:
                house = _overlay(house, tomllib.loads(file.read_text(encoding="utf-8-sig")))
            except ValueError as error:
                raise Invalid(f"{file} cannot be read: {error}") from error
    setup = Setup.model_validate(
        {
            "system": game.id,
            "setting": world.id,
            "abilities": world.abilities,
            "approaches": world.approaches,
            "magic": world.magic,
            "options": accept_all(game.options(), options or {}),
            "house": house,
        }
    )
    return system_for(setup)


def system_for(setup: Setup) -> System[Any]:
    game = system_class(setup.system)
    try:
        return game(setup)
    except ValidationError as error:
        fault = error.errors()[0]
        raise Invalid(f"House rules of {game.name}, {'.'.join(map(str, fault['loc']))}: {fault['msg']}.") from error


def _overlay(ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    return ours | {
        key: _overlay(ours[key], value) if isinstance(value, dict) and isinstance(ours.get(key), dict) else value
        for key, value in theirs.items()
    }

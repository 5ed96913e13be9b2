"""Settings: folders of tables, built in or the player's own."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from oracle.dice import Stream
from oracle.errors import Invalid
from oracle.paths import bundled, home
from oracle.tables.table import Row, Table, read_table


@dataclass(frozen=True)
class Setting:
    id: str
    name: str
    blurb: str
    magic: bool
    abilities: tuple[str, ...]
    approaches: dict[str, str]
    locales: tuple[str, ...]
    tables: dict[str, Table] = field(repr=False)

    def table(self, name: str) -> Table:
        return self.tables[name]

    def roll(self, name: str, stream: Stream, *wishes: Callable[[Row], object]) -> Row:
        """A row that meets as many of the wishes as can be met, first things first."""
        table = self.table(name)
        for wish in wishes:
            table = table.prefer(wish)
        return table.pick(stream)


def _folders() -> dict[str, Path]:
    places = (bundled("tables", "settings"), home("settings"))
    return {file.parent.name: file.parent for place in places for file in sorted(place.glob("*/setting.toml"))}


def setting_ids() -> list[str]:
    return sorted(_folders(), key=lambda name: (name != "fantasy", name))


def load_setting(name: str) -> Setting:
    folders = _folders()
    if name not in folders:
        raise Invalid(f"There is no setting called {name!r}. Choose from: {', '.join(folders)}.")
    return _read(folders[name])


@cache
def _read(folder: Path) -> Setting:
    about = tomllib.loads((folder / "setting.toml").read_text(encoding="utf-8-sig"))
    tables = {file.stem: read_table(file) for file in sorted(folder.glob("*.md"))}
    for file in sorted(bundled("tables", "common").glob("*.md")):
        common = read_table(file)
        own = tables.get(file.stem)
        tables[file.stem] = Table(own.name, own.rows + common.rows) if own else common
    return Setting(
        folder.name,
        about["name"],
        about["blurb"],
        about["magic"],
        tuple(about["abilities"]),
        about["approaches"],
        tuple(about["locales"]),
        tables,
    )

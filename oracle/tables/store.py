"""The player's tables: one SQLite file in the data folder."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from pydantic import ValidationError

from oracle.errors import StorageError
from oracle.paths import home
from oracle.tables.rolltable import RollTable

FILE = "tables.sqlite"
FORMAT = 1
_SCHEMA = (
    "CREATE TABLE tables (id TEXT PRIMARY KEY, body TEXT NOT NULL)",
    "CREATE TABLE pins (id TEXT PRIMARY KEY)",
    "CREATE TABLE uses (id TEXT, generator TEXT, mode TEXT, setting TEXT, PRIMARY KEY (id, generator, setting))",
    f"PRAGMA user_version = {FORMAT}",
)


class Use(NamedTuple):
    """A table that replaces or extends one of the generators', in one setting or, with "", in all."""

    table: str
    generator: str
    mode: str
    setting: str


class Store:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def all(self) -> dict[str, RollTable]:
        rows = self._db.execute("SELECT id, body FROM tables ORDER BY rowid")
        return {key: RollTable.model_validate_json(body) for key, body in rows}

    def get(self, key: str) -> RollTable | None:
        row = self._db.execute("SELECT body FROM tables WHERE id = ?", (key,)).fetchone()
        return RollTable.model_validate_json(row[0]) if row else None

    def put(self, table: RollTable) -> None:
        self._db.execute(
            "INSERT INTO tables VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET body = excluded.body",
            (table.id, table.model_dump_json(exclude_defaults=True)),
        )

    def delete(self, key: str) -> None:
        for name in ("tables", "pins", "uses"):
            self._db.execute(f"DELETE FROM {name} WHERE id = ?", (key,))

    def pins(self) -> list[str]:
        return [key for (key,) in self._db.execute("SELECT id FROM pins ORDER BY rowid")]

    def pin(self, key: str, pinned: bool) -> None:
        self._db.execute("INSERT OR IGNORE INTO pins VALUES (?)" if pinned else "DELETE FROM pins WHERE id = ?", (key,))

    def uses(self) -> list[Use]:
        return [Use(*row) for row in self._db.execute("SELECT id, generator, mode, setting FROM uses ORDER BY rowid")]

    def use(self, use: Use) -> None:
        self._db.execute("INSERT OR REPLACE INTO uses VALUES (?, ?, ?, ?)", use)

    def stop(self, key: str, generator: str) -> None:
        self._db.execute("DELETE FROM uses WHERE id = ? AND ? IN ('', generator)", (key, generator))


@contextmanager
def opened(write: bool = False) -> Iterator[Store]:
    """One transaction, which an error undoes whole. Reading creates nothing."""
    path = home(FILE)
    try:
        if write:
            path.parent.mkdir(parents=True, exist_ok=True)
        exists = write or (path.exists() and path.stat().st_size > 0)
        with closing(sqlite3.connect(path if exists else ":memory:", timeout=15, isolation_level=None)) as db:
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            _prepare(db, path)
            yield Store(db)
            db.execute("COMMIT")
    except (sqlite3.Error, OSError, ValidationError) as error:
        cause = "a table in it is damaged" if isinstance(error, ValidationError) else error
        raise StorageError(f"Your tables in {path} cannot be {'changed' if write else 'read'}: {cause}.") from error


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    version = db.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise StorageError(f"{path} was saved by a newer Solo Oracle (format {version}). Upgrade to use it.")
    if not version:
        for statement in _SCHEMA:
            db.execute(statement)

"""A campaign's SQLite file. All SQL about the log is here."""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from oracle.campaign.changes import Change, Json, apply_changes
from oracle.campaign.turns import Narration, Turn
from oracle.errors import Stale, StorageError
from oracle.solo.records import Record

FORMAT = 1
_APPLICATION = 0x534F4C4F  # "SOLO"
_WAIT_SECONDS = 20
# A rollback journal, not WAL: the campaign is then one file, which can be copied, or read in a read-only folder.
_SCHEMA = """
CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE log (
    id INTEGER PRIMARY KEY AUTOINCREMENT, undone INTEGER NOT NULL DEFAULT 0,
    number INTEGER NOT NULL, commands INTEGER NOT NULL, scene INTEGER NOT NULL, rules TEXT NOT NULL,
    command TEXT NOT NULL, tape TEXT NOT NULL, events TEXT NOT NULL, report TEXT NOT NULL,
    effect TEXT NOT NULL, reversal TEXT NOT NULL, lead TEXT NOT NULL, narration TEXT NOT NULL
);
CREATE UNIQUE INDEX branch ON log (number) WHERE NOT undone;
CREATE VIRTUAL TABLE journal USING fts5 (text, tokenize = 'porter unicode61');
CREATE TABLE records (
    row INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, kind TEXT NOT NULL, name TEXT NOT NULL, pinned INTEGER NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX record_names ON records (name);
CREATE INDEX pinned_records ON records (row) WHERE pinned;
CREATE VIRTUAL TABLE recall USING fts5 (name, text, tokenize = 'porter unicode61');
"""
_TURN = "SELECT id, number, scene, command, events, report, lead, narration FROM log"


@dataclass(frozen=True)
class Effect:
    """What a turn did to the state and the records. None removes a record."""

    changes: list[Change]
    records: dict[str, Any]


@dataclass(frozen=True)
class Entry:
    """A log row as `verify` and a bundle need it. `commands` counts the turns so far that moved the dice on."""

    turn: Turn
    commands: int
    rules: str
    tape: Json
    effect: Effect


def _dumped(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


@contextmanager
def opened(path: Path, *, write: bool = False, create: bool = False) -> Iterator["Store"]:
    """One transaction. A writer holds the lock from the start, so what it read is still true when it commits."""
    try:
        address = f"{path.resolve().as_uri()}?mode={'rwc' if create else 'rw'}"
        with closing(sqlite3.connect(address, uri=True, timeout=_WAIT_SECONDS, isolation_level=None)) as db:
            if create:
                db.executescript(f"{_SCHEMA} PRAGMA application_id = {_APPLICATION}; PRAGMA user_version = {FORMAT};")
            db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            _require_format(db, path)
            yield Store(db)
            db.execute("COMMIT")
    except sqlite3.Error as error:
        raise StorageError(_explained(error, path)) from error
    except _Unreadable as error:
        raise StorageError(f"{path.name} is damaged ({error}). It was left as it is: restore a backup.") from error


class _Unreadable(Exception):
    pass


@contextmanager
def reading(what: str) -> Iterator[None]:
    """Stored JSON that does not parse or fit is damage to the file, not a fault in what the player asked."""
    try:
        yield
    except (ValueError, LookupError, TypeError) as error:
        raise _Unreadable(f"{what} cannot be read") from error


def _require_format(db: sqlite3.Connection, path: Path) -> None:
    if db.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
        raise _Unreadable("it is not a campaign file")
    if (version := db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
        raise StorageError(
            f"{path.name} was saved by a newer Solo Oracle (format {version}; this one reads {FORMAT}). "
            "It was left as it is: upgrade to open it."
        )


def _explained(error: sqlite3.Error, path: Path) -> str:
    code = getattr(error, "sqlite_errorname", "")
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return f"{path.name} cannot be saved: the disk is full or failing. Every earlier turn is safe."
    if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
        return f"{path.name} cannot be written: it is missing, or it or its folder is read-only. Nothing was changed."
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return f"{path.name} is busy in another program. Nothing was changed: try again."
    return f"{path.name} is damaged ({error}). It was left as it is: restore a backup."


def _query(words: list[str], joiner: str) -> str:
    """Each word is quoted, so that nothing typed is read as search syntax."""
    return joiner.join(f'"{word}"' for word in words[:64]) or '""'


class Store:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def get(self, key: str) -> Any:
        row = self._db.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
        with reading(key):
            return json.loads(row[0]) if row else None

    def put(self, key: str, value: Any) -> None:
        self._db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, _dumped(value)))

    def start(self, name: str, seed: int, setup: Json) -> None:
        for key, value in (("name", name), ("seed", seed), ("setup", setup), ("revision", 0)):
            self.put(key, value)

    def advance(self, expected: int | None) -> None:
        """Every change to the game raises the revision. One made against an older revision is refused."""
        revision = self.get("revision")
        if expected is not None and expected != revision:
            raise Stale("The story has moved on since this was shown, so nothing was done.")
        self.put("revision", revision + 1)

    def copy_to(self, path: Path) -> None:
        with closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)

    # The log

    def head(self) -> tuple[int, int, int]:
        """The last turn's row, its number, and how many commands have moved the dice on."""
        row = self._db.execute("SELECT id, number, commands FROM log WHERE NOT undone ORDER BY number DESC").fetchone()
        return (row[0], row[1], row[2]) if row else (0, -1, 0)

    def state(self) -> Json:
        """The snapshot is a cache: without a good one, the log gives the same state."""
        try:
            snapshot = self.get("snapshot")
        except _Unreadable:
            snapshot = None
        state: Json = {}
        if isinstance(snapshot, dict) and snapshot.get("row") == self.head()[0]:
            state = snapshot["state"]
        else:
            for entry in self.entries():
                with reading(f"turn {entry.turn.number}"):
                    state = apply_changes(state, entry.effect.changes)
        return state

    def append(self, entry: Entry, reversal: list[Change], state: Json) -> Turn:
        turn, effect = entry.turn, entry.effect
        earlier = {key: (old := self.record(key)) and old.model_dump() for key in effect.records}
        cursor = self._db.execute(
            "INSERT INTO log VALUES (NULL, 0, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                turn.number,
                entry.commands,
                turn.scene,
                entry.rules,
                turn.command.model_dump_json(exclude_defaults=True),
                _dumped(entry.tape),
                _dumped([event.model_dump(mode="json") for event in turn.events]),
                turn.report.model_dump_json(exclude_defaults=True),
                _dumped(vars(effect)),
                _dumped(vars(Effect(reversal, earlier))),
                turn.lead,
                turn.narration.model_dump_json(),
            ),
        )
        turn.id = cursor.lastrowid or 0
        self._index(turn)
        self._keep(effect.records, state)
        return turn

    def take_back(self) -> None:
        """The row stays in the log, off the branch."""
        row, state = self.head()[0], self.state()
        [stored] = self._db.execute("SELECT reversal FROM log WHERE id = ?", (row,)).fetchone()
        with reading("the last turn"):
            reversal = Effect(**json.loads(stored))
            state = apply_changes(state, reversal.changes)
        self._db.execute("UPDATE log SET undone = 1 WHERE id = ?", (row,))
        self._db.execute("DELETE FROM journal WHERE rowid = ?", (row,))
        self._keep(reversal.records, state)

    def narrate(self, row: int, narration: Narration) -> None:
        """Narration belongs to its row. If the turn was undone meanwhile, it lands on no other."""
        self._db.execute("UPDATE log SET narration = ? WHERE id = ?", (narration.model_dump_json(), row))
        if turn := self.turn(row):
            self._index(turn)

    def turn(self, row: int) -> Turn | None:
        return next(iter(self._turns("WHERE id = ? AND NOT undone", row)), None)

    def turns(self, first: int, last: int) -> list[Turn]:
        return self._turns("WHERE NOT undone AND number BETWEEN ? AND ? ORDER BY number", first, last)

    def recent_text(self, count: int) -> list[str]:
        rows = self._db.execute("SELECT text FROM journal ORDER BY rowid DESC LIMIT ?", (count,)).fetchall()
        return [text for (text,) in reversed(rows)]

    def search(self, text: str, limit: int) -> list[Turn]:
        """The latest turns that hold all the words."""
        found = "SELECT rowid FROM journal WHERE journal MATCH ? ORDER BY rowid DESC LIMIT ?"
        return self._turns(f"WHERE id IN ({found}) ORDER BY number", _query(re.findall(r"\w+", text), " "), limit)

    def scenes(self) -> list[tuple[int, int, int, str]]:
        """Each scene's number, its first and last turn, and its place."""
        return self._db.execute(
            "SELECT s.scene, first, last, coalesce(json_extract(report, '$.place'), '') FROM (SELECT scene, min(number)"
            " AS first, max(number) AS last FROM log WHERE NOT undone GROUP BY scene) AS s"
            " JOIN log ON number = first AND NOT undone ORDER BY first"
        ).fetchall()

    def entries(self) -> Iterator[Entry]:
        rows = self._db.execute(
            _TURN.replace(" FROM", ", commands, rules, tape, effect FROM") + " WHERE NOT undone ORDER BY number"
        )
        for *turn, commands, rules, tape, effect in rows:
            with reading(f"turn {turn[1]}"):
                entry = Entry(_turn(turn), commands, rules, json.loads(tape), Effect(**json.loads(effect)))
            yield entry

    def _turns(self, condition: str, *values: object) -> list[Turn]:
        return [_turn(row) for row in self._db.execute(f"{_TURN} {condition}", values)]

    def _index(self, turn: Turn) -> None:
        text = f"{turn.report.typed}\n{turn.text}"
        self._db.execute("INSERT OR REPLACE INTO journal (rowid, text) VALUES (?, ?)", (turn.id, text))

    # The records

    def _keep(self, records: dict[str, Any], state: Json) -> None:
        for key, value in records.items():
            self._db.execute("DELETE FROM recall WHERE rowid IN (SELECT row FROM records WHERE id = ?)", (key,))
            self._db.execute("DELETE FROM records WHERE id = ?", (key,))
            if value:
                record = Record.model_validate(value)
                values = (key, record.kind, record.name.casefold(), record.pinned, record.model_dump_json())
                row = self._db.execute("INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?)", values).lastrowid
                names = " ".join([record.name, *record.keys])
                self._db.execute("INSERT INTO recall (rowid, name, text) VALUES (?, ?, ?)", (row, names, record.text))
        self.put("snapshot", {"row": self.head()[0], "state": state})

    def record(self, key: str) -> Record | None:
        return next(iter(self._records("WHERE id = ?", key)), None)

    def has_name(self, name: str) -> bool:
        return self._db.execute("SELECT 1 FROM records WHERE name = ?", (name.casefold(),)).fetchone() is not None

    def records(self, kind: str, limit: int) -> list[Record]:
        """The most recently changed first."""
        return self._records("WHERE ? IN ('', kind) ORDER BY row DESC LIMIT ?", kind, limit)

    def pinned(self, limit: int) -> list[Record]:
        return self._records("WHERE pinned ORDER BY row DESC LIMIT ?", limit)

    def recall(self, words: list[str], limit: int) -> list[Record]:
        """Records with any of the words, best first. A word in the name counts most."""
        words = [part for word in words for part in re.findall(r"\w+", word)]
        found = "SELECT rowid, bm25(recall, 5, 1) AS score FROM recall WHERE recall MATCH ? ORDER BY score LIMIT ?"
        return self._records(f"JOIN ({found}) AS f ON f.rowid = row ORDER BY score", _query(words, " OR "), limit)

    def _records(self, condition: str, *values: object) -> list[Record]:
        rows = self._db.execute(f"SELECT record FROM records {condition}", values).fetchall()
        with reading("a record"):
            return [Record.model_validate_json(record) for (record,) in rows]


def _turn(row: Any) -> Turn:
    row_id, number, scene, command, events, report, lead, narration = row
    with reading(f"turn {number}"):
        return Turn.model_validate_json(
            f'{{"id":{row_id},"number":{number},"scene":{scene},"command":{command},"events":{events},'
            f'"report":{report},"lead":{json.dumps(lead)},"narration":{narration}}}'
        )

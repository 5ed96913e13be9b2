"""Reading files of tables, and putting them on the shelf."""

import re
from collections import Counter
from hashlib import blake2b
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from oracle.errors import Invalid
from oracle.exchange.documents import Node, read_json
from oracle.exchange.tables.datasworn import read_datasworn
from oracle.exchange.tables.drafts import MAX_LINES, Drafts
from oracle.exchange.tables.foundry import read_foundry
from oracle.exchange.tables.linking import link
from oracle.exchange.tables.markdown import read_markdown
from oracle.exchange.tables.spreadsheets import looks_like_sheet, read_sheet
from oracle.tables.rolltable import RollTable
from oracle.tables.shelf import check_tables
from oracle.tables.store import opened
from oracle.tables.text import read_file, tidy, to_text

MAX_LINE = 100_000
_NOT_TEXT = (".xlsx", ".xls", ".ods", ".numbers", ".pdf", ".docx", ".doc", ".zip", ".png", ".jpg")


class Source(NamedTuple):
    """A file's name or path, or "" for a paste, and what it holds."""

    name: str
    data: bytes | str

    @classmethod
    def of(cls, path: Path) -> "Source":
        return cls(str(path.absolute()), read_file(path))


class Imported(NamedTuple):
    tables: list[RollTable]
    status: dict[str, str]  # by id: "new", "updated" or "unchanged"
    warnings: list[str]


def preview_tables(*sources: Source) -> Imported:
    """What `import_tables` would do, with nothing saved."""
    return _import(sources, save=False)


def import_tables(*sources: Source) -> Imported:
    """Add every table or, raising `Invalid`, none. A table that is already there is not added again."""
    return _import(sources, save=True)


def _import(sources: tuple[Source, ...], save: bool) -> Imported:
    files = [_read(source) for source in sources]
    with opened(write=save) as store:
        shelf = store.all()
        status = link(files, shelf)
        tables = [shelf[t.id] if status[t.id] == "unchanged" else t for drafts in files for t in drafts.tables]
        changed = [table for table in tables if status[table.id] != "unchanged"]
        check_tables(changed, shelf, store)
        for table in changed if save else ():
            store.put(table)
    return Imported(tables, status, [warning for drafts in files for warning in drafts.warnings])


def _read(source: Source) -> Drafts:
    path = PureWindowsPath(tidy(source.name))  # which splits at either kind of slash
    drafts, ending = Drafts(path.name or "Pasted text", path.stem), path.suffix.lower()
    if ending in _NOT_TEXT:
        raise Invalid(f"{drafts.file} is not a text file. Save it as CSV, or paste its tables.")
    text = to_text(source.data, drafts.file)
    if ending in (".json", ".db") or re.match(r'\s*(?:\[\s*)?\{\s*"', text):
        _read_json(drafts, text)
    else:
        lines = text.split("\n", MAX_LINES)
        if len(lines) > MAX_LINES:
            raise Invalid(f"{drafts.file} has more than the limit of {MAX_LINES:,} lines.")
        for number, line in enumerate(lines, 1):
            if len(line) > MAX_LINE:
                raise drafts.fault(number, f"this line is longer than the limit of {MAX_LINE:,} characters.")
        is_sheet = ending in (".csv", ".tsv", ".tab") or (ending != ".md" and looks_like_sheet(text))
        (read_sheet if is_sheet else read_markdown)(drafts, text)
    drafts.finish()
    seen = Counter[str]()
    for table in drafts.tables:
        place = f"{table.group}/{table.name}"
        seen[place] += 1
        if source.name:
            table.source = drafts.file
            table.origin = blake2b(ascii((source.name, place, seen[place])).encode(), digest_size=16).hexdigest()
    return drafts


def _read_json(drafts: Drafts, text: str) -> None:
    value = read_json(text, drafts.file)
    inner = value.nodes("tables") or value.nodes("items") if isinstance(value, Node) and "results" not in value else []
    for node in inner or (value if isinstance(value, list) else [value]):
        if isinstance(node, Node) and "results" in node:
            read_foundry(drafts, node)
        else:
            read_datasworn(drafts, node, Node())
    if not drafts.tables:
        hint = " Cards and lorebooks come in through the workshop." * bool(re.search('"(chara_card|entries")', text))
        raise Invalid(f"{drafts.file} holds neither a Foundry RollTable nor a Datasworn oracle.{hint}")

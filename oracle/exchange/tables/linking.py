"""Joining newly read tables to each other and to the shelf: references, ids, and what is already there."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b
from itertools import count

from oracle.errors import Invalid
from oracle.exchange.tables.drafts import Drafts
from oracle.tables.rolltable import Entry, RollTable
from oracle.tables.setting import plain_setting
from oracle.tables.slots import FURTHER, REFERENCE, check_links, is_word
from oracle.tables.text import brief, slug


def link(files: Sequence[Drafts], shelf: Mapping[str, RollTable]) -> dict[str, str]:
    """Give each table its id and resolve its references. Returns each id's status: new, updated or unchanged."""
    new: dict[str, RollTable] = {}
    wanted, homes = {}, {}
    for drafts in files:
        for table in drafts.tables:
            key = f"~{len(new)}"  # stands in until the table is known to be new or not
            new[key], wanted[key], homes[key] = table, table.id, drafts
            table.id = key
    everywhere = [index_of(new.values()), index_of(shelf.values()) | {key: key for key in shelf}]
    for drafts in files:
        indexes = [index_of(drafts.tables), *everywhere]
        for table in drafts.tables:
            resolve(drafts, table, indexes)
    _check_cycles(new, homes)
    digests, ids, status = _Digests({**shelf, **new}), {}, {}
    by_name: dict[str, list[RollTable]] = {}
    for old in shelf.values():
        by_name.setdefault(old.name, []).append(old)
    by_import = {old.imported: old for old in shelf.values()}
    by_origin = {old.origin: old for old in shelf.values() if old.origin}
    for key, table in new.items():
        table.imported = digests.of(key)
        alike = [old for old in by_name.get(table.name, []) if table.imported in (old.imported, digests.of(old.id))]
        alike += [by_import[table.imported]] if table.imported in by_import else []
        if same := next((old for old in alike if old.id not in status), None):
            ids[key], status[same.id] = same.id, "unchanged"
    for key, table in new.items():
        if key not in ids:
            before = by_origin.get(table.origin)
            if before and before.id not in status:
                ids[key], status[before.id] = before.id, "updated"
            else:
                ids[key] = next(
                    name for name in free_ids(table, wanted[key]) if name not in shelf and name not in status
                )
                status[ids[key]] = "new"
    for key, table in new.items():
        table.id = ids[key]
        for entry in table.entries:
            if "@~" in entry.whole:
                entry.rewrite(lambda text: re.sub(r"@(~\d+)(?=[ }])", lambda m: f"@{ids.get(m[1], m[1])}", text))
    return status


def free_ids(table: RollTable, wanted: str = "") -> Iterator[str]:
    name = (wanted or slug(table.name))[:60].strip("-") or "table"
    yield name
    if group := slug(table.group.rpartition(" / ")[2])[:40].strip("-"):
        yield f"{group}-{name}"
    yield from (f"{name}-{number}" for number in count(2))


def index_of(tables: Iterable[RollTable]) -> dict[str, str]:
    """The id for each key. Where tables share one, it goes to the first that it names most exactly."""
    ranked = sorted(((rank, key, t.id) for t in tables for rank, key in enumerate(t.keys)), key=lambda item: item[0])
    return {key: table for _, key, table in reversed(ranked)}


def resolve(drafts: Drafts, table: RollTable, indexes: Sequence[Mapping[str, str]]) -> None:
    """Turn each reference into the id of a table, looking in each of `indexes` in turn."""

    def find(name: str) -> str | None:
        key = "#".join(map(slug, name.split("#")))
        for index in indexes:
            if key in index:
                return index[key]
        if "#" in key:  # the note may have been renamed, or pasted
            return indexes[0].get(key.rpartition("#")[2])
        setting, _, part = name.partition("/")
        try:
            return f"{found.id}/{slug(part)}" if part and (found := plain_setting(setting)).table(part) else None
        except Invalid:
            return None

    def unknown(entry: Entry, name: str) -> Invalid:
        cause = f"unknown reference {brief(name, 80)}: no table has that name. Import it first, or with this file."
        return drafts.fault(entry.line, cause)

    def resolved(entry: Entry, text: str) -> str:
        def inline(slot: re.Match[str]) -> str:
            names = slot[1].split("|")
            label = names.pop()[1:] if len(names) > 1 and names[-1].startswith("=") else None
            key = next(filter(None, map(find, names)), None)
            if key and not (label is not None and key == table.id):
                return f"{{@{key}}}"
            if label is None:
                raise unknown(entry, names[-1])
            if not key and (label or not is_word(names[0])):
                named = brief(label or names[0])
                drafts.warn(entry.line, f"{named} links to a table that you do not have, so it stays as text.")
            return label or f"{{{names[0]}}}"

        def further(slot: re.Match[str]) -> str:
            if slot[3] and not (key := find(slot[3])):
                raise unknown(entry, slot[3])
            return slot[0].replace(f" @{slot[3]}", "" if key == table.id else f" @{key}") if slot[3] else slot[0]

        return FURTHER.sub(further, REFERENCE.sub(inline, text))

    for entry in table.entries:
        if "{" in entry.whole:
            entry.rewrite(lambda text: resolved(entry, text))  # noqa: B023 - used before the loop moves on
    if all(any(not found[3] for found in FURTHER.finditer(entry.whole)) for entry in table.entries if entry.range):
        raise drafts.fault(table.entries[0].line, "every row rolls this table again, which is a cycle with no end.")


def _check_cycles(new: Mapping[str, RollTable], homes: Mapping[str, Drafts]) -> None:
    """Among the new tables, which a message must call by name because they have no ids yet."""
    seen = Counter[str]()
    names = {}
    for key, table in new.items():
        seen[table.name] += 1
        names[key] = table.name if seen[table.name] == 1 else f"{table.name} [{seen[table.name]}]"
    keys = {name: key for key, name in names.items()}

    def links(name: str) -> Iterator[tuple[str, int, list[str]]]:
        for entry in new[keys[name]].entries:
            if targets := [names[key] for key in REFERENCE.findall(entry.whole) if key in names]:
                yield homes[keys[name]].file, entry.line, targets

    check_links(keys, links)


class _Digests:
    """What a table says, whatever ids it and the tables that it refers to happen to have."""

    def __init__(self, tables: Mapping[str, RollTable]) -> None:
        self.tables, self.known = tables, dict[str, str]()

    def of(self, key: str) -> str:
        if key in self.tables and key not in self.known:
            table, self.known[key] = self.tables[key], ""
            rows = [(entry.range, self._text(entry.whole)) for entry in table.entries]
            said = repr((table.name, table.dice, table.author, table.licence, rows))
            self.known[key] = blake2b(said.encode(), digest_size=16).hexdigest()
        return self.known.get(key, key)

    def _text(self, text: str) -> str:
        def by_name(slot: re.Match[str]) -> str:  # further rolls may form a loop, so they go by name
            return slot[0].replace(f"@{slot[3]}", self.tables[slot[3]].name) if slot[3] in self.tables else slot[0]

        return FURTHER.sub(by_name, REFERENCE.sub(lambda slot: self.of(slot[1]), text)) if "{" in text else text

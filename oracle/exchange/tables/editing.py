"""Changing a table by hand, under the same checks as an import."""

from collections.abc import Mapping, Sequence

from oracle.errors import Invalid
from oracle.exchange.tables.drafts import MAX_NAME, Drafts
from oracle.exchange.tables.grid import read_grid
from oracle.exchange.tables.linking import free_ids, index_of, resolve
from oracle.tables.ranges import read_range
from oracle.tables.rolltable import RollTable
from oracle.tables.shelf import check_tables, get_table
from oracle.tables.store import opened
from oracle.tables.text import slug, tidy


def edit_table(
    key: str,
    *,
    rows: Sequence[Mapping[str, object]] | None = None,
    name: str | None = None,
    dice: str | None = None,
    author: str | None = None,
    licence: str | None = None,
) -> RollTable:
    """Save what is given and keep the rest. A setting's table is saved as a copy on the shelf.

    `rows` are as `RollTable.grid` gives them; with every `roll` blank they are equally likely. In a message, a
    row's line is its number.
    """
    old = get_table(key)
    given = {"name": name, "author": author, "licence": licence}
    table = old.model_copy(update={part: tidy(text) for part, text in given.items() if text is not None})
    if not 0 < len(table.name) <= MAX_NAME:
        raise Invalid(f"A table needs a name of 1 to {MAX_NAME} characters.")
    drafts, grid = Drafts(table.name, ""), old.grid() if rows is None else rows
    headings = list(dict.fromkeys(["roll", "text", *(heading for row in grid for heading in row)]))
    lines = [(number, [_cell(row.get(heading)) for heading in headings]) for number, row in enumerate(grid, 1)]
    dice = old.dice if dice is None else dice.strip()
    spans = [read_range(cells[0]) for _, cells in lines]
    one_die = old.dice.removeprefix("d").isdecimal() and old.dice != "d66"
    # A single die grows and shrinks with its rows, unless the player names another.
    resized = one_die and min((span[0] for span in spans if span), default=0) == 1 and not old.overlaps
    if dice == old.dice and (not any(spans) or (resized and (rows is not None and grid != old.grid()))):
        dice = ""
    made = read_grid(drafts, headings, lines, 1, str, dice, old.overlaps)
    table.dice, table.entries, table.overlaps, table.origin = made.dice, made.entries, made.overlaps, ""
    with opened(write=True) as store:
        shelf = store.all()
        if old.built_in:
            table.id = next(free for free in free_ids(table, slug(old.id)) if free not in shelf)
        table.keys = list(dict.fromkeys([*table.keys, slug(table.name)]))
        resolve(drafts, table, [{free: free for free in shelf}, index_of(shelf.values())])
        check_tables([table.model_copy(update={"source": ""})], shelf, store)
        store.put(table)
    return table


def _cell(value: object) -> str:
    """An editor's empty cell is None or NaN."""
    return "" if value is None or value != value else tidy(str(value))

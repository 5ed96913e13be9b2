"""Tables as files. Each takes with it the tables that it rolls on, so that it can be imported alone."""

from oracle.errors import Invalid
from oracle.exchange.tables.foundry import write_foundry
from oracle.exchange.tables.markdown import write_markdown
from oracle.tables.rolltable import RollTable
from oracle.tables.shelf import get_table


def to_foundry(*keys: str) -> str:
    return write_foundry(*_gather(keys))


def to_markdown(*keys: str) -> str:
    asked, needed = _gather(keys)
    return write_markdown(asked + needed)


def _gather(keys: tuple[str, ...]) -> tuple[list[RollTable], list[RollTable]]:
    if not keys:
        raise Invalid("There are no tables to export.")
    tables = list({table.id: table for table in map(get_table, keys)}.values())
    asked, seen = len(tables), {table.id for table in tables}
    for table in tables:  # grows as it goes
        for key in table.needs():
            if key not in seen and "/" not in key:
                seen.add(key)
                tables.append(get_table(key))
    return tables[:asked], tables[asked:]

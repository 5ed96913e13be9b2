"""`oracle tables`: the player's own tables, and the settings'."""

import sys
from pathlib import Path

import click

from oracle.cli.common import chosen, columns, emit, json_option, report_seed, say, seed_option, warn
from oracle.cli.output import deliver, force_option, output_option
from oracle.dice import Stream
from oracle.tables import shelf
from oracle.tables.text import MAX_BYTES


@click.group()
def tables() -> None:
    """Import, roll and use random tables."""


def _about(table: shelf.RollTable) -> dict[str, object]:
    return table.model_dump(include={"id", "name", "dice", "group", "author", "licence", "source"})


@tables.command("import")
@click.argument("files", nargs=-1, required=True)
@click.option("--preview", is_flag=True, help="Show what would be added, and save nothing.")
@json_option
def import_(files: tuple[str, ...], preview: bool, as_json: bool) -> None:
    """Add the tables in FILES, or in standard input for -."""
    from oracle.exchange.tables import Source, import_tables, preview_tables

    sources = [
        Source("", sys.stdin.buffer.read(MAX_BYTES + 1)) if file == "-" else Source.of(Path(file)) for file in files
    ]
    done = (preview_tables if preview else import_tables)(*sources)
    for warning in done.warnings:
        warn(warning)
    if preview:
        warn("This is a preview, and nothing was saved.")
    if as_json:
        return emit({"tables": [_about(table) | {"status": done.status[table.id]} for table in done.tables]})
    return columns([(t.id, t.name, t.dice, f"{len(t.entries)} rows", done.status[t.id]) for t in done.tables])


@tables.command("list")
@click.argument("words", nargs=-1)
@click.option("--all", "built_in", is_flag=True, help="Include the settings' tables.")
@json_option
def list_(words: tuple[str, ...], built_in: bool, as_json: bool) -> None:
    """List your tables, or search them for WORDS."""
    found = shelf.list_tables(" ".join(words), built_in)
    if as_json:
        return emit({"tables": [_about(table) for table in found]})
    if not found and words:
        return say("No table holds those words." + " To search the settings' too, give --all." * (not built_in))
    if not found:
        return say("No tables. Add some with `oracle tables import FILE`, or see the settings' with --all.")
    return columns([(table.id, table.name, table.dice, table.group) for table in found])


@tables.command()
@click.argument("key", metavar="ID")
@json_option
def show(key: str, as_json: bool) -> None:
    """Show a table's rows and their chances."""
    table = shelf.get_table(key)
    if as_json:
        return emit(_about(table) | {"note": table.note, "rows": table.shown()})
    say(f"{table.name} ({table.dice})", bold=True)
    for line in filter(None, (table.note, table.credit)):
        say(line, wrap=True)
    return columns([(row["roll"], row["chance"], row["text"]) for row in table.shown()])


@tables.command()
@click.argument("key", metavar="ID")
@seed_option
@json_option
def roll(key: str, seed: int | None, as_json: bool) -> None:
    """Roll a table, with any dice and tables in the result."""
    used = chosen(seed)
    result = shelf.roll_table(key, Stream(used, "tables"))
    if as_json:
        found = {"id": result.table, "name": result.name, "dice": result.dice, "total": result.total}
        return emit(found | {"text": result.text, "steps": result.steps, "seed": used})
    say(str(result), wrap=True)
    return report_seed(seed, used)


@tables.command()
@click.argument("keys", metavar="ID...", nargs=-1, required=True)
@click.option("--format", "form", type=click.Choice(["foundry", "markdown"], case_sensitive=False), default="foundry")
@output_option
@force_option
@json_option
def export(keys: tuple[str, ...], form: str, output: Path | None, force: bool, as_json: bool) -> None:
    """Write out tables, with any that they roll on."""
    from oracle.exchange.tables import to_foundry, to_markdown

    text = (to_foundry if form == "foundry" else to_markdown)(*keys)
    if output or not as_json:
        deliver(text.encode(), output, force)
    if as_json:
        emit({"format": form, "text": None if output else text, "files": [str(output)] if output else []})


@tables.command()
@click.argument("keys", metavar="ID...", nargs=-1, required=True)
@json_option
def delete(keys: tuple[str, ...], as_json: bool) -> None:
    """Delete tables of yours."""
    shelf.delete_table(*keys)
    return emit({"deleted": keys}) if as_json else say(f"Deleted {', '.join(keys)}.")


@tables.command()
@click.argument("key", metavar="ID")
@click.argument("generator")
@click.option("--mode", type=click.Choice(["extend", "replace", "stop"], case_sensitive=False), default="extend")
@click.option("--setting", default="", help="Only in this setting.")
@json_option
def use(key: str, generator: str, mode: str, setting: str, as_json: bool) -> None:
    """Let a table extend or replace one that the generators roll, such as motivations."""
    if mode == "stop":
        shelf.stop_using(key, generator)
    else:
        shelf.use_table(key, generator, mode, setting)
    uses = shelf.table_uses()
    if as_json:
        return emit({"uses": [one._asdict() for one in uses]})
    if not uses:
        return say("The generators use none of your tables.")
    return columns([(one.table, f"{one.mode}s", one.generator, one.setting or "every setting") for one in uses])

"""Handing over a document: to standard output, or to a file that nobody loses."""

from pathlib import Path

import click

from oracle.cli.common import warn


def _destination(ctx: click.Context, param: click.Parameter, given: Path | None) -> Path | None:
    return None if given is None or str(given) == "-" else given.expanduser()


output_option = click.option(
    "--output", type=click.Path(path_type=Path), callback=_destination, help="Write it here, not to standard output."
)
force_option = click.option("--force", is_flag=True, help="Replace what is already at --output.")


def deliver(data: bytes, output: Path | None, force: bool) -> None:
    """The bytes go out as they are, so a document is UTF-8 whatever the console's encoding."""
    if output is None:
        click.echo(data, nl=False)
    else:
        from oracle.exchange.story.saving import save_files  # its package loads the whole engine

        save_files(output.parent, {output.name: data}, replace=force)
        warn(f"Wrote {output}")

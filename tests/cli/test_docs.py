import re
import shlex
from pathlib import Path

import pytest

from oracle.cli import COMMANDS

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["command-line.md", "exports.md"])
def test_the_examples_run(oracle, page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = "".join(re.findall(r"```sh\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.S)).splitlines()
    assert lines
    for line in lines:
        run = oracle(*shlex.split(line)[1:])
        assert run.code == 0, f"{line}: {run.err}"
        assert run.out or "Wrote" in run.err, line


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help_and_json_and_is_documented(oracle, name):
    assert "--json" in oracle(name, *["list"] * (name == "tables"), "--help").out
    assert re.search(rf"(`|oracle ){name}\b", (DOCS / "command-line.md").read_text(encoding="utf-8"))

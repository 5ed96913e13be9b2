import io
import json
import sys
from dataclasses import dataclass

import pytest

from oracle.cli import main


@dataclass
class Run:
    code: int
    out: str
    err: str


class Oracle:
    """Runs the command in this process. An exception that would be a traceback fails the test."""

    def __init__(self, capsys, monkeypatch):
        self._capsys, self._monkeypatch = capsys, monkeypatch

    def __call__(self, *args, typed=""):
        self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), encoding="utf-8"))
        with pytest.raises(SystemExit) as left:
            main([str(arg) for arg in args])
        return Run(left.value.code or 0, *self._capsys.readouterr())

    def json(self, *args, typed=""):
        run = self(*args, "--json", typed=typed)
        assert run.code == 0, run.err
        return json.loads(run.out)

    def refusal(self, *args):
        """The message for bad input, which exits non-zero and prints nothing on standard output."""
        run = self(*args, "--json")
        assert run.code != 0
        assert run.out == ""
        return run.err


@pytest.fixture
def oracle(capsys, monkeypatch):
    return Oracle(capsys, monkeypatch)

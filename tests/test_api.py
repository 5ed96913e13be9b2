import re
import subprocess
import sys
from pathlib import Path

import pytest

import oracle

PAGE = (Path(__file__).parents[1] / "docs" / "python.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "code", re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL), ids=["dice", "workshop", "campaign"]
)
def test_the_examples_run(code, capsys):
    exec(code, {})
    assert capsys.readouterr().out.strip()


def test_every_exported_name_exists_and_is_documented():
    for name in oracle.__all__:
        assert getattr(oracle, name).__name__ == name
        assert re.search(rf"\b{name}\b", PAGE)
    assert not hasattr(oracle, "Master")


def test_rolling_imports_nothing_heavy():
    code = "import oracle, sys; oracle.roll('d20'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"pydantic", "faker", "streamlit", "langchain_core"} & set(loaded)

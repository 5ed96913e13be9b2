"""Prompts are files. One of the same name in the data folder's `prompts` takes the place of ours."""

from functools import lru_cache
from pathlib import Path
from typing import Any

from oracle.narration.link import Fault, libraries
from oracle.paths import bundled, home

MAX_CHARACTERS = 3000


def prompt(name: str, /, **values: str) -> str:
    own = home("prompts", f"{name}.txt")
    path = own if own.is_file() else bundled("prompts", f"{name}.txt")
    try:
        text: str = _template(path, path.stat().st_mtime_ns).format(**values)
    except (KeyError, IndexError, ValueError, OSError) as error:
        slots = ", ".join(f"{{{slot}}}" for slot in values) or "no slots"
        mend = f"Mend or delete it. It may use {slots}, must be UTF-8, and may hold {MAX_CHARACTERS} characters."
        raise Fault("prompt", f"The prompt {path} cannot be used.", mend) from error
    return "\n".join(kept for line in text.splitlines() if (kept := " ".join(line.split())))


@lru_cache(maxsize=64)
def _template(path: Path, _version: int) -> Any:
    libraries()
    from langchain_core.prompts import PromptTemplate

    text = path.read_text(encoding="utf-8-sig")
    if len(text) > MAX_CHARACTERS:
        raise ValueError("too long")
    return PromptTemplate.from_template(text)

"""How the player wants to be narrated to. Saved in the data folder; OLLAMA_HOST and ORACLE_MODEL win over it."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal
from uuid import uuid4

from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from oracle.errors import Invalid, StorageError
from oracle.paths import home

Length = Literal["short", "medium", "long"]
SENTENCES: dict[Length, int] = {"short": 1, "medium": 2, "long": 4}
TONES = ("vivid", "grim", "light-hearted", "eerie", "wry", "heroic")  # suggestions: any few words will do
_VARIABLES = {"server": "OLLAMA_HOST", "model": "ORACLE_MODEL"}


class Preferences(BaseSettings):
    model_config = SettingsConfigDict(frozen=True, extra="ignore", str_strip_whitespace=True)

    server: str = "127.0.0.1:11434"
    model: str = ""  # empty: the best that is installed
    use_model: bool = True
    tone: str = Field("vivid", max_length=80)
    length: Length = "medium"
    avoid: tuple[str, ...] = Field((), max_length=20)
    patience: float = Field(90, gt=0, le=900)  # seconds that a turn may wait for the model
    prefill: bool | None = None  # whether the model can continue its own reply; None finds out

    @field_validator("avoid", mode="before")
    @classmethod
    def _subjects(cls, given: object) -> object:
        """Take "spiders, drowning" as readily as a list."""
        parts = re.split(r"[,;\n]", given) if isinstance(given, str) else given
        if isinstance(parts, list | tuple):
            return tuple(subject for part in parts if (subject := " ".join(str(part).split())[:40]))
        return given

    @classmethod
    def settings_customise_sources(
        cls, settings_cls: type[BaseSettings], init_settings: PydanticBaseSettingsSource, *_: Any, **__: Any
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return (init_settings,)  # a stray MODEL or SERVER variable is not meant for us


def overridden() -> dict[str, str]:
    """The fields that the environment sets just now, with the variable that sets each."""
    return {field: name for field, name in _VARIABLES.items() if os.environ.get(name, "").strip()}


def load_preferences() -> Preferences:
    fields: dict[str, Any] = _saved() | {field: os.environ[name] for field, name in overridden().items()}
    return Preferences(**fields)


def save_preferences(**changes: object) -> Preferences:
    """Change some fields and keep the rest. Returns what is now in force."""
    if unknown := changes.keys() - Preferences.model_fields.keys():
        raise Invalid(f"There is no preference called {min(unknown)!r}.")
    merged: dict[str, Any] = _saved() | changes
    try:
        chosen = Preferences(**merged)
    except ValidationError as error:
        fault = error.errors()[0]
        raise Invalid(f"The narrator's {fault['loc'][0]} cannot be that. {fault['msg']}.") from None
    try:
        replace_file(home("narrator.json"), chosen.model_dump_json(indent=2, exclude_defaults=True))
    except OSError as error:
        raise StorageError(f"The preferences cannot be saved in {home()}: {error.strerror}.") from None
    return load_preferences()


def replace_file(path: Path, text: str) -> None:
    """Write so that another process sees the old text or the new, never half."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(f".{uuid4().hex}.tmp")
    try:
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _saved() -> dict[str, Any]:
    """The sound fields of the file. A slip in one must not stop the game, or undo the others."""
    try:
        found = json.loads(home("narrator.json").read_bytes())
    except (OSError, ValueError):
        return {}
    sound = {}
    for field, value in found.items() if isinstance(found, dict) else ():
        with suppress(ValidationError):
            if field in Preferences.model_fields:
                Preferences(**{field: value})
                sound[field] = value
    return sound

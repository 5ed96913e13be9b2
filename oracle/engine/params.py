"""Typed parameters. One description drives the widgets, the command line and validation."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from oracle.errors import Illegal, Invalid

Args = dict[str, Any]
MAX_TEXT = 2000


@dataclass(frozen=True, slots=True)
class PickOne:
    """`options` maps each value to its label."""

    name: str
    label: str
    options: dict[str, str]
    default: str
    kind: Literal["one"] = "one"

    def accept(self, raw: object) -> str:
        return _option(self.label, self.options, raw)


@dataclass(frozen=True, slots=True)
class PickSome:
    name: str
    label: str
    options: dict[str, str]
    default: list[str]
    least: int = 0
    most: int | None = None
    kind: Literal["some"] = "some"

    def accept(self, raw: object) -> list[str]:
        if isinstance(raw, list | tuple):
            parts = list(raw)
        else:
            typed = "" if str(raw).strip().lower() in ("none", "nothing", "-") else str(raw)
            parts = [part for part in re.split(r"[,;]", typed) if part.strip()]
        chosen = list(dict.fromkeys(_option(self.label, self.options, part) for part in parts))
        most = len(self.options) if self.most is None else self.most
        if not self.least <= len(chosen) <= most:
            raise Illegal(f"{self.label}: choose from {self.least} to {most}, not {len(chosen)}.")
        return chosen


@dataclass(frozen=True, slots=True)
class Number:
    name: str
    label: str
    low: int
    high: int
    default: int
    kind: Literal["number"] = "number"

    def accept(self, raw: object) -> int:
        typed = str(raw).strip().replace("−", "-")
        if not re.fullmatch(r"[+-]?[0-9]{1,12}", typed):
            raise Invalid(f"{self.label}: {typed[:40]!r} is not a whole number.")
        if not self.low <= int(typed) <= self.high:
            raise Illegal(f"{self.label}: must be from {self.low} to {self.high}, not {typed}.")
        return int(typed)


@dataclass(frozen=True, slots=True)
class Text:
    name: str
    label: str
    default: str = ""
    kind: Literal["text"] = "text"

    def accept(self, raw: object) -> str:
        text = " ".join(str(raw).split())
        if len(text) > MAX_TEXT:
            raise Invalid(f"{self.label}: at most {MAX_TEXT} characters, not {len(text)}.")
        return text


Param = PickOne | PickSome | Number | Text


def yes_or_no(name: str, label: str, default: bool = False) -> PickOne:
    return PickOne(name, label, {"yes": "Yes", "no": "No"}, "yes" if default else "no")


def defaults(params: Sequence[Param]) -> Args:
    return {param.name: param.default for param in params}


def accept_all(params: Sequence[Param], given: Mapping[str, object]) -> Args:
    """A value for every parameter: the one given, checked, or else its default."""
    names = [param.name for param in params]
    for name in given:
        if name not in names:
            raise Invalid(f"There is no {name!r} to set here. You can set: {', '.join(names) or 'nothing'}.")
    return {param.name: param.accept(given[param.name]) if param.name in given else param.default for param in params}


def _option(label: str, options: Mapping[str, str], raw: object) -> str:
    """Match a value, a label, or the start of just one of them, in any letter case."""
    if isinstance(raw, str) and raw in options:
        return raw
    typed = ("yes" if raw else "no") if isinstance(raw, bool) else str(raw).strip().casefold()
    names = {value: (value.casefold(), shown.casefold()) for value, shown in options.items()}
    found = [value for value, both in names.items() if typed in both] or [
        value
        for value, both in names.items()
        if typed and not typed.isdigit() and any(n.startswith(typed) for n in both)
    ]
    if len(found) != 1:
        trouble = "could be more than one of" if found else "is not one of"
        raise Illegal(f"{label}: {str(raw)[:40]!r} {trouble}: {', '.join(found or options)}.")
    return found[0]

"""A game's typed parameters, in words and as JSON."""

from dataclasses import asdict
from typing import Any

from oracle.engine import Param


def as_json(param: Param) -> dict[str, Any]:
    return {"options": {}} | asdict(param)


def typed(value: object) -> str:
    """A value as it would be typed."""
    return (",".join(value) or "none") if isinstance(value, list) else str(value)


def allowed(param: Param) -> str:
    if param.kind == "number":
        return f"{param.low} to {param.high}"
    if param.kind == "text":
        return "any words"
    return ("any of " if param.kind == "some" else "") + ", ".join(param.options)


def summary(param: Param) -> str:
    """The name with its default, what it means and what it may be."""
    return f"{param.name}={typed(param.default)}  {param.label} ({allowed(param)})"

"""A widget for each kind of parameter, whichever game it comes from."""

from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import Any

import streamlit as st

from oracle.engine import Args, Param
from oracle.engine.params import MAX_TEXT
from oracle.engine.registry import system_class, system_ids
from oracle.tables import load_setting, setting_ids
from oracle.web.markup import plain


def widget_key(param: Param, key: str) -> str:
    """It changes with the choices on offer, so that no widget keeps a value that is no longer one."""
    return f"{key}-{blake2b(repr(param).encode(), digest_size=6).hexdigest()}"


def param_widget(param: Param, key: str, value: Any = None) -> Any:
    """`value` is what it starts at, if that is still allowed."""
    label, key = plain(param.label), widget_key(param, key)
    if param.kind == "text":
        return st.text_input(label, param.default if value is None else value, MAX_TEXT, key)
    if param.kind == "number":
        start = value if isinstance(value, int) and param.low <= value <= param.high else param.default
        return st.number_input(label, param.low, param.high, start, key=key)
    options = list(param.options)
    if param.kind == "one":
        index = options.index(value if value in options else param.default)
        return st.selectbox(label, options, index, param.options.__getitem__, key)
    chosen = [option for option in (param.default if value is None else value) if option in options]
    return st.multiselect(
        label, options, chosen, param.options.__getitem__, key, max_selections=param.most or None, placeholder="None"
    )


def param_widgets(params: Sequence[Param], key: str, values: Mapping[str, Any] | None = None, columns: int = 2) -> Args:
    """Rows of widgets, in reading order. Returns every parameter's value by name."""
    found = {}
    for first in range(0, len(params), columns):
        for column, param in zip(st.columns(columns, vertical_alignment="bottom"), params[first:], strict=False):
            with column:
                found[param.name] = param_widget(param, key, (values or {}).get(param.name))
    return found


def pick_game(key: str, default: str = "") -> str:
    games = system_ids()
    index = games.index(default) if default in games else 0
    return st.selectbox("Game", games, index, lambda game: system_class(game).name, key)


def pick_setting(key: str, default: str = "") -> str:
    settings = setting_ids()
    index = settings.index(default) if default in settings else 0
    return st.selectbox("Setting", settings, index, lambda setting: load_setting(setting).name, key)

"""A widget for each kind of parameter, whichever game it comes from."""

from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import Any

import streamlit as st

from oracle.engine import Args, Param
from oracle.engine.params import MAX_TEXT
from oracle.engine.registry import system_class, system_ids
from oracle.tables import setting_ids
from oracle.web.markup import plain

_NARROW = 26  # letters that fit in half a row
_ROLES = {"npc": "Someone you meet", "companion": "A companion, who acts alone", "hero": "A hero for you to run"}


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
    for row in _rows(params, columns):
        cells = st.columns(1 if _is_wide(row[0]) else columns, vertical_alignment="bottom")
        for cell, param in zip(cells, row, strict=False):
            with cell:
                found[param.name] = param_widget(param, key, (values or {}).get(param.name))
    return found


def _rows(params: Sequence[Param], columns: int) -> list[list[Param]]:
    """Long options get a row to themselves. A name starts a row, so that it stands beside its own settings."""
    rows: list[list[Param]] = []
    for param in params:
        last = rows[-1][-1] if rows and len(rows[-1]) < columns else None
        if last is None or _is_wide(last) or _is_wide(param) or (param.kind == "text" and last.kind != "text"):
            rows.append([])
        rows[-1].append(param)
    return rows


def _is_wide(param: Param) -> bool:
    return param.kind == "some" or (param.kind == "one" and max(map(len, param.options.values())) > _NARROW)


def game_name(key: str) -> str:
    """A campaign may be of a game that is no longer installed."""
    return system_class(key).name if key in system_ids() else key


def setting_name(key: str) -> str:
    """From its folder's name, so that a faulty setting hides no other."""
    return key.replace("-", " ").title()


def pick_game(key: str) -> str:
    return st.selectbox("Game", system_ids(), 0, game_name, f"{key}-game", persist_state="session")


def pick_setting(key: str) -> str:
    return st.selectbox("Setting", setting_ids(), 0, setting_name, f"{key}-setting", persist_state="session")


def pick_role(key: str) -> str:
    """What a newcomer is to the party."""
    return st.radio("As", list(_ROLES), format_func=_ROLES.__getitem__, key=key)

"""Facts about the state: "this path now holds this value". Loading applies them, and never runs a rule."""

from typing import Any

Json = dict[str, Any]
# [path, value] sets a value; [path] removes one.
Change = list[Any]


def changes_between(before: Any, after: Any, path: tuple[str, ...] = ()) -> list[Change]:
    if not isinstance(before, dict) or not isinstance(after, dict):
        return [] if before == after else [[list(path), after]]
    # Rules go through characters in order, so a dict is replaced whole where patching would reorder it.
    patched_order = [key for key in before if key in after] + [key for key in after if key not in before]
    if patched_order != list(after):
        return [[list(path), after]]
    found: list[Change] = [[[*path, key]] for key in before if key not in after]
    for key, value in after.items():
        found += changes_between(before[key], value, (*path, key)) if key in before else [[[*path, key], value]]
    return found


def apply_changes(state: Json, changes: list[Change]) -> Json:
    """`state` is changed in place, unless a change replaces all of it."""
    for path, *value in changes:
        if not path:
            state = value[0]
            continue
        holder = state
        for key in path[:-1]:
            holder = holder[key]
        if value:
            holder[path[-1]] = value[0]
        else:
            del holder[path[-1]]
    return state

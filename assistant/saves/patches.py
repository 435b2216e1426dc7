"""The difference between two states as plain data, so that undo keeps only what a command changed."""

from typing import Any

import msgspec

# An edit is [path, "set", value], [path, "drop", None] or [path, "splice", [start, end, items]].
Patch = list[list[Any]]


def plain(value: object) -> Any:
    """A copy that is the same before and after a trip through JSON."""
    return msgspec.to_builtins(value, str_keys=True)


def between(present: Any, wanted: Any, path: tuple[str | int, ...] = ()) -> Patch:
    """The edits that turn `present` into `wanted`."""
    if present == wanted:
        return []
    if isinstance(present, dict) and isinstance(wanted, dict):
        edits: Patch = [[[*path, key], "drop", None] for key in present if key not in wanted]
        for key, value in wanted.items():
            edits += between(present[key], value, (*path, key)) if key in present else [[[*path, key], "set", value]]
        return edits
    if isinstance(present, list) and isinstance(wanted, list):
        if len(present) == len(wanted):
            pairs = enumerate(zip(present, wanted, strict=True))
            return [edit for index, pair in pairs if pair[0] != pair[1] for edit in between(*pair, (*path, index))]
        shorter = min(len(present), len(wanted))
        head = next((i for i in range(shorter) if present[i] != wanted[i]), shorter)
        tail = next((i for i in range(shorter - head) if present[-1 - i] != wanted[-1 - i]), shorter - head)
        return [[list(path), "splice", [head, len(present) - tail, wanted[head : len(wanted) - tail]]]]
    return [[list(path), "set", wanted]]


def apply(state: dict[str, Any], patch: Patch) -> None:
    for path, action, value in patch:
        owner: Any = state
        for key in path[:-1]:
            owner = owner[key]
        if action == "set":
            owner[path[-1]] = value
        elif action == "drop":
            del owner[path[-1]]
        else:
            owner[path[-1]][value[0] : value[1]] = value[2]

"""TOML as people type it. Valid TOML is read as it stands; only text that is not gets mended."""

import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any

DEEPEST_NESTING = 16
_LARGEST_NUMBER = 10**2000
# Each ends with its line or the text if it is never closed, so that no character is looked at twice.
_STRING_OR_COMMENT = (
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*+'?|#.*"
    r"|[“„”][^“”\n]*+(?P<double>[”“])?"
    r"|‘(?:[^’\n]|’(?=\w))*+(?P<single>’)?"
)
# A key keeps its capitals, since it may be a name: `Harm = 4`, `[tables.Weather]`.
_KEY = r"(?P<key>(?<![\w-])[\w-]++(?=[ \t\u00a0]*+=)|(?<=(?i:tables|meters)\.)[\w-]++)"
_BEFORE_A_VALUE = re.compile(r"[ \t\u00a0]*=")
_LINE_MARK = "\ue000"
_STRAYS = {"\u00a0": " ", "\u200b": "", "\ufeff": "", "\x1a": "", "−": "-", "–": "-"}
_REMEDIES = {
    "Expected '=' after a key": 'write key = value, and put quotes round a key with a space or a plus, such as "10+"',
    "Invalid value": 'put quotes round text, as in game = "committee"',
    "Unclosed array": "put commas between its entries, and a bracket at its end",
    "Cannot declare": "give it once, or for a list such as [[moves]], use double brackets",
}


class BadToml(Exception):
    """Its message follows the file's name."""


def parsed(text: str) -> dict[str, Any]:
    # Deep nesting overflows tomllib's stack, and a long dotted key takes it minutes.
    if _nesting(text) > DEEPEST_NESTING:
        raise BadToml(f"nests more than {DEEPEST_NESTING} deep; flatten it")
    table = None
    with suppress(ValueError):
        table = tomllib.loads(text)
    if table is None or any(map(_has_keys_in_two_cases, _values(table))):
        try:
            table = tomllib.loads(re.sub(f"{_STRING_OR_COMMENT}|[{''.join(_STRAYS)}]|{_KEY}|[A-Z]+", _mended, text))
        except tomllib.TOMLDecodeError as error:
            raise BadToml(f"is not valid TOML: {error}; {_remedy(str(error), text)}") from error
        except ValueError:
            table = None
    if table is None or any(isinstance(one, int) and abs(one) >= _LARGEST_NUMBER for one in _values(table)):
        raise BadToml("has a number that is far too long; shorten it")
    return table


def line_of(text: str, path: Sequence[str | int], plain: Callable[[str], str]) -> int | None:
    """The line that gives the last key of `path`. tomllib keeps no lines, so such keys are renamed to hold theirs."""
    line, counted = 1, 0

    def marked(found: re.Match[str]) -> str:
        nonlocal line, counted
        key = found[0].strip("\"'“”„‘’")
        if found[0][0] == "#" or plain(key) != path[-1] or not _BEFORE_A_VALUE.match(text, found.end()):
            return found[0]
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        return f'"{key}{_LINE_MARK}{line}"'

    def unmarked(key: str) -> str:
        return plain(key.partition(_LINE_MARK)[0])

    with suppress(BadToml, LookupError, StopIteration):
        value: Any = parsed(re.sub(f"{_STRING_OR_COMMENT}|{_KEY}", marked, text))
        for step in path:
            if isinstance(step, int):
                value = value[step] if isinstance(value, list) else value
            else:
                key = next(one for one in (value if isinstance(value, dict) else ()) if unmarked(one) == step)
                value = value[key]
        return int(key.split(_LINE_MARK)[1])
    return None


def _nesting(text: str) -> int:
    bare = re.sub(_STRING_OR_COMMENT, "", text)
    depth = deepest = 0
    for bracket in re.findall(r"[\[\]{}]", bare):
        depth += 1 if bracket in "[{" else -1
        deepest = max(deepest, depth)
    return max(deepest, *(key.count(".") for key in re.split(r"[=,\n]", bare)))


def _values(value: Any) -> Iterator[Any]:
    yield value
    for inner in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _values(inner)


def _has_keys_in_two_cases(value: Any) -> bool:
    """To TOML, [[Players]] and [[players]] are two lists."""
    return isinstance(value, dict) and len({key.lower() for key in value}) < len(value)


def _mended(found: re.Match[str]) -> str:
    """What word processors and habit do outside strings: curly quotes, hard spaces, dashes, `True`."""
    piece = found[0]
    if found["double"] or found["single"]:
        return '"' + piece[1:-1].replace('"', '\\"') + '"'
    return piece if piece[0] in "\"'#“„”‘" or found["key"] else _STRAYS.get(piece, piece.lower())


def _remedy(cause: str, text: str) -> str:
    number = re.search(r"at line (\d+)", cause)
    line = text.rstrip().split("\n")[int(number[1]) - 1 if number else -1 :][:1]
    if line and re.search("[“„”‘’]", line[0]) and re.search("[\"']", line[0]):
        return "that line mixes straight and curly quotes, so make them all straight"
    return next((remedy for start, remedy in _REMEDIES.items() if start in cause), "mend that line")

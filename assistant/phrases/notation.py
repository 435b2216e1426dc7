"""The notation of phrase tables.

    (a|b)  a choice            [a]  optional            <name>  a shared piece
    {list} or {list:slot}  a value from a list, or a number, faces, players, names, text or anything
    {slot=value}  sets a slot, and takes no words

The first choice, with the optional parts in, is the usual wording.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass

MOST_WORDINGS = 5000
DEEPEST_NESTING = 12
LONGEST_TEMPLATE = 2000
_TOKEN = re.compile(r"\s*(\{[^{}]*\}(?:'s)?|<[^<>]*>|[()\[\]|]|[^\s()\[\]|{}<>]+|\S)")
_SLOT = re.compile(r"\{(\w+)(?::(\w+)|=([\w+-]+))?\}('s)?")


class NotationError(ValueError):
    pass


@dataclass(frozen=True)
class Slot:
    source: str
    name: str
    possessive: bool = False


@dataclass(frozen=True)
class Fixed:
    name: str
    value: str | int | bool


Part = str | Slot | Fixed
Wording = tuple[Part, ...]


def expand(template: str, pieces: Mapping[str, str], depth: int = 0) -> list[Wording]:
    """Every wording that a template stands for."""
    if len(template) > LONGEST_TEMPLATE:
        raise NotationError(f"a phrase is longer than {LONGEST_TEMPLATE} characters")
    tokens = _TOKEN.findall(template)[::-1]
    wordings = _choices(tokens, pieces, depth)
    if tokens:
        raise NotationError(f"{tokens[-1]!r} closes nothing in {template!r}")
    return list(dict.fromkeys(wordings))


def _choices(tokens: list[str], pieces: Mapping[str, str], depth: int) -> list[Wording]:
    if depth > DEEPEST_NESTING:
        raise NotationError(f"a phrase nests more than {DEEPEST_NESTING} deep")
    finished: list[Wording] = []
    growing: list[Wording] = [()]
    while tokens and tokens[-1] not in (")", "]"):
        token = tokens.pop()
        if token == "|":
            finished, growing = finished + growing, [()]
            continue
        endings = _item(token, tokens, pieces, depth)
        if len(finished) + len(growing) * len(endings) > MOST_WORDINGS:
            raise NotationError(f"a phrase has more than {MOST_WORDINGS} wordings")
        growing = [start + ending for start in growing for ending in endings]
    return finished + growing


def _item(token: str, tokens: list[str], pieces: Mapping[str, str], depth: int) -> list[Wording]:
    if token in ("(", "["):
        inside = _choices(tokens, pieces, depth + 1)
        if not tokens or tokens.pop() != {"(": ")", "[": "]"}[token]:
            raise NotationError(f"{token!r} is never closed")
        return inside if token == "(" else [*inside, ()]
    if token[0] == "<" and token[1:-1] in pieces:
        return expand(pieces[token[1:-1]], pieces, depth + 1)
    if slot := _SLOT.fullmatch(token):
        source, name, value, possessive = slot.groups()
        return [(Fixed(source, _value(value)) if value else Slot(source, name or source, bool(possessive)),)]
    if token[0] in "{}<>":
        raise NotationError(f"{token!r} is neither a slot nor a known piece")
    return [(token.lower(),)]


def _value(text: str) -> str | int | bool:
    if text in ("true", "false"):
        return text == "true"
    return int(text) if re.fullmatch(r"-?[0-9]{1,9}", text) else text

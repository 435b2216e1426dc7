"""The notation of phrase tables, read into a tree.

    (a|b)  a choice            [a]  optional            <name>  a shared piece
    {list} or {list:slot}  a value from a list, or a number, faces, players, names, text or anything
    {slot=value}  sets a slot, and takes no words

The first choice, with the optional parts in, is the usual wording.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

DEEPEST_NESTING = 12
LONGEST_TEMPLATE = 2000
_TOKEN = re.compile(r"\s*(\{[^{}]*\}(?:'s)?|<[^<>]*>|[()\[\]|]|[^\s()\[\]|{}<>]+|\S)")
_SLOT = re.compile(r"\{(\w+)(?::(\w+)|=([\w+-]+))?\}('s)?")


class NotationError(ValueError):
    pass


@dataclass(frozen=True, slots=True)
class Slot:
    source: str
    name: str
    possessive: bool = False


@dataclass(frozen=True, slots=True)
class Fixed:
    name: str
    value: str | int | bool


@dataclass(frozen=True, slots=True)
class Series:
    parts: tuple["Tree", ...]


@dataclass(frozen=True, slots=True)
class Choice:
    options: tuple["Tree", ...]


Leaf = str | Slot | Fixed
Tree = Leaf | Series | Choice
NOTHING = Series(())


class Notation:
    """Reads templates that share a set of pieces."""

    def __init__(self, pieces: Mapping[str, str]) -> None:
        self._pieces = pieces
        self._piece_trees: dict[str, Tree] = {}

    def parse(self, template: str, depth: int = 0) -> Tree:
        if len(template) > LONGEST_TEMPLATE:
            raise NotationError(f"a phrase is longer than {LONGEST_TEMPLATE} characters")
        tokens = _TOKEN.findall(template)[::-1]
        tree = self._choice(tokens, depth)
        if tokens:
            raise NotationError(f"{tokens[-1]!r} closes nothing in {template!r}")
        return tree

    def _choice(self, tokens: list[str], depth: int) -> Tree:
        if depth > DEEPEST_NESTING:
            raise NotationError(f"a phrase nests more than {DEEPEST_NESTING} deep")
        options: list[list[Tree]] = [[]]
        while tokens and tokens[-1] not in (")", "]"):
            token = tokens.pop()
            if token == "|":
                options.append([])
            else:
                options[-1].append(self._item(token, tokens, depth))
        trees = tuple(parts[0] if len(parts) == 1 else Series(tuple(parts)) for parts in options)
        return trees[0] if len(trees) == 1 else Choice(trees)

    def _item(self, token: str, tokens: list[str], depth: int) -> Tree:
        if token[0] not in "([{}<>":
            return token.lower()
        if token in ("(", "["):
            inside = self._choice(tokens, depth + 1)
            if not tokens or tokens.pop() != {"(": ")", "[": "]"}[token]:
                raise NotationError(f"{token!r} is never closed")
            return inside if token == "(" else Choice((inside, NOTHING))
        if token[0] == "<" and (name := token[1:-1]) in self._pieces:
            if name not in self._piece_trees:
                self._piece_trees[name] = self.parse(self._pieces[name], depth + 1)
            return self._piece_trees[name]
        if slot := _SLOT.fullmatch(token):
            source, name, value, possessive = slot.groups()
            return Fixed(source, _value(value)) if value else Slot(source, name or source, bool(possessive))
        raise NotationError(f"{token!r} is neither a slot nor a known piece")


def _value(text: str) -> str | int | bool:
    if text in ("true", "false"):
        return text == "true"
    return int(text) if re.fullmatch(r"-?[0-9]{1,9}", text) else text


def leaves(tree: Tree) -> Iterator[Leaf]:
    if isinstance(tree, Series | Choice):
        for branch in tree.parts if isinstance(tree, Series) else tree.options:
            yield from leaves(branch)
    else:
        yield tree


MOST_WORDINGS = 5000
Wording = tuple[Leaf, ...]


def expand(tree: Tree) -> list[Wording]:
    """Every wording that a small tree stands for, such as a list's few names for a value."""
    if isinstance(tree, Choice):
        wordings = [wording for option in tree.options for wording in expand(option)]
    elif isinstance(tree, Series):
        wordings = [()]
        for endings in map(expand, tree.parts):
            if len(wordings) * len(endings) > MOST_WORDINGS:
                raise NotationError(f"a phrase has more than {MOST_WORDINGS} wordings")
            wordings = [start + ending for start in wordings for ending in endings]
    else:
        return [(tree,)]
    return list(dict.fromkeys(wordings))

"""A first table file, with comments, in any style of dice. Its words are a game's starter.toml."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec
from jinja2 import Environment, StrictUndefined

from state_machine.formulas.styles import STYLES


class Style(msgspec.Struct, forbid_unknown_fields=True):
    label: str
    # What a good, a fair and a poor ability would be.
    numbers: tuple[int, int, int]
    # What the results' up_to is compared with.
    compared: str
    # For the examples, if the dice need one.
    difficulty: str = ""


class Starter(msgspec.Struct, forbid_unknown_fields=True):
    styles: dict[str, Style]
    template: str

    @property
    def labels(self) -> dict[str, str]:
        return {name: self.styles[name].label for name in STYLES}

    def text(self, style: str) -> str:
        environment = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
        return environment.from_string(self.template).render(rule=STYLES[style], style=self.styles[style])


@cache
def starter_in(folder: Path) -> Starter:
    return msgspec.convert(tomllib.loads((folder / "starter.toml").read_text(encoding="utf-8")), Starter)

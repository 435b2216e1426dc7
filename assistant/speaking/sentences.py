"""A game's sentences, read from TOML and filled in as they would be said."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined, Template

from assistant.language.numbers import in_words

# Users' text can't hold this character, so it can't break a list apart.
_ITEM_BREAK = "\x1e"


def spoken(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, int):
        return in_words(value)
    if isinstance(value, list | tuple):
        return _joined(value, "and")
    return "" if value is None else str(value)


def _joined(values: Iterable[Any], word: str) -> str:
    *first, last = [spoken(value) for value in values] or [""]
    return f"{', '.join(first)} {word} {last}" if first else last


def _count(number: int, singular: str, plural: str = "") -> str:
    return f"{in_words(number) if number else 'no'} {singular if number == 1 else plural or singular + 's'}"


def duration(seconds: int) -> str:
    minutes, rest = divmod(seconds, 60)
    parts = [_count(minutes, "minute")] if minutes else []
    return " ".join([*parts, _count(rest, "second")] if rest or not minutes else parts)


_ENVIRONMENT = Environment(undefined=StrictUndefined, finalize=spoken, autoescape=False)
_ENVIRONMENT.filters |= {
    "words": spoken,
    "either": lambda values: _joined(values, "or"),
    "commas": lambda values: ", ".join(map(spoken, values)),
    "count": _count,
    "duration": duration,
    "signed": lambda number: f"plus {in_words(number)}" if number > 0 else in_words(number),
    "article": lambda number: f"{'an' if in_words(number)[0] == 'e' else 'a'} {in_words(number)}",
    "spaced": lambda name: name.replace("_", " ").replace("xp", "XP"),
    "quoted": lambda text: f"“{text}”" if text[-1] in ".?!…" else f"“{text}.”",
    "tuple": tuple,
}


class Sentences:
    def __init__(self, *files: Path) -> None:
        self.tables: dict[str, dict[str, str]] = {
            name: {} for name in ("macros", "sentences", "hints", "terse", "tones", "not_now")
        }
        for file in files:
            for section, table in tomllib.loads(file.read_text(encoding="utf-8")).items():
                self.tables[section] |= table
        macros = _ENVIRONMENT.from_string(self.tables["macros"].get("source", "")).module
        self._macros = {name: macro for name, macro in vars(macros).items() if not name.startswith("_")}
        self._compiled: dict[str, Template] = {}

    def items(self, name: str, facts: Mapping[str, Any], level: str, wake_word: str) -> list[str]:
        """The sentence in pieces: one, unless it is a list; none, if it is silent."""
        tables = self.tables
        source = tables["terse"].get(name) if level == "terse" else None
        source = tables["sentences"][name] if source is None else source
        if level == "guide":
            source += " " + tables["hints"].get(name, "")
        return self.fill(source, facts, level, wake_word)

    def fill(self, source: str, facts: Mapping[str, Any], level: str, wake_word: str) -> list[str]:
        if source not in self._compiled:
            self._compiled[source] = _ENVIRONMENT.from_string(source.replace("¶", _ITEM_BREAK), self._macros)
        manner = {"wake": wake_word.title(), "guide": level == "guide", "terse": level == "terse"}
        text = self._compiled[source].render({**manner, **facts})
        return [_polished(item) for item in text.split(_ITEM_BREAK) if item.strip()]


def _polished(text: str) -> str:
    text = re.sub(r"([.?!])\.", r"\1", " ".join(text.split()))
    return re.sub(r"(?:^|[.?!] )[a-z]", lambda start: start[0].upper(), text)

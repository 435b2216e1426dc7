"""A game's sentences, read from TOML and filled in as they would be said."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined, Template

from assistant.language.text.numbers import NUMBER_WORDS, in_words

# Users' text can't hold this character, so it can't break a list apart.
_ITEM_BREAK = "\x1e"
_NUMBER = f"(?:{'|'.join(sorted(NUMBER_WORDS))})"
_TWO_NUMBERS = re.compile(rf"\b({_NUMBER}\.) ({_NUMBER})\b", re.IGNORECASE)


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


@dataclass(frozen=True)
class Manner:
    """How a sentence is to be said."""

    level: str = "normal"
    wake_word: str = ""
    with_hint: bool = False
    # Picks one of a sentence's turns of phrase. The plain one is 0.
    turn: int = 0
    # The name in the story, by the player's.
    cast: Mapping[str, str] = field(default_factory=dict)

    def role(self, players: str | list[str]) -> str:
        return spoken([self.cast.get(one, one) for one in ([players] if isinstance(players, str) else players)])


class Sentences:
    def __init__(self, *files: Path) -> None:
        self.tables: dict[str, dict[str, str]] = {
            name: {} for name in ("sentences", "hints", "terse", "tones", "not_now", "covers", "questions")
        }
        self.turns: dict[str, list[str]] = {}
        source = ""
        for file in files:
            sections = tomllib.loads(file.read_text(encoding="utf-8"))
            source += sections.pop("macros", {}).get("source", "")
            self.turns |= sections.pop("turns", {})
            for section, table in sections.items():
                self.tables[section] |= table
        macros = _ENVIRONMENT.from_string(source.replace("¶", _ITEM_BREAK)).module
        self._macros = {name: macro for name, macro in vars(macros).items() if not name.startswith("_")}
        self._compiled: dict[str, Template] = {}

    def items(self, name: str, facts: Mapping[str, Any], manner: Manner) -> list[str]:
        """The sentence in pieces: one, unless it is a list; none, if it is silent."""
        turns = [self.tables["sentences"][name], *self.turns.get(name, ())]
        source = (
            self.tables["terse"].get(name, turns[0]) if manner.level == "terse" else turns[manner.turn % len(turns)]
        )
        hint = self.tables["hints"].get(name, "") if manner.with_hint else ""
        return self.fill(f"{source} {hint}", facts, manner)

    def fill(self, source: str, facts: Mapping[str, Any], manner: Manner) -> list[str]:
        if source not in self._compiled:
            self._compiled[source] = _ENVIRONMENT.from_string(source.replace("¶", _ITEM_BREAK), self._macros)
        levels = {"guide": manner.level == "guide", "terse": manner.level == "terse"}
        text = self._compiled[source].render({"wake": manner.wake_word.title(), "role": manner.role, **levels, **facts})
        return [_polished(item) for item in text.split(_ITEM_BREAK) if item.strip()]


def joined(items: Iterable[str]) -> str:
    """Pieces as one reply. Numbers with only a full stop between them are heard as one: "Six. Forty-two" as 642."""
    return _TWO_NUMBERS.sub(lambda found: f"{found[1]} And {found[2].lower()}", " ".join(filter(None, items)))


def _polished(text: str) -> str:
    text = re.sub(r"([.?!])\.", r"\1", " ".join(text.split()))
    return re.sub(r"(?:^|[.?!] )[a-z]", lambda start: start[0].upper(), text)

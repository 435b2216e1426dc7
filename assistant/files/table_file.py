"""Reading a table file's fields, forgiving in form and exact about what is wrong."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, NoReturn

from rapidfuzz import process
from rapidfuzz.distance import OSA

from assistant.errors import Problem
from assistant.files.text import read_text
from assistant.files.toml_text import BadToml, line_of, parsed
from assistant.language.text.numbers import read_number
from assistant.language.text.words import plain_words, printable
from state_machine.settings import Allowed

LARGEST_FILE = 256 * 1024
LONGEST_TEXT = 2000
LONGEST_LIST = 300
# Typed as one text, these are split. In any other list, a comma may well be part of an entry.
_LISTS_OF_NAMES = {"players": r"[,;&]|\band\b", **dict.fromkeys(("route", "abilities", "sounds_like"), "[,;]")}
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def load(path: Path) -> "Fields":
    return from_text(read_text(path, "table file", LARGEST_FILE), f"table file {path}")


def from_text(text: str, name: str) -> "Fields":
    if len(text) > LARGEST_FILE:
        raise Problem(f"The {name} is larger than the limit of {LARGEST_FILE // 1024} KB; shorten it.")
    try:
        return Fields(parsed(text), f"the {name}", text=text)
    except BadToml as error:
        raise Problem(f"The {name} {error}.") from error


def plain_key(text: str) -> str:
    return re.sub(r"[\s_–—-]+", "_", text.strip().casefold())


def suggestion(word: str, known: Iterable[str]) -> str:
    best = process.extractOne(word, list(known), scorer=OSA.normalized_similarity, score_cutoff=0.55)
    return f'; did you mean "{best[0]}"?' if best else ""


class Fields:
    """One table of the file. Call `only` with its keys first, so that a misspelt key is the error given."""

    def __init__(
        self,
        table: Mapping[str, Any],
        place: str,
        outer_keys: Iterable[str] = (),
        text: str = "",
        path: tuple[str | int, ...] = (),
    ) -> None:
        """`text` is the whole file, and `path` leads to this table in it."""
        self._text, self._path = text, path
        self.place, self._outer_keys, self._keys = place, outer_keys, tuple[str, ...]()
        self._written = list(table)
        self._values = {plain_key(key): value for key, value in table.items()}
        if len(self._values) < len(table):
            self.fail("one key is given twice in different spellings; remove one")

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def fail(self, cause: str, key: str = "") -> NoReturn:
        """It names the line of `key`, or of the key that holds this table."""
        paths = ((*self._path, plain_key(key))[:end] for end in range(len(self._path) + 1, 0, -1))
        lines = (line_of(self._text, path, plain_key) for path in paths if key and isinstance(path[-1], str))
        where = next((f"On line {one} of" for one in lines if one), "In")
        raise Problem(f"{where} {self.place}, {cause}{'' if cause[-1] in '.?' else '.'}")

    def only(self, *keys: str) -> None:
        self._keys = keys
        for written, key in zip(self._written, self._values, strict=True):
            if key not in map(plain_key, keys):
                hint = suggestion(key, keys) or f"; the keys here are {', '.join(keys)}"
                # In TOML, every line below a heading belongs to it.
                hint = " here; move that line above the first heading in brackets" if key in self._outer_keys else hint
                shown = self.as_text(written[:40], "a key")
                self.fail(f'the key "{shown}" is unknown{hint}', key)

    def entries(self) -> list[tuple[str, str]]:
        """For a table whose keys are the user's own: each as it is written, and as the other methods take it."""
        return [(self.as_text(name, "a key"), plain_key(name)) for name in self._written]

    def raw(self, key: str) -> Any:
        return self._values.get(key)

    def text(self, key: str, default: str = "") -> str:
        return self.as_text(self._values[key], key) if key in self else default

    def as_text(self, value: Any, key: str) -> str:
        if isinstance(value, bool) or not isinstance(value, str | int):
            self.fail(f"{key} must be text in quotes", key)
        text = unicodedata.normalize("NFC", str(value)).replace("’", "'").replace("‘", "'")
        if len(text) > LONGEST_TEXT:
            self.fail(f"{key} is longer than {LONGEST_TEXT} characters; shorten it", key)
        return " ".join(printable(text).split())

    def number(self, key: str, default: int, allowed: range) -> int:
        return self.as_number(self._values[key], key, allowed) if key in self else default

    def as_number(self, value: Any, key: str, allowed: range) -> int:
        if isinstance(value, str):
            value = _number_in(value)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if type(value) is not int or value not in allowed:
            self.fail(f"{key} must be a whole number from {allowed[0]} to {allowed[-1]}", key)
        return value

    def flag(self, key: str, default: bool) -> bool:
        value = _FLAGS.get(str(self._values.get(key, default)).strip().lower())
        if value is None:
            self.fail(f"{key} must be true or false", key)
        return value

    def choice(self, key: str, default: str, choices: Iterable[str]) -> str:
        known = {plain_key(choice).replace("'", ""): choice for choice in choices}
        given = plain_key(self.text(key, default)).replace("'", "")
        given = given if given in known else given.removeprefix("the_")
        if given not in known:
            self.fail(f"{key} must be {' or '.join(known.values())}{suggestion(given, known.values())}", key)
        return known[given]

    def setting(self, key: str, default: Any, allowed: Allowed) -> Any:
        if isinstance(allowed, range):
            return self.number(key, default, allowed)
        if isinstance(default, bool):
            return self.flag(key, default)
        return self.choice(key, default, map(str, allowed))

    def items(self, key: str, most: int = LONGEST_LIST) -> list[Any]:
        value = self._values.get(key, [])
        if key == "players" and isinstance(value, list) and len(value) == 1:
            value = value[0]
        if key in _LISTS_OF_NAMES and isinstance(value, str):
            value = [name for name in re.split(_LISTS_OF_NAMES[key], value) if name.strip()]
        items = value if isinstance(value, list) else [value]
        if len(items) > most:
            self.fail(f"{key} has {len(items)} entries, and the most is {most}", key)
        return items

    def texts(self, key: str, most: int = LONGEST_LIST) -> list[str]:
        return [self.as_text(value, key) for value in self.items(key, most)]

    def table(self, key: str, short_key: str = "") -> "Fields":
        """If there is a `short_key`, a plain string stands for a table with only that."""
        value = self._values.get(key, {})
        value = {short_key: value} if short_key and isinstance(value, str) else value
        if not isinstance(value, dict):
            self.fail(f"{key} must be a table of keys and values, such as {key} = {{ name = 3 }}", key)
        return Fields(value, f"{self.place}, under {key}", self._keys, self._text, (*self._path, key))

    def tables(self, key: str, each: str, short_key: str) -> list["Fields"]:
        """A list of tables. A plain string stands for one with only `short_key`."""
        tables = []
        for number, value in enumerate(self.items(key), 1):
            table = value if isinstance(value, dict) else {short_key: value}
            name = table.get("name", table.get("Name"))
            label = f" ({' '.join(name.split())[:40]})" if isinstance(name, str) and name.strip() else ""
            place, path = f"{self.place}, {each} {number}{label}", (*self._path, key, number - 1)
            tables.append(Fields(table, place, self._keys, self._text, path))
        return tables


def _number_in(text: str) -> int | float | None:
    text = text.strip().replace("−", "-").replace("–", "-")
    if re.fullmatch(r"[+-]?[0-9]{1,9}([.,]0*)?", text):
        return float(text.replace(",", "."))
    words = plain_words(text) if text.replace("-", "").replace(" ", "").isalpha() else ()
    found = read_number(words, 0)
    return found[0] if found and found[1] == len(words) else None

"""The tables to roll on in a table file, in and out."""

import re
from typing import Any

from assistant.files.table_file import Fields
from assistant.language.text.words import plain_words
from state_machine.custom.state import Row, Story
from state_machine.dice import MOST_SIDES
from state_machine.roster import LONGEST_NAME, name_key

MOST_TABLES = 60
_RANGE = re.compile(r"([0-9]{1,9})(?:\s*(?:[-–—]|to|\.\.)\s*([0-9]{1,9}))?")


def read(fields: Fields, game: Story) -> None:
    tables = fields.table("tables")
    if len(tables.entries()) > MOST_TABLES:
        tables.fail(f"there are more than {MOST_TABLES}; remove some", tables.entries()[-1][1])
    for name, key in tables.entries():
        if not plain_words(name) or len(name) > LONGEST_NAME:
            tables.fail(f'a table needs a name of 1 to {LONGEST_NAME} letters, such as Weather = ["Fog", "Rain"]', key)
        if twin := next((one for one in game.tables if _as_spoken(one) == _as_spoken(name)), ""):
            tables.fail(f"{name} and {twin} would be called for in the same words; rename one", key)
        game.tables[name] = _rows(tables, name, key)


def _as_spoken(name: str) -> str:
    return name_key(re.sub(r"(?i)^the | table$", "", name))


def _rows(tables: Fields, name: str, key: str) -> list[Row]:
    if isinstance(tables.raw(key), dict):
        rows = _ranges(tables.table(key))
    elif isinstance(tables.raw(key), list):
        rows = [Row(face, face, text) for face, text in enumerate(tables.texts(key, MOST_SIDES), 1)]
    else:
        tables.fail(
            f'{name} must be a list, such as ["Fog", "Rain"], or ranges, such as {{ "1-5" = "Fog", "6" = "Rain" }}', key
        )
    if len(rows) < 2:
        tables.fail(f"{name} has {'only one row' if rows else 'no rows'}; give it at least two", key)
    for row in rows:
        if not row.text:
            tables.fail(f"row {faces_of(row)} of {name} is empty; give it some words", key)
    return rows


def _ranges(table: Fields) -> list[Row]:
    keyed, due = [(_row(table, written, key), key) for written, key in table.entries()], 1
    keyed.sort(key=lambda one: one[0].first)
    for row, key in keyed:
        if row.first > due:
            missing = faces_of(Row(due, row.first - 1, ""))
            table.fail(f"there is a gap: no row has {missing}; a table takes one die, so begin at 1 and skip none", key)
        if row.first < due:
            table.fail(f"the ranges overlap: two rows have {row.first}; give each number to one", key)
        due = row.last + 1
    return [row for row, _ in keyed]


def _row(table: Fields, written: str, key: str) -> Row:
    if not (found := _RANGE.fullmatch(written)):
        table.fail(f'"{written[:40]}" is not a number or a range, such as "6" or "1-3"', key)
    # Percentile dice show a hundred as 00.
    first, last = (100 if one == "00" else int(one) for one in (found[1], found[2] or found[1]))
    if first > last:
        table.fail(f'the range "{written}" runs backwards; put its lower number first', key)
    if first < 1 or last > MOST_SIDES:
        table.fail(f'"{written}" is not on any die; use numbers from 1 to {MOST_SIDES}', key)
    return Row(first, last, table.text(key))


def faces_of(row: Row) -> str:
    return str(row.first) if row.first == row.last else f"{row.first}-{row.last}"


def written(game: Story) -> dict[str, Any]:
    return {
        name: [row.text for row in rows] if rows[-1].last == len(rows) else {faces_of(row): row.text for row in rows}
        for name, rows in game.tables.items()
    }

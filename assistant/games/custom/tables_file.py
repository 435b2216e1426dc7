"""The tables to roll on in a table file, in and out."""

import re
from dataclasses import replace
from typing import Any

from msgspec import structs

from assistant.files.table_file import Fields, suggestion
from assistant.games.move_games.dice_file import NUMBERS, bounds, read_formula
from assistant.language.text.words import plain_words
from state_machine.custom.state import Row, Story
from state_machine.dice import MOST_SIDES
from state_machine.formulas.formula import Formula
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
        if dice := _dice(tables, key):
            game.table_dice[name] = dice
        game.tables[name] = _rows(tables, name, key, dice)


def _as_spoken(name: str) -> str:
    return name_key(re.sub(r"(?i)^the | table$", "", name))


def _dice(tables: Fields, key: str) -> Formula | None:
    if not isinstance(tables.raw(key), dict):
        return None
    table = tables.table(key)
    if "roll" not in table:
        if "rows" in table:
            table.fail('rows need their dice; add a line such as roll = "2d6"', "rows")
        return None
    if "{" in table.text("roll"):
        table.fail('a table is rolled with no sheet, so roll can have no name in braces; write it like "2d6"', "roll")
    return read_formula(table, "roll", ())


def _totals(dice: Formula) -> range:
    """Those that need a row. The last row takes whatever an explosion adds."""
    lowest, highest = bounds(replace(dice, groups=[structs.replace(one, explodes=False) for one in dice.groups]))
    return range(int(lowest), int(highest) + 1)


def _rows(tables: Fields, name: str, key: str, dice: Formula | None) -> list[Row]:
    if dice:
        rows = _rolled_rows(tables.table(key), dice)
    elif isinstance(tables.raw(key), dict):
        rows = _ranges(tables.table(key), None)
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


def _rolled_rows(table: Fields, dice: Formula) -> list[Row]:
    totals = _totals(dice)
    if "rows" in table:
        table.only("roll", "rows")
        is_plain = not any(isinstance(one, dict) for one in table.items("rows", MOST_SIDES))
        rows = _one_for_each(table, dice) if is_plain else _rows_up_to(table, dice)
    else:
        rows = _ranges(table, dice)
    if rows:
        # It takes all that is lower in any case, and so is written out and read back the same.
        rows[0].first = min(totals[0], rows[0].last)
    return rows


def _one_for_each(table: Fields, dice: Formula) -> list[Row]:
    texts, totals = table.texts("rows"), _totals(dice)
    if len(texts) != len(totals):
        remedy = 'give one for each, or write them like { up_to = 6, text = "Fog" }'
        table.fail(f"there are {len(texts)} rows for {len(totals)} totals, as {_span(dice)}; {remedy}", "rows")
    return [Row(total, total, text) for total, text in zip(totals, texts, strict=True)]


def _rows_up_to(table: Fields, dice: Formula) -> list[Row]:
    entries, totals, rows = table.tables("rows", "row", "text"), _totals(dice), list[Row]()
    for entry in entries:
        entry.only("up_to", "text")
        if "up_to" not in entry and entry is not entries[-1]:
            entry.fail("up_to is needed; only the last row can leave it out", "text")
        first = rows[-1].last + 1 if rows else totals[0]
        last = entry.number("up_to", max(first, totals[-1]), NUMBERS)
        if rows and last < first:
            entry.fail(f"this row can never come up, since the one before goes up to {first - 1}; go upwards", "up_to")
        if not entry.text("text"):
            entry.fail('its words are needed, such as text = "Fog"', "up_to")
        rows.append(Row(first, last, entry.text("text")))
    if rows[-1].last < totals[-1]:
        cause = f"nothing above {rows[-1].last} has a row, and {_span(dice)}"
        entries[-1].fail(f"there is a gap: {cause}; leave out the last up_to", "up_to")
    return rows


def _span(dice: Formula) -> str:
    return f"{dice.text} gives {_totals(dice)[0]} to {_totals(dice)[-1]}"


def _ranges(table: Fields, dice: Formula | None) -> list[Row]:
    written = [one for one in table.entries() if one[1] != "roll"]
    keyed = sorted(((_row(table, *one, dice), one[1]) for one in written), key=lambda one: one[0].first)
    due = min([_totals(dice)[0], *(row.first for row, _ in keyed)]) if dice else 1
    remedy = (
        _span(dice) if dice else 'begin at 1 and skip none, or for more dice than one, add a key such as roll = "2d6"'
    )
    for row, key in keyed:
        if row.first > due:
            table.fail(f"there is a gap: no row has {faces_of(Row(due, row.first - 1, ''))}; {remedy}", key)
        if row.first < due:
            table.fail(f"the ranges overlap: two rows have {row.first}; give each number to one", key)
        due = row.last + 1
    if dice and keyed and due <= (highest := _totals(dice)[-1]):
        table.fail(f"there is a gap: no row has {faces_of(Row(due, highest, ''))}; {remedy}", keyed[-1][1])
    return [row for row, _ in keyed]


def _row(table: Fields, written: str, key: str, dice: Formula | None) -> Row:
    if not (found := _RANGE.fullmatch(written)):
        hint = suggestion(key, ("roll", "rows")) or (
            '; the key for its dice is "roll"' if key in ("dice", "die") else ""
        )
        table.fail(f'"{written[:40]}" is not a number or a range, such as "6" or "1-3"{hint}', key)
    # Percentile dice show a hundred as 00.
    first, last = (100 if one == "00" else int(one) for one in (found[1], found[2] or found[1]))
    if first > last:
        table.fail(f'the range "{written}" runs backwards; put its lower number first', key)
    lowest, highest = (0, NUMBERS[-1]) if dice else (1, MOST_SIDES)
    if first < lowest or last > highest:
        table.fail(f'"{written}" is not on any die; use numbers from {lowest} to {highest}', key)
    return Row(first, last, table.text(key))


def faces_of(row: Row) -> str:
    return str(row.first) if row.first == row.last else f"{row.first}-{row.last}"


def written(game: Story) -> dict[str, Any]:
    return {name: _written(rows, game.table_dice.get(name)) for name, rows in game.tables.items()}


def _written(rows: list[Row], dice: Formula | None) -> list[str] | dict[str, Any]:
    if dice:
        return {"roll": dice.text, "rows": [{"up_to": row.last, "text": row.text} for row in rows]}
    return [row.text for row in rows] if rows[-1].last == len(rows) else {faces_of(row): row.text for row in rows}

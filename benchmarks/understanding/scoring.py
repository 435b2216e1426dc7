"""Typing a line in someone's own words, and comparing what follows with what the manual's phrase brings."""

import csv
import re
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from assistant.cli.opening import game_of_table
from assistant.conversation.beginning import begin
from assistant.conversation.clerk import Clerk
from assistant.conversation.narration import Record
from assistant.conversation.typed import play_lines
from assistant.files import table_file
from assistant.files.preferences import Preferences
from assistant.saves.ledger import Ledger
from assistant.saves.save_file import SaveFile
from assistant.speaking.voice import Voice

OUTCOMES = ("right", "asked", "missed", "silent", "wrong", "broken")
STORY = ("-",)


@dataclass(frozen=True)
class Row:
    kind: str
    table: Path
    before: tuple[str, ...]
    line: tuple[str, ...]
    means: tuple[str, ...]

    def plain(self) -> "Row":
        """As a recogniser gives it that knows no capitals or punctuation."""
        return replace(self, line=tuple(re.sub(r"[,.?!:;…—](?!\d)", " ", one).lower() for one in self.line))


@dataclass(frozen=True)
class Result:
    commands: list[tuple[str, dict[str, Any]]]
    reply: str
    is_refused: bool
    # The state, with the count of changes that led to it.
    state: tuple[dict[str, Any], bool]


def read_rows(file: Path) -> list[Row]:
    rows = csv.DictReader(file.read_text(encoding="utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
    return [
        Row(row["kind"], file.parent / row["table"], *(_utterances(row[key]) for key in ("before", "line", "means")))
        for row in rows
    ]


def _utterances(cell: str) -> tuple[str, ...]:
    return tuple(one for one in cell.split(" | ") if one)


def sit_down(table: Path, lines: tuple[str, ...]) -> tuple[Clerk, list[Record]]:
    fields = table_file.load(table)
    game = game_of_table(fields, None)
    state = game.read_table(fields)
    state.dice.seed = 1
    clerk = Clerk(Ledger(game, SaveFile(None), state), Preferences(), Voice())
    records: list[Record] = []
    clerk.narration.listeners.append(records.append)
    begin(clerk.conversation, clerk.ledger)
    play_lines(clerk, lines)
    return clerk, records


def _result(row: Row, lines: tuple[str, ...], seconds: list[float] | None = None) -> Result:
    clerk, records = sit_down(row.table, row.before)
    start, position = len(records), clerk.ledger.save.position
    for line in lines:
        began = time.perf_counter()
        play_lines(clerk, [line])
        if seconds is not None:
            seconds.append(time.perf_counter() - began)
    new = records[start:]
    return Result(
        [(one["intent"], one["slots"]) for one in new if one["type"] == "heard"],
        " ".join(one["text"] for one in new if one["type"] == "said"),
        any(one["type"] == "refused" for one in new),
        (clerk.public_state(), clerk.ledger.save.position != position),
    )


def _is_alike(got: Result, wanted: Result) -> bool:
    ours, theirs = ({k: str(v).lower() for _, slots in one.commands for k, v in slots.items()} for one in (got, wanted))
    # "Which ability?" is the same reply whichever move was understood.
    hides_a_slip = "?" in wanted.reply and any(ours[name] != theirs[name] for name in ours.keys() & theirs.keys())
    same_commands = [one for one, _ in got.commands] == [one for one, _ in wanted.commands] and _plain(got) == _plain(
        wanted
    )
    same_reply = bool(got.commands) and got.reply == wanted.reply and not hides_a_slip
    return got.state[0] == wanted.state[0] and (same_commands or same_reply)


def _plain(result: Result) -> str:
    return str([sorted(slots.items()) for _, slots in result.commands]).lower()


def judge(row: Row, seconds: list[float]) -> tuple[str, Result]:
    """The outcome, and what the line brought. The time that each utterance took is added to `seconds`."""
    got = _result(row, row.line, seconds)
    if any(one["type"] == "refused" for one in sit_down(row.table, row.before)[1]):
        return "broken", got
    has_changed = got.state != _result(row, ()).state
    if row.means == STORY:
        return "wrong" if has_changed or got.commands or got.is_refused else "asked" if got.reply else "right", got
    wanted = _result(row, row.means)
    if wanted.is_refused or not wanted.commands:
        return "broken", wanted
    if _is_alike(got, wanted):
        return "right", got
    if has_changed:
        return "wrong", got
    if "?" in got.reply and not got.commands:
        agreed = replace(row, before=row.before + row.line)
        if _is_alike(_result(agreed, ("Narrator, yes",)), wanted):
            return "asked", got
    return "missed" if got.reply else "silent", got

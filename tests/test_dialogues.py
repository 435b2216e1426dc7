"""Whole stretches of play, as text files in dialogues/GAME/.

== title            begins a test. One whose title starts with _ is a piece for others to use
+ _title            plays that piece
table {json}        replaces keys of the sample table; `table none` starts with no table
words               must be heard, and not refused
words => reply      the same, and the reply has this in it; several are parted by ` & `, and ~ means "not"
words =>> reply     the same, once "more" has been said until the reply is whole
words !! reason     must be refused for this reason, and change nothing
words --            must be story: no reaction at all
= {json}            the public state holds this
@restart            closes the save and opens it again
"""

import json
import re
from pathlib import Path

import pytest

from assistant.hearing.finding import phrase_finder
from assistant.language.grammar.arming import Arming
from assistant.language.text.numbers import NUMBER_WORDS
from assistant.speaking.sentences import Manner
from state_machine.rules import copy_of
from tests.support.table import Table, holds, of_type, sample_table

FOLDER = Path(__file__).with_name("dialogues")
OFFER = 'say "more".'
NUMBER = "|".join(NUMBER_WORDS)
PLAYERS = (("player", (("Alice", "Alice"), ("Ben", "Ben"), ("Clara", "Clara"), ("player two", "Ben"))),)
# Each of these is armed in one step only, where the assistant says nothing like them.
ARMED_IN_ONE_STEP = {"split_dice", "move_detail", "answer_detail", "difficulty", "nobody_helps"}


def dialogues():
    for folder in sorted(FOLDER.iterdir()):
        sections = {}
        for file in sorted(folder.glob("*.txt")):
            for section in re.split(r"^== ", file.read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]:
                title, *lines = section.splitlines()
                assert title not in sections
                sections[title] = [line for line in lines if line.strip() and not line.startswith("#")]
        for title in sections:
            if not title.startswith("_"):
                yield pytest.param(folder.name.replace("_", "-"), unfolded(sections, title), id=title)


def unfolded(sections, title):
    return [each for line in sections[title] for each in (unfolded(sections, line[2:]) if line[0] == "+" else [line])]


def play_dialogue(game, lines, path):
    table = sample_table(game)
    while lines[0].startswith("table "):
        changes, lines = lines[0].removeprefix("table "), lines[1:]
        table = {} if changes == "none" else table | json.loads(changes)
    played = Table(game, table, path if any(line.startswith("@restart") for line in lines) else None)
    for line in lines:
        if line.startswith("= "):
            assert holds(played.public, json.loads(line[2:])), f"{line}\n{played.public}"
        else:
            check_line(played, line)
    return played


def check_line(table, line):
    words, mark, expected = (*re.split(r" (=>>?|!!|--)(?: |$)", line), "", "")[:3]
    before, count = copy_of(table.state), len(table.records)
    table.restart() if words == "@restart" else table.type(words)
    while mark == "=>>" and of_type(table.records, "said", "text")[-1].endswith(OFFER):
        table.type("more")
    records = table.records[count:]
    said, reasons = " ".join(of_type(records, "said", "text")), of_type(records, "refused", "reason")
    if mark == "--":
        assert (records, table.state) == ([], before), line
        return
    assert words.startswith("@") or records, f"no reaction to {line}"
    assert "I didn't follow" not in said or "didn't follow" in expected, line
    assert bool(reasons) == (mark == "!!"), f"{line}\n{said}"
    assert not reasons or table.state == before, line
    for part in filter(None, expected.split(" & ")):
        assert (part.lstrip("~") in (reasons[0] if reasons else said)) != part.startswith("~"), f"{line}\n{said}"


def check_replies(table):
    """What must hold of everything that it ever says."""
    book = table.clerk.ledger.game.book
    matcher = phrase_finder(book, Arming(tuple(sorted(book.phrases.keys() - ARMED_IN_ONE_STEP)), lists=PLAYERS))
    for reply in set(of_type(table.records, "said", "text")):
        is_a_recap = re.search("Previously, in|The minutes so far|The story so far, in", reply)
        assert len(reply.split()) <= (165 if is_a_recap else 50), reply
        assert not re.search(rf"\b({NUMBER})\. ({NUMBER})\b", reply, re.IGNORECASE), reply
        # It is no command even with every phrase armed, and without the help of knowing its own lines.
        match = matcher.find(reply)
        assert match is None or match.text == "I go through with it", reply  # A dialogue dictates that one.


def check_turns_of_phrase(table):
    """Each way to tell an event has the numbers of the plain one, and names somebody if that does."""
    ledger = table.clerk.ledger
    sentences, names = ledger.game.sentences, [player.name for player in ledger.state.players]
    for event in (event for step in ledger.history() for event in step.events if event.name in sentences.turns):
        count = 1 + len(sentences.turns[event.name])
        plain, *others = (" ".join(sentences.items(event.name, event.facts, Manner(turn=n))) for n in range(count))
        for other in others:
            assert re.findall(rf"(?i)\b(?:{NUMBER})\b", other) == re.findall(rf"(?i)\b(?:{NUMBER})\b", plain), other
            assert [name in other for name in names] == [name in plain for name in names], other


@pytest.mark.parametrize(("game", "lines"), list(dialogues()))
def test_dialogue(game, lines, tmp_path):
    assert any(re.search(r"^= | =>>? | !! | --$", line) for line in lines), "a dialogue must expect something"
    table = play_dialogue(game, lines, tmp_path / "game.save")
    check_replies(table)
    check_turns_of_phrase(table)

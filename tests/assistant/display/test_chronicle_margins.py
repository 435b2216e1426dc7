"""What all three chronicles share: notes in their scenes, and everyone who played."""

from dataclasses import replace

import pytest

from assistant.display.chronicle import as_markdown
from assistant.games import GAMES
from assistant.games.hindsight import with_present_notes
from tests.support.table import IN_HAZARD, TOAST, Table, sample_table

VICTORY = (*IN_HAZARD[1:], *(f"I put forward a {face}" for face in (6, 4, 3, 2)), "That ends my scene")
# The lines that open a first scene, and those that open a second.
SCENES = {
    "committee": ([TOAST], [*VICTORY, IN_HAZARD[1]]),
    "public-access": (["Scene for Alice"], ["Scene for Ben"]),
    "custom": (["Scene for Alice"], ["Scene for Ben"]),
}


def played(game, *lines, table=None):
    table = Table(game, table)
    assert [one for one in table.type(*lines) if one["type"] == "refused"] == []
    return table


def chronicle_of(table):
    ledger = table.clerk.ledger
    return ledger.game.chronicle(ledger.state.for_table(), with_present_notes(ledger.history()))


def margins(table):
    scenes = [scene for chapter in chronicle_of(table).chapters for scene in chapter.scenes if scene.margin]
    return [(scene.title, [one.text for one in scene.margin.notes], scene.margin.heard) for scene in scenes]


def notes(*texts):
    return [f"Narrator, note that {text}" for text in texts]


@pytest.mark.parametrize(
    ("game", "titles"),
    [
        ("committee", ["Lady Thérèse Vane", "Professor Winter"]),
        ("public-access", ["By day: Renée", "By day: Casey"]),
        ("custom", ["Skipper Vane", "Sparks"]),
    ],
)
def test_a_note_stands_in_its_scene_as_it_now_reads(game, titles):
    first, second = SCENES[game]
    table = played(
        game,
        *(*first, *notes("the bell is cracked", "the gibbon lies", "the well is dry", "the gate is red")),
        *(*second, *notes("the bell is cracked", "the moon is up"), "Narrator, remove note one"),
        *("Narrator, change note two to the well is deep", "Narrator, erase note one", "Yes"),
        *(*notes("the owl is back"), "Narrator, undo"),
    )
    assert margins(table) == [
        (titles[0], ["the well is deep", "the gate is red"], []),
        (titles[1], ["the bell is cracked", "the moon is up"], []),
    ]
    text = as_markdown(table.clerk.ledger)
    assert "*Noted at the table:*\n\n- The well is deep.\n- The gate is red." in text
    assert [words for words in ("gibbon", "dry", "owl", "## The notes") if words in text] == []


@pytest.mark.parametrize("game", GAMES)
def test_only_a_note_that_is_older_than_the_journal_is_listed_at_the_end(game):
    table = Table(game)
    table.clerk.ledger.state = replace(table.state, notes=["the map is old", "the ink is wet"])
    table.type(*notes("the moon is up"), "Narrator, remove note one")
    story, _, listed = as_markdown(table.clerk.ledger).partition("## The notes")
    assert "- The moon is up." in story and "ink is wet" not in story
    assert listed.split("\n\n")[2].strip() == "1. the ink is wet"


def test_what_is_said_in_the_halls_stands_by_the_arrival_that_it_followed():
    arrival = "And so, on the appointed day, I, {}, arrived in the halls of the Committee".format
    table = played(
        "committee",
        *(arrival("Clara"), "And of course all the Committee knows that she never sleeps", *notes("it rains")),
        *(arrival("Alice"), "And of course all the Committee knows that she owns a tiger", *notes("it snows")),
    )
    scenes = [one for one in chronicle_of(table).chapters[0].scenes if one.story]
    assert [(one.story[0][:12], one.story[0].partition("“")[2], one.margin.notes[0].text) for one in scenes] == [
        ("Scout Morgan", "she never sleeps.”", "it rains"),
        ("Lady Thérèse", "she owns a tiger.”", "it snows"),
    ]


@pytest.mark.parametrize(
    ("game", "sheets", "gone"),
    [
        ("committee", "The explorers", ["Professor Winter", "Lady Thérèse Vane"]),
        ("public-access", "The Latchkeys", ["Casey", "Renée"]),
        ("custom", "The characters", ["Sparks", "Skipper Vane"]),
    ],
)
def test_those_who_left_or_are_away_are_in_the_cast_and_have_sheets(game, sheets, gone):
    lines = ["Narrator, new player, Erin", "Narrator, Ben leaves the game", "Narrator, Alice is away tonight"]
    tale = chronicle_of(played(game, *SCENES[game][0], *VICTORY * (game == "committee"), *lines))
    assert [dict(tale.cast)[name] for name in gone] == ["played by Ben, and left the story", "played by Alice"]
    assert set(gone) < {one.title for one in tale.appendices[sheets] if one.lines}


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        ("committee", ["Narrator, new player, Marcus", "Narrator, Marcus leaves the game", TOAST]),
        ("public-access", ["Scene for Ben", "Narrator, new player, Marcus", "Narrator, the Keeper is Marcus"]),
        ("custom", ["Scene for Ben", "Narrator, new player, Marcus", "Narrator, the Keeper is Marcus"]),
    ],
)
def test_a_seat_that_was_a_mistake_is_nowhere(game, lines):
    text = as_markdown(played(game, *lines).clerk.ledger)
    assert "Marcus" not in text.replace("**The Keeper** was Marcus", "") and "joined" not in text
    assert text.count("played by") == len(sample_table(game)["players"])


def test_a_latchkey_who_played_and_was_replaced_stays_in_the_cast():
    lines = ["Ben rolls the Day Move with Vitality", "Narrator, new character for Ben"]
    tale = chronicle_of(played("public-access", *lines, "Narrator, Ben's character is Quinn"))
    assert [name for name, part in tale.cast if part == "played by Ben"] == ["Casey", "Quinn"]

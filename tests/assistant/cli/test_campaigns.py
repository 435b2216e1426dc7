"""Saved games by voice."""

import os
import time

import pytest

from assistant.files import folders
from assistant.saves import save_folder
from state_machine.messages import KEEPER
from tests.support.program import Running, play
from tests.support.seats import Seats
from tests.support.table import SAMPLES, Table, of_type


def said(records):
    return " ".join(of_type(records, "said", "text"))


@pytest.fixture
def games():
    """The last played first: a custom game today, the Committee yesterday, and Public Access long ago."""
    paths = {}
    for game, days in (("public-access", 400), ("committee", 1), ("custom", 0)):
        paths[game] = Table(game, path=folders.saves() / f"{game}.save").path
        os.utime(paths[game], (time.time() - days * 86400,) * 2)
    save_folder.remember(paths["custom"])
    return paths


def test_they_are_listed_by_title_players_and_date(games):
    reply = said(play(lines=["List the saved games", "more"]))
    assert (
        "Game one is Salt and Signal, with Alice" in reply and "last played today. Game two is The Committee" in reply
    )
    assert "Game three is Public Access, The Silent Pool, with Alice, Ben and Clara, last played on" in reply


@pytest.mark.parametrize(
    ("lines", "game"),
    [
        (["Resume the Silent Pool"], "public-access"),
        (["List the saved games", "The Silent Pool"], "public-access"),
        (["The one with David", "Game two"], "committee"),
        (["No", "Resume the Committee"], "committee"),
        (["List the saved games", "Game three"], "public-access"),
        (["Narrator, resume the game from yesterday"], "committee"),
        (["Yes", "Narrator, switch to game two"], "committee"),
        (["Yes", "Narrator, switch to Public Access", "Yes"], "public-access"),
        (["Yes", "Narrator, resume the game with Ben", "Narrator, resume game three"], "public-access"),
        (["Yes", "Narrator, resume the game with Zebedee"], "custom"),
    ],
)
def test_the_one_that_is_named_is_resumed(games, lines, game):
    records = play(lines=lines)
    assert records[-1]["game"] == game, said(records)
    assert save_folder.last_played() == games[game].resolve() and len(save_folder.all_saves()) == 3


def test_talk_at_the_start_is_not_taken_for_a_games_name(games):
    reply = said(play(lines=["Who has the crisps", "Clara rolls her eyes", "Narrator, banana split"]))
    assert "game called" not in reply and reply.count("I didn't follow that, and no game is open yet") == 1


def test_switching_keeps_each_game_and_carries_nothing_over(games):
    lines = [
        "Narrator, two XP for Ben",
        "Narrator, resume the game called the Silent Pool",
        "Narrator, what did you hear",
    ]
    lines += ["Narrator, undo", "Narrator, one XP for Ben", "Narrator, resume the game called Salt and Signal"]
    records = play("--save", games["custom"], lines=lines)
    assert "acted on nothing" in said(records) and "nothing to undo" in said(records)
    assert (records[-1]["game"], records[-1]["players"]["Ben"]["xp"]) == ("custom", 2)
    assert play("--save", games["public-access"])[-1]["players"]["Ben"]["xp"] == 1


def test_another_game_is_begun_in_a_save_of_its_own(games):
    records = play("--save", games["custom"], lines=["Narrator, start another game", "Public Access", "Erin"])
    assert list(records[-1]["players"]) == ["Erin"] and len(save_folder.all_saves()) == 4
    assert play("--save", games["custom"])[-1]["game"] == "custom"


def test_a_game_that_is_in_use_is_refused_and_the_one_that_was_left_is_free(games):
    with Running("--save", games["custom"], "--text", "-", "--silent") as program:
        with save_folder.locked(games["committee"]):
            program.type("Narrator, resume the game called the Committee", "Narrator, one XP for Ben")
            program.expect("Another Table Narrator")
            program.expect("Ben has one XP")
        program.type("Narrator, resume the game called the Committee")
        program.expect("Resuming The Committee")
        assert play("--save", games["custom"])[-1]["players"]["Ben"]["xp"] == 1


@pytest.mark.parametrize(("seat", "is_taken"), [("Alice", False), ("", False), (KEEPER, True)])
def test_only_the_keepers_page_changes_games(games, seat, is_taken):
    assert Seats(Table("custom")).type(seat, "switch to game two").is_taken == is_taken


def test_an_empty_game_is_not_kept(home):
    play("--table", SAMPLES / "committee.toml", lines=["Narrator, Acclaim for Ben"])
    before = sorted(home.rglob("*.*"))
    assert said(play("public-access", lines=["Narrator, what can I say", "Narrator, quit"])).endswith('". Goodbye.')
    assert sorted(home.rglob("*.*")) == before
    with Running("public-access", "--text", "-", "--silent") as killed:
        killed.expect("Who is playing")
    reply = said(play(lines=["List the saved games"]))
    assert "resume your last game, of The Committee" in reply and "Game two" not in reply

"""The step from words to meaning. Whole exchanges are in tests/dialogues."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.conversation.situation import situation
from assistant.games import GAMES, game_named
from assistant.language.intent.examples import ASIDE, MEND, OTHER_TOPICS, examples_of
from assistant.language.intent.meaning import Understood
from assistant.language.intent.understanding import understand
from assistant.language.text.dice import read_dice
from assistant.language.text.durations import read_duration
from assistant.language.text.utterance import Utterance
from assistant.language.text.words import plain_words
from tests.support.table import IN_HAZARD, Table, of_type

DICE = ("six", "four", "three", "two")
REQUESTS = {
    "public-access": (
        "Alice rolls the Meddling Move with Reason",
        "Ben, give me a Day Move with Vitality",
        "Narrator, two XP for Alice",
        "Narrator, could you move us on to Dusk",
        "Narrator, add a Clue",
        "Narrator, roll two d six",
    ),
    "committee": (
        *(f"I put forward a {face}" for face in DICE),
        "I'll spend my six",
        "I use my Gear",
        "Narrator, give Ben a point",
        "Narrator, add thirty seconds",
        "Narrator, pause",
    ),
}
CLAUSES = {
    "public-access": ("plus two", "minus one", "with disadvantage", "and one XP for Clara", "and then read the Clues"),
    "committee": ("and a one", "and use my Associations", "and one Acclaim for Clara", "and take away ten seconds"),
}
TAKING_BACK = ("unless Ben objects", "if that is allowed", "no, wait", "next week", "or maybe not", "actually no")


@cache
def situation_in(game):
    table = Table(game)
    table.type(*(IN_HAZARD if game == "committee" else ()))
    return situation(table.clerk.conversation)


def commands(game, line):
    meaning = understand(Utterance(line), situation_in(game))
    return [request.command for request in meaning.requests] if isinstance(meaning, Understood) else None


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.data())
def test_adding_a_meaningful_clause_never_gives_the_same_action(data):
    game = data.draw(st.sampled_from(sorted(REQUESTS)))
    request = data.draw(st.sampled_from(REQUESTS[game]))
    clause = data.draw(st.sampled_from((*CLAUSES[game], *TAKING_BACK)))
    longer = f"{request}{data.draw(st.sampled_from((' ', ', ')))}{clause}"
    if data.draw(st.booleans()):
        longer = longer.replace(",", "").lower()
    assert commands(game, request)
    assert commands(game, longer) != commands(game, request)


@settings(max_examples=300)
@given(st.sampled_from(sorted(REQUESTS)), st.data())
def test_any_jumble_of_its_words_has_a_meaning_and_a_reason(game, data):
    words = " ".join((*REQUESTS[game], *CLAUSES[game], *TAKING_BACK, "she's everyone that's again undo ?")).split()
    line = " ".join(data.draw(st.lists(st.sampled_from(words), max_size=12)))
    meaning, game = understand(Utterance(line), situation_in(game)), game_named(game)
    assert f"because_{meaning.why.rule}" in game.sentences.tables["sentences"]
    assert all(one.command.intent in game.book.phrases for one in getattr(meaning, "requests", ()))
    assert getattr(meaning, "requests", None) != ()


@pytest.mark.parametrize(
    ("said", "slots"),
    [
        ("2d6+1", {"count": 2, "sides": 6, "modifier": 1}),
        ("d20-2", {"sides": 20, "modifier": -2}),
        ("4d6kh3", {"count": 4, "sides": 6, "highest": 3}),
        ("four d six drop the lowest", {"count": 4, "sides": 6, "highest": 3}),
        ("a d20 with disadvantage", {"count": 2, "sides": 20, "lowest": 1}),
        ("1d20-1d4+2", {"count": 1, "sides": 20, "more": [{"count": 1, "sides": 4, "sign": -1}], "modifier": 2}),
        ("three ten-sided dice", {"count": 3, "sides": 10}),
        ("4d6kh3-1", {"count": 4, "sides": 6, "highest": 3, "modifier": -1}),
        *((said, {"count": 4, "sides": 3, "fate": True}) for said in ("4dF", "four d f", "Fate dice", "4 fudge dice")),
        *((said, {"sides": 100}) for said in ("d%", "percentile dice", "a d100")),
        *(
            (said, {"count": 3, "sides": 6, "explodes": True})
            for said in ("3d6!", "3d6x", "three exploding d six", "3d6, exploding on sixes", "3d6, sixes explode")
        ),
        ("2d10!>8", {"count": 2, "sides": 10, "explodes": True, "explodes_from": 9}),
        *(
            (f"5d6{said}", {"count": 5, "sides": 6, "at_least": 5})
            for said in ("cs>=5", ">4", " count the 5s and 6s", " successes on a five", " counting 5+", "cs≥5")
        ),
        ("3d6cs<3", {"count": 3, "sides": 6, "at_most": 2}),
        ("3d6 and count the ones", {"count": 3, "sides": 6, "at_least": 1, "at_most": 1}),
    ],
)
def test_a_dice_expression_is_read_to_its_end(said, slots):
    assert read_dice(plain_words(said), 0) == (slots, len(plain_words(said)))


@pytest.mark.parametrize(
    ("said", "seconds"),
    [("1:05", 65), ("2.5 min", 150), ("a minute and a half", 90), ("quarter of an hour", 900), ("−20s", -20)],
)
def test_a_duration_is_read_to_its_end(said, seconds):
    slots, end = read_duration(plain_words(said), 0)
    assert (60 * slots.get("minutes", 0) + slots.get("seconds", 0), end) == (seconds, len(plain_words(said)))


@pytest.mark.parametrize("game", GAMES)
def test_every_command_has_examples_or_takes_only_dictation(game):
    book = game_named(game).book
    assert book.examples.keys() - book.phrases.keys() == {ASIDE, MEND, OTHER_TOPICS}
    without = {intent for intent, one in examples_of(book).intents.items() if not any(one.cues.values())}
    assert without == {"add_players", "respell", "own_words"}


def test_a_command_has_its_author_and_i_is_that_player():
    table = Table("public-access")
    table.clerk.queue_faces([3, 4])
    table.clerk.receive(Utterance("I'll try a Day Move with Vitality", speaker="Ben"))
    table.clerk.receive(Utterance("give me an XP", called=True, speaker="Clara"))
    table.clerk.receive(Utterance("give Alice two XP", called=True, speaker="Clara"))
    assert table.state.last_roll.move.player == table.state.named("Ben").id
    assert [player["xp"] for player in table.public["players"].values()] == [2, 0, 1]


def test_a_free_reading_is_answered_but_changes_nothing_unasked():
    table = Table("public-access")
    table.clerk.receive(Utterance("narrator how much experience has alice got", unchecked=True))
    table.clerk.receive(Utterance("narrator take us on to night", unchecked=True))
    replies = of_type(table.records, "said", "text")
    assert "zero" in replies[-2]
    assert replies[-1].startswith("Did you say")
    assert table.public["phase"] == "day"


@pytest.mark.parametrize(("wait", "phase"), [(5, "night"), (3600, "day")])
def test_a_question_about_a_doubtful_hearing_lapses(wait, phase):
    table = Table("public-access")
    table.clerk.receive(Utterance("Narrator, move to Night", doubtful=True))
    table.type(f"@wait {wait}", "yeah")
    assert table.public["phase"] == phase

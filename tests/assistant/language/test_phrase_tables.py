from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.games import GAMES, game_named
from assistant.hearing.finding import PhraseFinder
from assistant.language.grammar.arming import Arming
from assistant.language.grammar.notation import Fixed, Notation, NotationError, Slot, expand
from assistant.language.text.numbers import in_words, read_number
from assistant.language.text.words import plain_words
from benchmarks.hearing import scenes
from tests.support.table import IN_HAZARD, Table
from tests.test_dialogues import PLAYERS

# What the examples name that only a table has.
OWN_LISTS = tuple(
    (name, ((said, said),))
    for name, said in {
        "wording": "rewind",
        "table_move": "Hold Fast",
        "track": "Harm",
        "clock": "Rising Tide",
        "table": "Weather",
        "on_every_sheet": "Nerve",
    }.items()
)
OWN_LISTS += (("meter", (("Health", "Health"), ("Coin", "Coin"))),)
OWN_SHEET = (("ability", (("Nerve", "Nerve"),)), ("stat", (("x p", "xp"),)), ("difficulty", (("four", 4),)))


@pytest.mark.parametrize("name", GAMES)
def test_every_example_means_its_own_phrase(name):
    book = game_named(name).book
    for intent, phrase in book.phrases.items():
        lists = (*PLAYERS, *OWN_LISTS, *(one for one in OWN_SHEET if one[0] not in book.lists))
        match = PhraseFinder(book, Arming((intent,), (intent,), (intent,), True, lists=lists)).find(phrase.example)
        assert match and (match.intent, match.errors, match.end) == (
            intent,
            0,
            len(plain_words(phrase.example)),
        ), intent


@pytest.mark.parametrize("name", GAMES)
def test_every_rule_can_be_spoken_and_every_phrase_does_something(name):
    table = Table(name)
    game = table.clerk.ledger.game
    triggers = {trigger for procedure in game.rules.procedures for trigger in procedure.machine.events} | {"faces"}
    unspoken = {one for one in triggers if one in ("auto", "sand_ran_out") or one.endswith("_elapsed")}
    assert triggers - unspoken <= game.book.phrases.keys()
    # Yes and no also answer "did you say…?", whatever the game, and a table's own words stand for other phrases.
    assert game.book.phrases.keys() <= triggers | table.clerk.conversation.controls.keys() | {
        "confirm",
        "decline",
        "own_words",
    }


def test_a_near_miss_does_nothing_when_typed_unless_it_answers_the_question():
    lines = [*scenes.near_misses("tuning"), *scenes.near_misses("report")]
    assert {text: acted for scene, text in lines if (acted := scenes.typed(scene, (text,)))} == {
        "I think Clara is closest to half full": [("half_full", {"player": "Clara"})],
        "Why don't we watch a tape": [("watch_tape", {})],
        "I am not going to back down": [("go_through", {})],
        "I never back down": [("go_through", {})],
        "We won't watch a tape": [("no_tape", {})],
    }


@pytest.mark.parametrize(
    "line",
    [
        "I put forward a four",
        "i PUT forward a 4!",
        "Forward four.",
        "I’ll put forward my four",
        "I put a four forward",
    ],
)
def test_equal_meanings_give_equal_intent_and_slots(line):
    table = Table()
    table.type(*IN_HAZARD)
    (heard,) = [record for record in table.type(line) if record["type"] == "heard"]
    assert (heard["intent"], heard["slots"]) == ("put_forward", {"face": 4})


@pytest.mark.parametrize(
    ("scene", "line", "spelling"),
    [
        ("public-access/day", "Narrator, the Clue is a wet footprint", "’s "),
        ("public-access/day", "Narrator, mystery one is resolved", "’s "),
        ("committee/scene", "Narrator, the secret is a lost crown", "’s "),
        ("committee/scene", "Narrator, Ben is closest to half full", "’s "),
        # A recogniser may write a plural.
        ("public-access/day", "Narrator, the Clue is a wet footprint", "s "),
        ("committee/scene", "Narrator, the site is an old mine", "s "),
        ("committee/scene", "Narrator, the secret is a lost crown", "s "),
    ],
)
def test_is_may_be_contracted(scene, line, spelling):
    attention = scenes.attention_at(scene)
    matcher = PhraseFinder(attention.book, attention.arming)
    full, short = matcher.find(line), matcher.find(line.replace(" is ", spelling))
    assert (short.intent, short.slots, short.errors) == (full.intent, full.slots, 0)


def test_a_real_plural_dictates_nothing():
    attention = scenes.attention_at("public-access/day")
    match = PhraseFinder(attention.book, attention.arming).find("Narrator, the Clues for mystery one")
    assert match is None or not match.dictated


def test_the_notation():
    wordings = expand(Notation({"who": "i"}).parse("<who> (go|run) [to {place:where} {far=true}]"))
    tail = ("to", Slot("place", "where"), Fixed("far", True))
    assert wordings == [("i", "go", *tail), ("i", "go"), ("i", "run", *tail), ("i", "run")]


@pytest.mark.parametrize("template", ["(a", "a]", "{a b}", "<loop>", "(" * 50, "(a|b|c) " * 20, "a " * 2000])
def test_bad_or_huge_notation_is_refused(template):
    with pytest.raises(NotationError):
        expand(Notation({"loop": "<loop>"}).parse(template))


@settings(max_examples=400)
@given(st.text("ab ()[]|{}<>:='s-1", max_size=30))
def test_any_notation_expands_or_is_refused(template):
    with suppress(NotationError):
        for wording in expand(Notation({"a": "x|y", "b": "<b>"}).parse(template)):
            assert not [part for part in wording if isinstance(part, str) and set(part) & set("()[]|{}<>")]


@given(st.integers(0, 9999))
def test_numbers_go_to_words_and_back(number):
    words = plain_words(in_words(number))
    assert read_number(words, 0) == (number, len(words))
    assert plain_words(str(number)) == words

"""What the games of moves do that no dialogue can show."""

import pytest

from assistant.games import game_named
from state_machine.messages import Draft, Refusal, Stakes
from tests.support.table import Table

MEDDLE = "Alice rolls the Meddling Move with Reason"
CAMPAIGN = game_named("public-access")


@pytest.mark.parametrize(
    ("lines", "awaited"),
    [
        (["@rolls 5 4", MEDDLE], "word_clue"),
        (["Alice and Ben share the Nostalgic Move"], "word_clue"),
        (["Narrator, new mystery, the Van", "@rolls 5 4", MEDDLE, "Mystery two"], "word_clue"),
        (["@rolls 1 1", MEDDLE], ""),
        (["Narrator, add a Clue to mystery one"], ""),
        (["@rolls 5 4", MEDDLE, "Narrator, the Clue is a wet footprint"], ""),
        (["@rolls 5 4", MEDDLE, "@rolls 1 1", "Ben rolls the Day Move with Vitality"], ""),
    ],
)
def test_only_a_clue_that_a_move_has_just_found_awaits_words(lines, awaited):
    table = Table("public-access")
    table.type(*lines)
    assert CAMPAIGN.awaits_words(table.state) == awaited


@pytest.mark.parametrize(
    ("intent", "slots"),
    [
        *((intent, {}) for intent in ("read_sheet", "how_is", "read_conditions", "read_dawn_questions")),
        ("read_stat", {"stat": "reason"}),
        ("read_part", {"part": "corner"}),
    ],
)
def test_my_sheet_is_the_authors_and_never_the_last_rollers(intent, slots):
    table = Table("public-access")
    table.type(MEDDLE)
    with pytest.raises(Refusal, match="whose"):
        CAMPAIGN.rules.apply(table.state, Draft(intent, slots))
    assert CAMPAIGN.rules.apply(table.state, Draft(intent, slots, "Ben")).events[0].player == "Ben"


@pytest.mark.parametrize(
    ("game", "intent", "slots", "wanted"),
    [
        ("public-access", "remove_clue", {}, "clue"),
        ("public-access", "remove_clue", {"mystery": 1}, "clue"),
        ("public-access", "remove_mystery", {}, "mystery"),
        ("public-access", "remove_question", {}, "question"),
        ("public-access", "remove_item", {"player": "Alice"}, "number"),
        ("public-access", "remove_memory", {"player": "Alice"}, "number"),
        ("public-access", "remove_dawn_question", {"player": "Alice"}, "number"),
        ("custom", "remove_move", {}, "move"),
        ("custom", "remove_clock", {}, "clock"),
    ],
)
def test_a_removal_is_grave_and_has_no_default(game, intent, slots, wanted):
    table, rules = Table(game), game_named(game).rules
    if game == "public-access":
        table.type("Narrator, add a Clue to mystery one")
    assert rules.command(Draft(intent, slots)).stakes == Stakes.GRAVE
    with pytest.raises(Refusal) as refused:
        rules.apply(table.state, Draft(intent, slots))
    assert refused.value.asks_for == wanted


def test_the_chronicle_follows_a_moved_clue_and_a_removed_question():
    table = Table("public-access")
    table.type("Narrator, new mystery, the Van", "Narrator, add a Clue to mystery one", "@rolls 5 4", MEDDLE)
    table.type("Mystery two", "Narrator, the Clue is a wet footprint", "Narrator, move that Clue to mystery one")
    table.type("@rolls 1 1", "We answer question one of mystery one with two Clues")
    table.type("Narrator, remove question one of mystery one", "Narrator, remove mystery two")
    chronicle = CAMPAIGN.chronicle(table.state, list(table.clerk.ledger.history()))
    story = " ".join(text for chapter in chronicle.chapters for scene in chapter.scenes for text in scene.story)
    assert "turned up a Clue: “a wet footprint.”" in story
    assert "the Question “Who drained it?”" in story
    assert "Van" not in story


@pytest.mark.parametrize("game", ["public-access", "custom"])
def test_the_chronicle_leaves_out_a_seat_that_was_removed_during_set_up(game):
    table = Table(game, {} if game == "public-access" else {"title": "Salt"})
    table.type("Alice and Marcus", "Narrator, Marcus leaves the game", "That's everyone")
    chronicle = game_named(game).chronicle(table.state, list(table.clerk.ledger.history()))
    assert len(chronicle.cast) == 1

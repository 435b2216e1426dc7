"""Where the Keeper's words go."""

import pytest

from assistant.files.preferences import Preferences
from state_machine.messages import KEEPER
from tests.support.program import run
from tests.support.seats import Seats
from tests.support.table import SAMPLES, Table, of_type
from tests.support.voices import NotingVoice

PREPARED = ("Narrator, prepare a Clue, a wet glove", "Narrator, prepare a Clue, a torn map")
HITS = {"public-access": "Alice rolls the Meddling Move with Reason", "custom": "Alice rolls Nerve"}


def seated(game="public-access", has_earphone=False):
    table = Table(game, voice=NotingVoice(has_earphone))
    table.voice.aloud.clear()
    return table, Seats(table)


def captions(seats, seat):
    return " ".join(one.text for one in seats.publisher.snapshot().seen_by(seat).captions)


@pytest.mark.parametrize("game", HITS)
def test_after_a_hit_the_unused_clues_are_offered_in_the_ear_and_on_the_page(game):
    table, seats = seated(game, has_earphone=True)
    table.type(*PREPARED, "Narrator, give them the torn map", "@rolls 1 1 5 5", HITS[game])
    assert "Clues that you have prepared" not in str(table.voice.in_ear)
    table.type(HITS[game], "Narrator, repeat that")
    assert "Clues that you have prepared" in table.voice.in_ear[-1] and "wet glove" in table.voice.in_ear[-1]
    assert "torn map" not in table.voice.in_ear[-1] and "five and five" in table.voice.aloud[-1]
    (giving,) = [label for label in seats.labels(KEEPER, leading_only=True) if label.startswith("Give secret")]
    assert "glove" not in str([table.voice.aloud, table.records, captions(seats, "Alice")])
    assert "wet glove" in seats.press(KEEPER, giving).text.lower() and "glove" in table.voice.aloud[-1]


def test_a_keeper_who_is_alone_hears_it_all_back_by_mystery_and_by_kind():
    table, seats = seated()
    table.type(
        "Narrator, I am alone",
        *PREPARED,
        "Narrator, new mystery, the Red Van",
        "Narrator, new secret, it has no driver",
    )

    def aloud(line):
        table.voice.aloud.clear()
        table.type(f"Narrator, {line}")
        return {word for word in ("glove", "janitor", "Red Van", "driver") if word in str(table.voice.aloud)}

    assert aloud("read the secrets") == {"glove", "janitor", "Red Van", "driver"} == aloud("repeat that")
    assert aloud("read the secrets of mystery one") == {"glove", "janitor"}
    assert aloud("read mystery two") == {"Red Van", "driver"}
    assert aloud("read the prepared Clues") == {"glove"} == aloud("read the Clues")
    assert not any(word in str([table.records, captions(seats, "")]) for word in ("glove", "janitor", "driver"))
    seats.type("Alice", "where are we")
    assert aloud("read the secrets") == set() == aloud("what did you say before that")


def test_the_terminal_shows_what_a_lone_keeper_hears_and_json_does_not():
    options = ("play", "--table", SAMPLES / "public-access.toml", "--text", "-", "--silent")
    lines = ["Narrator, the Keeper is alone", "Narrator, whisper secret two"]
    assert "janitor" in run(*options, lines=lines).stdout
    assert "janitor" not in run(*options, lines=lines[1:]).stdout + run(*options, "--json", lines=lines).stdout


def test_a_private_heard_says_so_and_has_none_of_the_words():
    table, _ = seated()
    (heard,) = [
        one for one in table.type("Narrator, prepare a Clue for mystery one, a wet glove") if one["type"] == "heard"
    ]
    assert (heard["intent"], heard["slots"], heard["private"]) == ("prepare_clue", {"mystery": 1}, True)
    assert "glove" not in heard["text"]


def test_what_the_keeper_looks_up_on_the_page_is_private_and_has_the_secrets():
    table, seats = seated()
    seats.press(KEEPER, "Keep a secret", text="the mayor is a zebra")
    answers = [
        seats.type(KEEPER, "what do we know about the zebra"),
        seats.press(KEEPER, "What do we know?", text="zebra"),
    ]
    assert all("the mayor is a zebra" in one.text for one in answers)
    assert "zebra" not in f"{table.records} {table.voice.aloud} {captions(seats, 'Alice')}"
    assert "zebra" not in seats.type("Alice", "what do we know about the mayor").text


def test_the_table_neither_hears_nor_sees_what_the_keeper_does_on_the_page():
    table, seats = seated()
    table.type("Narrator, move to Dusk", "We watch a tape")
    table.voice.aloud.clear()
    before = captions(seats, "Alice")
    receipts = [
        seats.press(KEEPER, "Prepare a prompt", number="3", text="a wet glove"),
        seats.press(KEEPER, "Save the Opportunity", under="Opportunity 2", text="a wet glove"),
        seats.press(KEEPER, "Keep a secret", text="a wet glove"),
        seats.type(KEEPER, "give Ben two XP unless he has the wet glove"),
    ]
    assert all("wet glove" in one.text for one in receipts) and "wet glove" in captions(seats, KEEPER)
    assert (table.voice.aloud, captions(seats, "Alice")) == ([], before)
    assert "Undo" in seats.labels(KEEPER) and "Undo" not in seats.labels("Alice")


@pytest.mark.parametrize("seat", ["Alice", ""])
def test_no_page_but_the_keepers_reveals_by_any_way(seat):
    table, seats = seated()
    assert seats.type(seat, "reveal secret two").text == "Only the Keeper may do that."
    table.clerk.receive_from_page("reveal secret two", seat)
    assert "Shall I tell the table" in table.reply("Narrator, unveil the second secret")
    seats.type(seat, "yes")
    assert table.public["secrets"] == 2 and "Yes" not in seats.labels("Alice")
    assert seats.type(KEEPER, "reveal secret two").is_taken and table.public["secrets"] == 1


def test_a_secret_is_no_part_of_the_kept_story_or_of_a_kept_mistake():
    table, kept = Table("public-access"), []
    table.clerk.narration.preferences, table.clerk.keep_mistake = Preferences(keep_mistakes=True), kept.append
    table.type(
        "Narrator, keep the story",
        "The sheriff did it, Narrator, keep that secret",
        "Narrator, new secret, the mayor knows",
    )
    table.type("Narrator, that was wrong", "Narrator, two XP for Ben", "Narrator, that was wrong")
    assert kept == ["Narrator, two XP for Ben"] and not table.clerk.ledger.save.story()
    assert "mayor" not in str(of_type(table.records, "said", "text"))


def test_a_clue_that_is_handed_out_among_two_mysteries_is_told_at_once():
    table = Table("public-access")
    table.type("Narrator, new mystery, the Red Van", "Narrator, prepare a Clue, a muddy boot")
    table.state.secrets[-1].mystery = 0
    assert "a muddy boot" in table.reply(f"Narrator, reveal secret {len(table.state.secrets)}")

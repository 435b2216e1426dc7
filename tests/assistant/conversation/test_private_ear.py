"""What goes into a phone's earphone, and that the table plays on meanwhile."""

import pytest

from state_machine.messages import KEEPER
from tests.support.seats import Seats
from tests.support.table import CHALLENGE, IN_HAZARD, TOAST, Table, of_type
from tests.support.voices import NotingEarphones, NotingVoice

SECRET = "janitor"


class Evening:
    def __init__(self, game, *worn, before=()):
        self.table = Table(game, voice=NotingVoice())
        self.ears = self.table.clerk.narration.earphones = NotingEarphones(*worn)
        self.table.type(*before)

    def hear(self, line):
        """Who heard what, with "" for the loudspeaker."""
        voice = self.table.voice
        for noted in (voice.aloud, self.ears.heard, self.ears.stopped):
            noted.clear()
        voice.cuts = 0
        self.records = self.table.type(line)
        return {seat: " ".join(said) for seat, said in ({"": voice.aloud} | self.ears.heard).items() if said}

    def only(self, seat, line):
        heard = self.hear(line)
        assert heard.keys() == {seat}, heard
        return heard[seat]


@pytest.mark.parametrize(
    ("line", "part"),
    [
        ("Narrator, read my sheet", "Alice plays Renée"),
        ("Narrator, what can I say", "more"),
        ("Narrator, explain advantage", "three dice"),
        ("Narrator, new note", "Go ahead"),
        ("Narrator, polish the wombat sideways", "I "),
        ("Narrator, mystery two is resolved", "mystery"),
    ],
)
def test_a_players_own_business_is_in_their_ear_and_nowhere_else(line, part):
    evening = Evening("public-access", "Alice", "Ben")
    seats = Seats(evening.table)
    said = evening.only("Alice", f"Alice: {line}")
    assert part in said and evening.table.voice.cuts == 0
    assert {(one["text"], one["private"]) for one in evening.records if one["type"] == "said"} == {
        ("Something for one player alone.", True)
    }
    assert [one for one in seats.publisher.snapshot().seen_by("").captions if one.kind == "said"] == []


def test_changes_and_those_with_no_earphone_are_answered_aloud():
    evening = Evening("public-access", "Alice")
    assert "Alice has two XP" in evening.only("", "Alice: Narrator, two XP for me")
    assert "Ben plays" in evening.only("", "Ben: Narrator, read my sheet")
    assert "Alice plays" in evening.only("", "Narrator, read Alice's sheet")
    assert evening.only("", "Alice: Narrator, new veil") == "Go ahead."
    evening.ears.worn.clear()
    assert "Alice plays" in evening.only("", "Alice: Narrator, read my sheet")


def test_a_refusal_that_rests_on_the_voice_is_aloud_for_whoever_really_spoke():
    evening = Evening("committee", "Ben", before=IN_HAZARD)
    assert evening.only("", "Ben: I put forward a six") == (
        "It is Alice's turn, not Ben's. I took you for Ben. "
        """If that's wrong, say "Narrator, this is Alice", and then your request."""
    )


def test_the_tables_list_and_a_players_each_keep_their_place():
    evening = Evening("committee", "Ben", before=[TOAST])
    plain = Evening("committee", before=[TOAST])
    parts = [plain.only("", line) for line in ("Narrator, teach us the game", "more", "more")]
    assert evening.only("", "Alice: Narrator, teach us the game") == parts[0]
    first = evening.only("Ben", "Ben: Narrator, what can I say")
    second = evening.only("Ben", "Ben: more")
    assert first != second == evening.only("Ben", "Ben: Narrator, repeat that") and evening.table.voice.cuts == 0
    assert evening.only("", "Alice: more") == parts[1]
    assert evening.only("Ben", "Ben: Narrator, repeat that") == parts[1]
    assert evening.only("", "Alice: Narrator, repeat that") == parts[1]
    assert evening.only("", "Ben: more") == parts[2]


def test_more_from_a_voice_that_is_not_known_goes_on_with_the_only_list():
    evening = Evening("committee", "Ben", before=[TOAST])
    first = evening.only("Ben", "Ben: Narrator, what can I say")
    assert evening.only("Ben", "more") != first


def test_the_tables_question_outlasts_a_word_in_an_ear():
    evening = Evening("public-access", "Ben", before=["Narrator, note that it rains", "Narrator, erase note one"])
    evening.only("Ben", "Ben: Narrator, read my sheet")
    assert "erased" in evening.only("", "yes")


def test_a_question_in_the_ear_takes_no_strangers_talk_for_its_words():
    evening = Evening("public-access", "Ben")
    assert evening.only("Ben", "Ben: Narrator, new note") == "Go ahead."
    assert evening.hear("the pizza will be here at nine") == {}
    assert "the van is red" in evening.only("", "Ben: the van is red")


def test_stop_and_the_rate_go_to_what_was_last_heard():
    evening = Evening("committee", "Ben", before=[TOAST])
    preferences = evening.table.clerk.narration.preferences
    rate = preferences.rate
    evening.hear("Ben: Narrator, read my sheet")
    evening.only("Ben", "Ben: Narrator, speak faster")
    assert (evening.ears.rates, preferences.rate) == ({"Ben": 230}, rate)
    assert evening.hear("Ben: Narrator, stop") == {} and "Ben" in evening.ears.stopped
    assert evening.table.voice.cuts == 0
    evening.hear("Ben: Narrator, stop")
    assert evening.table.voice.cuts > 0
    evening.hear(CHALLENGE)
    evening.only("", "Ben: Narrator, speak slower")
    assert (evening.ears.rates, preferences.rate) == ({"Ben": 230}, rate - 30)


def test_the_x_card_stops_every_ear():
    evening = Evening("public-access", "Alice", "Ben", KEEPER)
    evening.hear("Ben: Narrator, what can I say")
    assert "Paused" in evening.only("", "Alice: X card")
    assert set(evening.ears.stopped) >= {"Alice", "Ben", KEEPER}
    assert evening.hear("Ben: more") == {}


def test_a_pages_line_is_answered_in_its_seats_ear_and_on_that_page():
    evening = Evening("public-access", "Alice", "Ben")
    seats = Seats(evening.table)
    evening.table.voice.aloud.clear()
    assert "Ben plays" in seats.type("Alice", "Ben: read my sheet").text
    assert list(evening.ears.heard) == ["Alice"] and evening.table.voice.aloud == []


@pytest.mark.parametrize("line", ["this is the Keeper, read the secrets", "Keeper: read the secrets"])
def test_a_players_page_cannot_claim_to_be_the_keeper(line):
    evening = Evening("public-access", "Alice", KEEPER)
    receipt = Seats(evening.table).type("Alice", line)
    assert not receipt.is_taken and SECRET not in str([receipt, evening.ears.heard])


def test_secrets_go_to_the_keepers_phone_whoever_the_keeper_is_taken_for():
    evening = Evening("public-access", "Ben", KEEPER)
    assert "I took you for Ben" in evening.only("", "Ben: Narrator, read the secrets")
    assert SECRET in evening.only(KEEPER, "Ben: Narrator, this is the Keeper, read the secrets")
    assert SECRET not in str(evening.records) and of_type(evening.records, "heard", "speaker") == ["Keeper"]
    assert SECRET not in evening.only("Ben", "Ben: Narrator, repeat that")
    assert SECRET in evening.only(KEEPER, "David: Narrator, repeat that")


def test_a_keeper_whose_earphone_has_gone_must_ask_again_for_secrets_aloud():
    evening = Evening("public-access", KEEPER)
    assert "aloud" not in evening.only("", "Narrator, the Keeper is alone")
    evening.ears.worn.clear()
    assert SECRET not in evening.only("", "Narrator, read the secrets")
    assert SECRET not in evening.only("", "Narrator, repeat that")
    assert "read secrets aloud" in evening.only("", "Narrator, the Keeper is alone")
    assert SECRET in evening.only("", "Narrator, read the secrets")

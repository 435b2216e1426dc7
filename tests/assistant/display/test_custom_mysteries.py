"""A custom game's mysteries on the pages, in the chronicle and in its files."""

import tomllib

from assistant.conversation.set_up import table_text
from assistant.display.chronicle import as_markdown
from state_machine.messages import KEEPER
from tests.support.seats import Seats
from tests.support.table import Table, sample_table

BELL = {
    "name": "The Drowned Bell",
    "rewards": "a hand bell",
    "clues": ["a surplice", {"text": "a pawn ticket", "keeper_only": True}],
    "keeper_notes": ["the verger lies"],
    "questions": [{"text": "Who rings it?", "complexity": 2, "opportunity": "wait in the tower"}],
}
TABLE = sample_table("custom") | {
    "moves": [{"name": "Pry", "ability": "Wits", "finds_clue": True}],
    "mysteries": [BELL, {"name": "The Empty Barge", "waiting": True}],
}
HIDDEN = ("hand bell", "pawn", "verger", "tower", "Barge")


def test_a_mystery_is_played_from_the_pages():
    seats = Seats(table := Table("custom", TABLE))
    table.type("@rolls 4 4", "Alice rolls Pry", "@rolls 5 5")
    assert seats.press(KEEPER, "Give secret 1").is_taken
    assert "a pawn ticket" in str(seats.regions("table"))
    assert seats.press("Ben", "Roll the answer", clues="2").is_taken
    assert table.public["last_roll"] == {"move": "answer", "dice": [5, 5], "total": 10, "band": "10-11"}
    assert "Answer a Question" in str(seats.regions("table"))
    assert seats.press(KEEPER, "Resolve mystery 1").is_taken
    assert table.public["mysteries"] == [{"name": "The Drowned Bell", "clues": 2, "active": False}]


def test_with_no_mysteries_only_the_keeper_is_offered_one():
    seats = Seats(Table("custom"))
    assert [one for one in seats.labels("Alice") if "answer" in one or "Clue" in one] == []
    assert [one for one in seats.labels(KEEPER) if "mystery" in one] == ["Prepare a mystery", "Begin a mystery"]
    assert seats.press(KEEPER, "Begin a mystery", text="The Red Van").is_taken
    assert "Add a Question" in seats.labels(KEEPER)


def test_what_is_the_keepers_is_only_on_their_page_and_in_the_file_with_secrets():
    seats = Seats(table := Table("custom", TABLE))
    ledger = table.clerk.ledger
    shown = str([table.public, seats.regions("table"), seats.regions("1"), as_markdown(ledger), table_text(ledger)])
    assert "a surplice" in shown and [one for one in HIDDEN if one in shown] == []
    assert [one for one in HIDDEN if one not in str(seats.regions("keeper"))] == []
    assert tomllib.loads(table_text(ledger, with_secrets=True))["mysteries"] == TABLE["mysteries"]


def test_the_chronicle_tells_clues_and_answers_as_they_last_stood():
    table = Table("custom", TABLE)
    table.type("@rolls 4 4", "Alice rolls Pry", "Narrator, the Clue is a slip", "Narrator, make that roll a two")
    table.type("@rolls 5 5", "Ben rolls Pry", "Narrator, the Clue is a wet rope", "Narrator, our answer is the tide")
    table.type("@rolls 1 1", "We answer question one with two Clues", "Narrator, make that roll a ten")
    table.type("Narrator, we take the opportunity", "Narrator, mystery one is resolved")
    tale, _, appendix = as_markdown(table.clerk.ledger).partition("## The mysteries")
    for words in ("It begins with the mystery of the Drowned Bell", "“a wet rope.”", "“the tide.” They were right."):
        assert words in tale
    assert "wait in the tower" in tale and "a slip" not in tale and "wrong" not in tale
    assert "Rewards: a hand bell" in appendix


def test_an_erased_clue_still_counts_and_loses_its_words(tmp_path):
    table = Table("custom", TABLE, tmp_path / "game.save")
    table.type("Narrator, reveal secret one", "Narrator, erase secret one", "Yes")
    assert table.public["mysteries"][0]["clues"] == 2
    assert "pawn" not in table.reply("Narrator, read the Clues") + as_markdown(table.clerk.ledger)
    table.clerk.close()
    assert [one.name for one in tmp_path.rglob("*") if one.is_file() and b"pawn" in one.read_bytes()] == []

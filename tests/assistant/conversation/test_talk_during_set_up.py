"""While a game is set up, talk is not stored as an answer, and an answer that was missed is asked for again."""

import pytest

from assistant.games.lobby import LOBBY, Lobby
from assistant.saves.ledger import Ledger
from assistant.saves.save_file import SaveFile
from tests.assistant.conversation.test_making_a_game import played
from tests.support.table import Table

AT_ABILITIES = ("A dice pool",)
AT_NAMES = (*AT_ABILITIES, "No more abilities")
AGAIN = "I didn't catch an answer."
REMARKS = [
    *("Good question.", "Bless you.", "Nice.", "Oh dear.", "Same here.", "Sit down.", "Exactly.", "Good luck."),
    *("oh fair enough", "Me too.", "Hi everyone.", "wow perfect"),
]


@pytest.mark.parametrize("before", [AT_ABILITIES, AT_NAMES])
def test_a_remark_is_no_ability_and_no_player(before):
    table = played(*before)
    for remark in REMARKS:
        table.type("Narrator, where are we")
        assert table.reply(remark) == "", remark
    assert (list(table.state.abilities), table.state.players) == ([], [])


@pytest.mark.parametrize("game", ["committee", "public-access"])
def test_a_remark_seats_nobody_in_the_other_games(game):
    table = Table(game, {})
    table.type(*["Skip"] * (game == "public-access"), "Alice", "Bless you.", "Narrator, where are we", "Lovely.")
    assert [one.name for one in table.state.players] == ["Alice"]


def test_a_clause_is_no_ability_and_an_unknown_phrase_is_asked_about():
    table = played(*AT_ABILITIES, "Pass the crisps. --", "Narrator, where are we", "Sleight of Hand", "we have grit")
    assert "Did you mean" in table.reply("animal handling")
    assert list(table.state.abilities) == ["Sleight of Hand", "Grit"]
    table.type("Yes")
    assert list(table.state.abilities) == ["Sleight of Hand", "Grit", "Animal Handling"]


@pytest.mark.parametrize(
    "talk", ["That's cool", "This is hard", "You might", "Shoot, I forgot", "It's hot in here", "They are, yes."]
)
def test_a_sentence_that_holds_a_usual_ability_adds_none(talk):
    table = played(*AT_ABILITIES)
    table.type(talk)
    assert (table.state.abilities, table.state.step) == ([], "abilities")


@pytest.mark.parametrize(
    ("line", "abilities", "step"),
    [
        ("That will do", [], "names"),
        ("I think that'll do", [], "names"),
        ("Okay cool that's all", [], "names"),
        ("Next question", [], "names"),
        ("Stealth and Charm, and that's all", ["Stealth", "Charm"], "names"),
        ("Moxie and Grace, and that's it", ["Moxie", "Grace"], "names"),
        ("Next, Moxie", ["Moxie"], "abilities"),
        ("Next we have Will", ["Will"], "abilities"),
        ("next we have stealth", ["Stealth"], "abilities"),
        ("The last one is Might", ["Might"], "abilities"),
    ],
)
def test_words_that_lead_to_an_ability_or_end_the_list_are_none(line, abilities, step):
    table = played(*AT_ABILITIES, "Prowl", line)
    assert (table.state.abilities[1:], table.state.step) == (abilities, step)


@pytest.mark.parametrize("game", ["committee", "public-access"])
def test_next_before_a_name_seats_that_player(game):
    table = Table(game, {})
    table.type(*["Skip"] * (game == "public-access"), "Alice", "Ben", "Clara", "Next, David", "Next we have Erin")
    assert [one.name for one in table.state.players] == ["Alice", "Ben", "Clara", "David", "Erin"]


def test_any_name_can_still_be_given():
    table = played(*AT_ABILITIES, "Cool", "Narrator, Brilliant", "No more abilities")
    table.type("Buddy", "My name is Honey", "Narrator, Lovely", "My name is Seven")
    assert list(table.state.abilities) == ["Cool", "Brilliant"]
    assert [one.name for one in table.state.players] == ["Buddy", "Honey", "Lovely", "Seven"]


@pytest.mark.parametrize("before", [AT_ABILITIES, AT_NAMES])
@pytest.mark.parametrize("line", ["Two.", "twelve", "4", "It's burnt toast."])
def test_a_bare_number_or_a_plain_sentence_is_asked_about(before, line):
    table = played(*before)
    assert "Did you mean" in table.reply(line)
    assert (list(table.state.abilities), table.state.players) == ([], [])


def test_a_missed_answer_is_asked_for_again_once_the_table_is_quiet():
    table = played("Fid eyes --")
    assert table.reply("@wait 4") == ""
    assert table.reply("@wait 2").startswith(f"{AGAIN} Which dice does your game use?")
    assert "What abilities" in table.reply("Fate dice")


def test_a_question_is_put_again_only_twice_and_never_into_mere_silence():
    table = played()
    assert table.reply("@wait 60") == ""
    assert [AGAIN in table.reply("Fid eyes", "@wait 60") for _ in range(3)] == [True, True, False]
    assert f"{AGAIN} What abilities" in table.reply("Fate dice", "Good question", "@wait 6")


@pytest.mark.parametrize(
    "then",
    [
        "Fate dice",
        "Narrator, stop",
        "Narrator, pause",
        "Narrator, stop listening",
        "So my sister came round on Tuesday with her dog",
    ],
)
def test_it_does_not_ask_again_once_the_table_has_moved_on(then):
    assert AGAIN not in played("Fid eyes --").reply(then, "@wait 60")


def test_a_question_in_play_is_not_put_again():
    table = Table("public-access")
    assert "ability" in table.reply("Alice rolls the Meddling Move")
    assert AGAIN not in table.reply("Fid eyes", "@wait 60")


def test_the_choice_of_a_game_is_asked_for_again():
    table = Table()
    table.open(Ledger(LOBBY, SaveFile(None), Lobby()))
    assert f"{AGAIN} Which game" in table.reply("Fid eyes", "@wait 6")


def test_one_who_plays_alone_is_told_how_to_end_the_names():
    played(*AT_NAMES, """Alice => Or say "that's everyone".""")


@pytest.mark.parametrize(
    ("heard", "style"),
    [("A day twenty.", "A d twenty"), ("Two dissects.", "Two d six"), ("a dice fool", "A dice pool")],
)
def test_a_choice_that_is_nearly_heard_is_asked_about(heard, style):
    table = played()
    assert "Did you say" in table.reply(heard)
    assert table.state.step == "dice_style"
    assert table.reply("Yes").startswith(style)


@pytest.mark.parametrize("talk", ["Nice try", "Any crisps", "Fine day", "Late night"])
def test_talk_is_not_taken_for_a_choice(talk):
    played(f"{talk} --")

"""A custom game that is made by voice, with no table file."""

import tomllib

import pytest

from assistant.conversation.set_up import table_text
from assistant.games import game_named
from assistant.saves.ledger import Ledger
from assistant.saves.save_file import SaveFile
from state_machine.messages import KEEPER
from tests.support.seats import Seats
from tests.support.table import Table
from tests.test_dialogues import check_line, check_replies

UP_TO_THE_NUMBERS = ("A dice pool", "Prowl and Sway", "That's all", "Alice and Ben", "That's everyone")


def blank_table(path=None):
    table, game = Table("custom", {}), game_named("custom")
    table.path = path
    table.open(Ledger(game, SaveFile(path), game.blank()))
    return table


def played(*lines, path=None):
    table = blank_table(path)
    for line in lines:
        check_line(table, line)
    check_replies(table)
    return table


def test_a_whole_game_is_made_played_and_written_out(tmp_path):
    table = played(
        "Narrator, what can I say => A dice pool & Describe them",
        "I'm not sure => Two d six: two six-sided dice",
        "We roll three d six => Other dice need a table file",
        "We use Fate dice => Fate dice: four dice & What abilities",
        "No, I meant a dice pool => the highest one decides",
        "Prowl, Sway and Tinker => Ability one: Prowl. & Ability three: Tinker.",
        "No more abilities => Who is playing?",
        "Alice and Ben",
        "That's everyone => How many dice has Alice in Prowl?",
        "Two",
        "No, make that three => How many dice has Alice in Sway?",
        "@restart => How many dice has Alice in Sway?",
        "Skip => Alice in Tinker?",
        "One => Ben in Prowl?",
        "Tinker two, Sway one => Ben in Prowl?",
        "Start playing => One number stays at zero. The game is ready.",
        "Narrator, add a hit points meter !! Up to what number?",
        "Twelve => New meter: Hit Points. Everyone has twelve of twelve.",
        "Narrator, new meter, Coin, up to ten, starting at two => Everyone has two of ten.",
        "narrator new track stress with nine boxes => New track: Stress, with nine boxes",
        "Narrator, the game is called Night Shift",
        "Narrator, Ben takes three damage => Nine Hit Points left for Ben",
        "@rolls 2 5 4",
        "Alice rolls Prowl => Five, the highest & Mixed",
        "Narrator, change the dice to Fate dice !! settled",
        path=tmp_path / "game.save",
    )
    written = tomllib.loads(table_text(table.clerk.ledger))
    assert (written["title"], written["dice"]["roll"]) == ("Night Shift", "{ability}d6kh1")
    assert written["players"] == [
        {"name": "Alice", "Prowl": 3, "Tinker": 1},
        {"name": "Ben", "Sway": 1, "Tinker": 2, "Hit Points": 9},
    ]
    again = Table("custom", written).state
    assert (again.players, again.roll_rule) == (table.state.players, table.state.roll_rule)


def test_every_step_but_the_players_can_be_skipped():
    played("Skip => Two d six", "Skip => Who is playing?", "Alice", "That's everyone => The game is ready.")


def test_a_roll_ends_the_set_up():
    played(*UP_TO_THE_NUMBERS, "Two", "@rolls 6 6", "Alice rolls Prowl =>> Three numbers stay at zero. & Critical")


@pytest.mark.parametrize(
    ("lines", "abilities"),
    [
        (["Cool, Hard and Weird"], ["Cool", "Hard", "Weird"]),
        (["strength dexterity and wisdom"], ["Strength", "Dexterity", "Wisdom"]),
        (["we also have spot hidden"], ["Spot Hidden"]),
        (["bluster sneak => Did you mean", "Yes", "Split that"], ["Bluster", "Sneak"]),
        (
            [
                "Could someone pass the crisps --",
                "Narrator, new ability, Very Big Red Hat !! three words",
                "Character !! taken",
            ],
            [],
        ),
    ],
)
def test_abilities_are_taken_as_people_list_them(lines, abilities):
    assert played("Percentiles", *lines).state.abilities == abilities


def test_an_ability_is_added_renamed_and_removed_in_play():
    table = played(
        *UP_TO_THE_NUMBERS,
        "Two",
        "Start playing",
        "Narrator, new move, Slip Past, with Sway",
        "Narrator, new ability, Luck => at zero for everyone",
        "Narrator, rename Prowl to Sneak => Prowl is now called Sneak.",
        "Narrator, get rid of Sway => Did you mean",
        "Yes => I will ask for an ability on Slip Past.",
    )
    assert table.state.named("Alice").abilities == {"Sneak": 2, "Luck": 0}


def test_other_dice_are_refused_if_an_ability_is_too_large_for_them():
    lines = ("Percentiles", *UP_TO_THE_NUMBERS[1:], "Sixty")
    played(*lines, "Narrator, change the dice to two d six !! Alice's Prowl is sixty")


def test_it_can_be_made_from_a_page():
    seats = Seats(table := blank_table())
    seats.press(KEEPER, "Use these dice", style="A d20, rolling under")
    seats.press(KEEPER, "Add the ability", text="Grit")
    seats.press(KEEPER, "That's all of them")
    seats.press("", "Take a seat", name="Alice")
    seats.press("Alice", "That's everyone")
    seats.press("Alice", "Save the number", number=12)
    assert (table.state.step, table.state.named("Alice").abilities) == ("playing", {"Grit": 12})
    assert table.state.roll_rule.roll.text == "1d20"


def test_help_offers_no_meter_to_a_game_that_has_none():
    table = Table("custom")
    said = table.reply("Narrator, what can I say", *["more"] * 40)
    assert "holds three" in said
    assert "Health" not in said


def test_a_style_is_no_ability_and_a_size_is_no_part_of_a_name():
    table = played(
        "A d20 and you have to roll under => What abilities & ~table file",
        "Narrator, challenge dice => ~Ability one",
        "Actually make it a dice pool => the highest one decides",
        "Narrator, we need a meter called Coin that goes up to ten",
        "Narrator, new meter, Hit Points, six",
        "Narrator, new track called Doom that has four boxes",
    )
    assert {name: one.most for name, one in table.state.meters.items()} == {"Coin": 10, "Hit Points": 6}
    assert (table.state.tracks, table.state.abilities) == ({"Doom": 4}, [])


def test_the_title_and_the_abilities_in_ordinary_words():
    table = played(
        *UP_TO_THE_NUMBERS,
        "Narrator, let's call the game Night Shift => Night Shift",
        "Narrator, could you change the name of Sway to Charm",
        "Narrator, remind me of the stats => Prowl and Charm",
    )
    assert (table.state.title, table.state.abilities) == ("Night Shift", ["Prowl", "Charm"])

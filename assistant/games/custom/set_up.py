"""Making a game by voice, as lists for its phrases and as a page."""

from collections.abc import Iterator
from pathlib import Path

from assistant.games import seating
from assistant.games.board import Board, Panel
from assistant.games.buttons import Button, Field, Group, Number, Option, Pick, Words, lead
from assistant.games.move_games.views import spoken_names
from assistant.games.starter import starter_in
from assistant.language.grammar.book import Entries
from state_machine.custom import set_up_messages as making
from state_machine.custom.set_up import asked_of, dice_are_open
from state_machine.custom.state import METER_SIZES, Story
from state_machine.formulas.styles import STYLES
from state_machine.messages import KEEPER
from state_machine.move_games.state import SIZES

# The ear listens for these, and they are told apart in a list that has no commas. Any other name is dictated.
_USUAL_ABILITIES = """
agility aim arcana athletics attune awareness blood body brains brawn careful charisma charm clever command composure
consort constitution cool courage craft cunning daring dexterity edge empathy endurance faith fight finesse flashy
flight focus forceful grace grit guile guts hard heart hot hunt insight instinct intellect intelligence iron knowledge
lore luck magic might mind nerve perception physique power presence prowess prowl quick reason reflexes resolve savvy
sense shadow sharp shoot skirmish smarts sneaky soul speed spirit stamina stealth strength study survey sway tinker
tough vigour vitality weird will willpower wisdom wits wreck
"""
_HEADLINES = {
    "dice_style": "Which dice?",
    "abilities": "Which abilities?",
    "names": "Who is playing?",
    "numbers": "Your numbers",
}


def _style_labels() -> dict[str, str]:
    return starter_in(Path(__file__).parent).labels


def lists(game: Story) -> dict[str, Entries]:
    usual = _USUAL_ABILITIES.split() if game.step == "abilities" else []
    return {
        "on_every_sheet": spoken_names(game.on_every_sheet(), "ability"),
        "usual_ability": tuple((word, word.title()) for word in usual),
    }


def board(game: Story) -> Board:
    panels = [seating.seats_panel(game)] if game.members() else []
    if game.step == "dice_style":
        panels.append(Panel("Styles of dice", "describe the styles", [*_style_labels().values()]))
    elif game.is_made_by_voice and game.abilities:
        panels.append(Panel("Abilities", "what are the abilities", [*game.abilities]))
    return Board(_HEADLINES[game.step], panels=panels)


def buttons(game: Story, seat: str) -> list[Group]:
    """The table makes the game together. Once it is played, only the Keeper's page changes it, if there is a Keeper."""
    may_change = seat == KEEPER or (seat and game.is_made_by_voice and not game.keeper)
    return [*(_asked(game) if seat else ()), *[_changes(game)] * bool(may_change)]


def _choosing_dice(game: Story) -> Button:
    styles = [Option(label, style) for style, label in _style_labels().items()]
    chosen = next((style for style, rule in STYLES.items() if rule == game.roll_rule), None)
    return Button("Use these dice", making.ChooseDice.intent, fields=[Pick("style", "Dice", styles, chosen)])


def _adding_an_ability() -> Button:
    return Button("Add the ability", making.NewAbility.intent, fields=[Words("text", "Ability")])


def _asked(game: Story) -> Iterator[Group]:
    if game.step == "dice_style":
        yield lead("The game's dice", _choosing_dice(game))
    elif game.step == "abilities":
        yield lead("The abilities", _adding_an_ability(), Button("That's all of them", making.AbilitiesDone.intent))
    elif game.step == "numbers" and (hero := asked_of(game)):
        name, allowed = hero.abilities_to_ask[0], game.ability_range()
        number = Number("number", f"{hero.name}'s {name}", allowed[0], allowed[-1], 0)
        giving = Button("Save the number", making.GiveAbility.intent, {"player": hero.name, "stat": name}, [number])
        yield lead("The numbers", giving, Button("Start playing", making.StartPlaying.intent))


def _changes(game: Story) -> Group:
    which = Pick("stat", "Which", [Option(name, name) for name in game.on_every_sheet()])
    meter: list[Field] = [Words("text", "Meter"), Number("most", "Its most", METER_SIZES[0], METER_SIZES[-1], 6)]
    track: list[Field] = [Words("text", "Track"), Number("boxes", "Boxes", SIZES[0], SIZES[-1], 4)]
    return Group(
        "Change the game",
        [
            *[_choosing_dice(game)] * (dice_are_open(game) and game.step != "dice_style"),
            *[_adding_an_ability()] * (game.step != "abilities"),
            Button("Add the meter", making.NewMeter.intent, fields=meter),
            Button("Add the track", making.NewTrack.intent, fields=track),
            Button("Rename it on every sheet", making.RenameStat.intent, fields=[which, Words("text", "New name")]),
            Button("Take it off every sheet", making.RemoveStat.intent, fields=[which]),
            Button("Save the title", making.NameGame.intent, fields=[Words("text", "Title", game.title)]),
        ],
    )

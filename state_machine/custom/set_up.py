"""Making a game by voice, with no table file: its dice, its abilities, its players, and then their numbers."""

from state_machine import roster
from state_machine.commands import NamesDone, Next, SetStat
from state_machine.custom import sheet_design, tracks
from state_machine.custom.commands import RollAbility
from state_machine.custom.set_up_messages import (
    AbilitiesDone,
    AbilityUnfit,
    ChooseDice,
    DescribeDice,
    DiceAreSettled,
    DiceChosen,
    DiceDescribed,
    GameIsReady,
    GameNamed,
    GiveAbility,
    GiveNumber,
    NameGame,
    NewAbility,
    OtherDice,
    OtherDiceNeedAFile,
    SplitAbility,
    StartPlaying,
)
from state_machine.custom.state import Hero, Story, Turn
from state_machine.formulas.styles import STYLES, USUAL_STYLE
from state_machine.messages import Prompt, require
from state_machine.move_games.commands import CallMove, Scene
from state_machine.procedure import ANY_STEP, AUTO, Rule, Shortcut
from state_machine.reasons import BadName


def blank_game() -> Story:
    return Story(step="dice_style", title="Our Story", is_made_by_voice=True)


def dice_are_open(game: Story) -> bool:
    """Nothing has been rolled or written that depends on them."""
    is_in_use = game.last_roll or game.moves() or game.pending_roll or any(one.results for one in game.table_moves)
    return game.is_made_by_voice and not is_in_use


def _choose_dice(play: Turn, command: ChooseDice) -> None:
    game = play.state
    require(dice_are_open(game), DiceAreSettled())
    game.roll_rule = STYLES[command.style]
    for hero in game.members():
        for name, value in hero.abilities.items():
            require(value in game.ability_range(), AbilityUnfit(hero.name, name, value))
    play.tell(DiceChosen(command.style))


def _keep_usual_dice(play: Turn) -> None:
    _choose_dice(play, ChooseDice(USUAL_STYLE))


def _describe_dice(play: Turn, command: DescribeDice) -> None:
    play.tell(DiceDescribed([command.style] if command.style else [*STYLES]))


def _end_names(play: Turn) -> None:
    roster.check_enough_players(play)
    for hero in play.state.present():
        hero.abilities_to_ask = [name for name, value in hero.abilities.items() if not value]


def asked_of(game: Story) -> Hero | None:
    return next((one for one in game.present() if one.abilities_to_ask), None)


def _asked(game: Story) -> Hero:
    hero = asked_of(game)
    assert hero is not None
    return hero


def _set_stat(play: Turn, command: SetStat) -> None:
    tracks.set_stat(play, command)
    hero = play.state.named(command.player)
    hero.abilities_to_ask = [name for name in hero.abilities_to_ask if name != command.stat]


def _give_number(play: Turn, command: GiveNumber) -> None:
    hero = _asked(play.state)
    _set_stat(play, SetStat(hero.name, hero.abilities_to_ask[0], command.number))


def _give_ability(play: Turn, command: GiveAbility) -> None:
    _set_stat(play, SetStat(play.actor or _asked(play.state).name, command.stat, command.number))


def _skip_number(play: Turn) -> None:
    _give_number(play, GiveNumber(0))


def _start_playing(play: Turn) -> None:
    game = play.state
    skipped = sum(len(one.abilities_to_ask) for one in game.present())
    for hero in game.players:
        hero.abilities_to_ask = []
    play.tell(GameIsReady(skipped, has_meters=bool(game.meters)))


def _name_game(play: Turn, command: NameGame) -> None:
    require(roster.name_key(command.text) and len(command.text) <= roster.LONGEST_NAME, BadName(roster.LONGEST_NAME))
    play.state.title = command.text
    play.tell(GameNamed(command.text))


def _is_made_by_voice(game: Story) -> bool:
    return game.is_made_by_voice


def _has_every_number(game: Story) -> bool:
    return asked_of(game) is None


def prompt(game: Story) -> Prompt | None:
    if game.step == "dice_style":
        choices = (ChooseDice.intent, DescribeDice.intent, OtherDice.intent, Next.intent)
        return Prompt("ask_dice_style", {"styles": [*STYLES]}, choices)
    if game.step == "abilities":
        answers = (NewAbility.intent, AbilitiesDone.intent, SplitAbility.intent, Next.intent)
        return Prompt("ask_abilities", {"count": len(game.abilities)}, answers)
    if game.step == "numbers" and (hero := asked_of(game)):
        facts = {"player": hero.name, "ability": hero.abilities_to_ask[0], "is_pool": game.roll_rule.is_pool}
        return Prompt("ask_number", facts, (GiveNumber.intent, GiveAbility.intent, Next.intent, StartPlaying.intent))
    return None


RULES: list[Rule[Story]] = [
    Rule("dice_style", ChooseDice, _choose_dice, to="abilities"),
    Rule("dice_style", DescribeDice, _describe_dice),
    Rule("dice_style", OtherDice, lambda play: play.tell(OtherDiceNeedAFile())),
    Rule("dice_style", Next, _keep_usual_dice, to="abilities"),
    Rule("abilities", NewAbility, sheet_design.add_ability),
    Rule("abilities", AbilitiesDone, to="names"),
    Rule("abilities", Next, to="names"),
    Rule("names", NamesDone, _end_names, to="numbers", when=_is_made_by_voice),
    Rule("names", Next, _end_names, to="numbers", when=_is_made_by_voice),
    Rule("numbers", GiveNumber, _give_number),
    Rule("numbers", GiveAbility, _give_ability),
    Rule("numbers", SetStat, _set_stat, suggested=False),
    Rule("numbers", Next, _skip_number),
    Rule("numbers", StartPlaying, _start_playing, to="playing"),
    Rule("numbers", AUTO, _start_playing, to="playing", when=_has_every_number),
    Rule(ANY_STEP, ChooseDice, _choose_dice, when=dice_are_open),
    Rule(ANY_STEP, ChooseDice, _choose_dice, listened_for=False),
    Rule(ANY_STEP, DescribeDice, _describe_dice, when=dice_are_open),
    Rule(ANY_STEP, NameGame, _name_game),
    *sheet_design.RULES,
]

SHORTCUTS = [Shortcut("numbers", StartPlaying.intent, (CallMove.intent, RollAbility.intent, Scene.intent))]

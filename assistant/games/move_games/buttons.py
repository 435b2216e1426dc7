"""The buttons for rolls, Conditions and XP."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from assistant.games.buttons import Button, Field, Group, Number, Option, Pick, Words, by_name, lead, numbered
from assistant.games.move_games.roll_views import ability_name, band_name
from assistant.games.move_games.views import ability_value, signed
from state_machine.dice import MOST_SIDES
from state_machine.formulas.formula import ABILITY, DIFFICULTY
from state_machine.formulas.rule import DiceRule
from state_machine.messages import Draft, Facts, Refusal
from state_machine.move_games import rolls
from state_machine.move_games.commands import (
    AdjustRoll,
    AwardXp,
    CallMove,
    CancelMove,
    ClearCondition,
    CorrectDifficulty,
    CorrectEdge,
    GiveDifficulty,
    MoveDetail,
    NewMove,
    RemoveMove,
    Scene,
    TakeCondition,
    WordResult,
)
from state_machine.move_games.reasons import NoAbilityChosen, NoConditionChosen
from state_machine.move_games.rolls import DIFFICULTIES
from state_machine.move_games.state import Character, GameOfMoves, Move, Roll

_USUAL_CONDITIONS = ("Shaken", "Hurt", "Exhausted", "Watched")


def edge(advantage: bool = False, disadvantage: bool = False) -> Pick:
    options = [
        Option("Neither", _edge(False, False)),
        Option("Advantage", _edge(True, False)),
        Option("Disadvantage", _edge(False, True)),
    ]
    chosen = _edge(advantage and not disadvantage, disadvantage and not advantage)
    return Pick("edge", "Advantage or disadvantage", options, chosen)


def edge_of_called(move: Move) -> Pick:
    """A disadvantage that the move was called with can be cancelled, but not turned into an advantage."""
    if not move.disadvantage or move.advantage:
        return edge(move.advantage, move.disadvantage)
    options = [Option("Disadvantage", _edge(False, True)), Option("Advantage too", _edge(True, True), "They cancel")]
    return Pick("edge", "Advantage or disadvantage", options, options[0].value)


def _edge(advantage: bool, disadvantage: bool) -> dict[str, bool]:
    return {"advantage": advantage, "disadvantage": disadvantage}


def player(game: GameOfMoves[Any]) -> Pick:
    return Pick("player", "Who", by_name(game.present()))


def scene(game: GameOfMoves[Any]) -> Button:
    return Button(
        "Frame the scene", Scene.intent, fields=[Pick("players", "In focus", by_name(game.present()), several=True)]
    )


def conditions(game: GameOfMoves[Any]) -> list[Button]:
    held = [(one.name, text) for one in game.present() for text in one.conditions]
    usual = dict.fromkeys([*_USUAL_CONDITIONS, *(text for _, text in held)])
    fields: list[Field] = [
        player(game),
        Pick("usual", "Condition", [*(Option(text, text) for text in usual), Option("Another", {})], {}),
        Words("text", "Another Condition", optional=True),
    ]
    clearing = [
        Button(f"{name} clears {text}", ClearCondition.intent, {"player": name, "text": text}) for name, text in held
    ]
    return [Button("Give the Condition", TakeCondition.intent, fields=fields, build=_condition), *clearing]


def _condition(slots: Facts) -> list[Draft]:
    text = slots.get("text") or slots.get("usual")
    if not text:
        raise Refusal(NoConditionChosen())
    return [TakeCondition(slots["player"], text).as_draft()]


def xp(game: GameOfMoves[Any]) -> list[Button]:
    def awards(slots: Facts) -> list[Draft]:
        return [Draft(AwardXp.intent, {"player": name, "number": slots["number"]}) for name in slots["players"]]

    fields = [
        Pick("players", "For", by_name(game.present()), several=True),
        Pick("number", "XP", numbered((1, 2, 3)), 1),
    ]
    return [Button("Give the XP", AwardXp.intent, fields=fields, build=awards)]


def ability(me: Character, chosen: str | None = None, is_added: bool = True) -> Pick:
    options = [
        Option(f"{ability_name(name)} {ability_value(value, is_added)}", name) for name, value in me.abilities.items()
    ]
    return Pick("ability", "Ability", options, chosen)


def _any_ability(abilities: Sequence[str], label: str) -> Pick:
    return Pick("ability", "Ability", [Option(label, {}), *(Option(ability_name(one), one) for one in abilities)], {})


def table_moves(game: GameOfMoves[Any], me: Character | None = None) -> list[Option]:
    moves = [one for one in game.table_moves if me is None or one.player in (None, me.id)]
    return [Option(one.name, one.name, ability_name(one.ability)) for one in moves]


def table_move(game: GameOfMoves[Any], me: Character) -> Button:
    """A move with no ability of its own asks for one next."""
    fields = [Pick("table_move", "Move", [replace(one, value={"move": one.value}) for one in table_moves(game, me)])]
    return rolling(game, me, "Roll", [*fields, edge(me.advantage_held)])


def rolling(game: GameOfMoves[Any], me: Character, label: str, fields: Sequence[Field]) -> Button:
    is_busy = game.move_of(me) or game.pending_roll_of(me.name)
    caution = "This takes the place of the move that you have not finished." * bool(is_busy)
    return Button(
        label, CallMove.intent, {"player": me.name}, _for_the_dice(game.roll_rules(), fields), caution=caution
    )


def _for_the_dice(rules: Sequence[DiceRule], fields: Sequence[Field], modifier: int = 0) -> list[Field]:
    """Advantage only if the dice have it, and a bonus if they are the table's own."""
    fitting = [one for one in fields if one.slot != "edge" or any(rule.takes_advantage for rule in rules)]
    if all(rule.is_usual for rule in rules):
        return fitting
    step = 10 if rules[0].roll.groups[0].sides == MOST_SIDES else 1
    bonuses = sorted({modifier, *range(-2 * step, 4 * step, step)})
    options = [Option(signed(one), one or ({"modifier": 0} if modifier else {})) for one in bonuses]
    label = "More or fewer dice" if all(rule.is_pool for rule in rules) else "Bonus"
    return [*fitting, Pick("modifier", label, options, modifier or {})]


def _difficulty(move: Move) -> Number:
    return Number("difficulty", "Difficulty", *DIFFICULTIES, move.difficulty)


def move_called(game: GameOfMoves[Any], me: Character, title_of: Callable[[str], str] = str) -> Iterator[Group]:
    move, mine = game.move_of(me) or (game.move if game.asks_who else None), {"player": me.name}
    if move and move.step == "called":
        rule = game.rule_for(move)
        fields: list[Field] = (
            [ability(me, move.ability, game.adds_abilities)] if me.abilities and rule.uses(ABILITY) else []
        )
        fields += [_difficulty(move)] * rule.uses(DIFFICULTY)
        fields = _for_the_dice([rule], [*fields, edge_of_called(move)], move.modifier)
        roll = Button("Roll", MoveDetail.intent, mine, fields, basis=move.name)
        yield lead(title_of(move.name), roll, Button("Cancel the move", CancelMove.intent, mine, basis=move.name))


def calling_for_rolls(
    game: GameOfMoves[Any], moves: Sequence[Option], abilities: Sequence[str], roll: Roll | None
) -> list[Button]:
    """The Keeper's. `roll` is the last, if it may still be corrected."""
    fields = [player(game), Pick("move", "Move", moves), _any_ability(abilities, "Their choice"), edge()]
    buttons = [
        Button("Call for the roll", CallMove.intent, fields=_for_the_dice(game.roll_rules(), fields), build=_call)
    ]
    for move in game.moves():
        name = game.player(move.player).name if move.player else ""
        label = f"Cancel {name}'s move" if name else "Cancel the move"
        if rolls.lacks(game, move) == DIFFICULTY:
            giving = f"Give {name} the difficulty"
            buttons.append(
                Button(giving, GiveDifficulty.intent, {"player": name}, [_difficulty(move)], basis=move.name)
            )
        buttons.append(Button(label, CancelMove.intent, {"player": name}, basis=move.name))
    if roll and roll.move.player is not None:
        name = game.player(roll.move.player).name
        had = replace(edge(roll.move.advantage, roll.move.disadvantage), label=f"{name}'s roll should have had")
        if roll.rule.takes_advantage:
            buttons.append(Button("Correct the roll", CorrectEdge.intent, {"roller": name}, [had], basis=roll.dice))
        if roll.rule.uses(DIFFICULTY):
            its = [_difficulty(roll.move)]
            buttons.append(
                Button("Correct the difficulty", CorrectDifficulty.intent, {"roller": name}, its, basis=roll.dice)
            )
        if not roll.rule.is_usual:
            change = [Pick("modifier", f"For {name}'s roll", [Option(signed(one), one) for one in (-1, 1, 2)], 1)]
            sides = {"target": "target", "die": "total"} if roll.rule.low_is_good else {"roll": ""}
            for what, side in sides.items():
                slots = {"roller": name} | ({"side": side} if side else {})
                buttons.append(Button(f"Adjust the {what}", AdjustRoll.intent, slots, change, basis=roll.dice))
    return buttons


def _call(slots: Facts) -> list[Draft]:
    if not (slots.get("move") or slots.get("ability")):
        raise Refusal(NoAbilityChosen())
    return [Draft(CallMove.intent, slots)]


def editing_moves(game: GameOfMoves[Any], abilities: Sequence[str]) -> Group:
    bands = dict.fromkeys(name for rule in game.roll_rules() for name in rule.names)
    move, band = (
        Pick("move", "Move", table_moves(game)),
        Pick("band", "Result", [Option(band_name(one), one) for one in bands]),
    )
    return Group(
        "The table's own moves",
        [
            Button(
                "Add a new move",
                NewMove.intent,
                fields=[Words("text", "The move's name"), _any_ability(abilities, "Asked for")],
            ),
            Button("Note a result", WordResult.intent, fields=[move, band, Words("text", "What happens")]),
            Button("Remove a move", RemoveMove.intent, fields=[move]),
        ],
    )


def clearing(me: Character) -> list[Button]:
    return [Button(f"Clear {text}", ClearCondition.intent, {"player": me.name, "text": text}) for text in me.conditions]


def own_conditions(me: Character) -> Group:
    taking = Button("Take a Condition", TakeCondition.intent, {"player": me.name}, [Words("text", "A new Condition")])
    return Group("My Conditions", [*clearing(me), taking])

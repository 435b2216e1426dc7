"""The Keeper's buttons."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.games.buttons import Button, Field, Group, Item, Option, Pick, Words, lead, numbered
from assistant.games.move_games import buttons as move_games
from assistant.games.move_games import keepers_buttons
from assistant.games.mysteries import buttons as mystery_buttons
from assistant.games.mysteries import keepers_buttons as keepers_mysteries
from assistant.games.public_access.buttons import shared
from assistant.games.public_access.views import STEP_NAMES
from state_machine.commands import Next
from state_machine.public_access import keys, moves, phases
from state_machine.public_access.commands import (
    AssignPrompt,
    FindTape,
    Jump,
    NextPrompt,
    PromptTold,
    RemovePrompt,
    SetPrompts,
    WordPrompt,
)
from state_machine.public_access.machine import RULES
from state_machine.public_access.state import ABILITIES, Campaign
from state_machine.state import Lull


def groups(game: Campaign) -> Iterator[Group]:
    # While a player's move is under way, the table waits for that.
    yield from (replace(one, is_a_chance=game.move_step != "no_move") for one in _step(game))
    is_just_found = any(one.clue and not (one.chosen or one.settled) for one in game.rolls())
    yield from keepers_mysteries.for_new_clues(game, is_just_found)
    yield from keepers_mysteries.desk(game, _tape_prompts(game))
    if game.step in phases.IN_ORDER:
        to_roll = [*shared.MOVES, *move_games.table_moves(game)]
        yield Group("Call for a roll", move_games.calling_for_rolls(game, to_roll, ABILITIES, moves.roll_in_play(game)))
        yield Group("Scenes", [move_games.scene(game)])
        yield Group("Tapes", _tapes(game))
    yield Group("Answer a Question", [mystery_buttons.answering(game)])
    yield Group("Conditions", move_games.conditions(game))
    yield Group("XP", move_games.xp(game))
    yield keepers_buttons.clocks(game)
    yield from keepers_buttons.groups(game)
    yield Group("Key prompts", _key_prompts(game), leads=game.step == "evening_closing")
    yield move_games.editing_moves(game, ABILITIES)
    yield Group("Phases", [Button(f"Move to {name.title()}", Jump.intent, {"phase": name}) for name in phases.STEPS])


def _step(game: Campaign) -> Iterator[Group]:
    if game.step not in phases.IN_ORDER:
        return
    title = "When the table is ready"
    if game.step == "dusk_tape":
        yield lead(title, *shared.TAPE_OR_NONE)
    elif game.step == "tape_scenes" and phases.waiting(game):
        yield lead(
            title,
            move_games.scene(game),
            Button("On to the next prompt", NextPrompt.intent, note="Without those scenes"),
        )
    elif game.step == "day_mystery":
        yield lead(title, *keepers_mysteries.presenting(game), *_onward(game))
    else:
        yield lead(title, *_onward(game))


def _onward(game: Campaign) -> list[Button]:
    """ "Next", by the name of where it leads."""
    after = RULES.apply(replace(game, lull=Lull()), Next().as_draft()).state
    if phases.phase(after) != phases.phase(game):
        return [Button(f"On to {phases.phase(after).title()}", Next.intent)]
    return [Button("Next", Next.intent, note=STEP_NAMES[after.step])]


def _tapes(game: Campaign) -> list[Button]:
    buttons = [shared.TAPE_OR_NONE[game.tape is not None]]
    buttons.append(Button("They find a tape", FindTape.intent, note=f"{game.tapes_found} found so far"))
    if tape := game.tape:
        left = range(tape.prompt, tape.prompts + 1)
        prompt = Pick("number", "Prompt", [Option(f"Prompt {n}", n, phases.teller(game, n)) for n in left])
        count = Pick("number", "How many prompts", numbered(range(tape.prompt, max(8, tape.prompts) + 1)), tape.prompts)
        buttons += [
            Button("Assign a prompt", AssignPrompt.intent, fields=[prompt, move_games.player(game)]),
            Button("Set the tape's length", SetPrompts.intent, fields=[count]),
        ]
    return buttons


def _tape_prompts(game: Campaign) -> Group:
    to_come, items = game.prompts_to_come(), []
    for number, text in sorted(to_come.items()):
        its = {"number": number}
        rewording = Button("Reword the prompt", WordPrompt.intent, its, [Words("text", "Its words", text)])
        items.append(
            Item(
                f"Prompt {number}",
                text,
                keepers_buttons.HIDDEN,
                [rewording, Button("Remove it", RemovePrompt.intent, its)],
            )
        )
    last = game.tape.prompts if game.tape else max([7, *to_come]) + 1
    free = [number for number in range(max(1, game.prompts_told), last + 1) if number not in to_come]
    fields: list[Field] = [Words("text", "Its words"), Pick("number", "Prompt", numbered(free), next(iter(free), None))]
    wording = Button("Prepare a prompt", WordPrompt.intent, fields=fields)
    return Group("Tonight's prompts" if game.tape else "The next tape", [wording], items=items, identity="tape")


def _key_prompts(game: Campaign) -> list[Button]:
    owing = dict.fromkeys(one["player"] for one in keys.owed(game))
    return [Button(f"{name}'s Key prompt is told", PromptTold.intent, {"player": name}) for name in owing]

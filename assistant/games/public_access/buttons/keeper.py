"""The Keeper's buttons."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.games.buttons import Button, Group, Option, Pick, Words, lead, numbered
from assistant.games.public_access.buttons import preparing, shared
from assistant.games.public_access.views import STEP_NAMES, mystery_title
from assistant.games.two_dice import buttons as two_dice
from assistant.games.two_dice import keepers_buttons
from state_machine.commands import Next
from state_machine.public_access import clues, keys, moves, mysteries, phases
from state_machine.public_access.commands import (
    AddClue,
    AssignPrompt,
    FindTape,
    Jump,
    NewMystery,
    NewQuestion,
    NextPrompt,
    PresentMystery,
    PromptTold,
    RemoveClue,
    RenameMystery,
    ResolveMystery,
    SetComplexity,
    SetPrompts,
    TakeOpportunity,
    WordClue,
    WordOpportunity,
    WordPrompt,
)
from state_machine.public_access.machine import RULES
from state_machine.public_access.state import ABILITIES, Campaign


def groups(game: Campaign) -> Iterator[Group]:
    # While a player's move is under way, the table waits for that.
    yield from (replace(one, is_a_chance=game.move_step != "no_move") for one in _step(game))
    yield shared.clue_to_file(game)
    roll = game.last_roll
    is_just_found = roll is not None and not roll.chosen and roll.move.name == "meddling"
    if clues.awaited_words(game):
        yield keepers_buttons.clues_to_give(game, game.active_numbers())
    yield Group("Words for a new Clue", shared.clue_wordings(game, 2), is_just_found, is_a_chance=True)
    if game.step in phases.IN_ORDER:
        to_roll = [*shared.MOVES, *two_dice.table_moves(game)]
        yield Group("Call for a roll", two_dice.calling_for_rolls(game, to_roll, ABILITIES, moves.roll_in_play(game)))
        yield Group("Scenes", [two_dice.scene(game)])
        yield Group("Tapes", _tapes(game))
    yield Group("Clues", _clues(game))
    yield Group("Questions", _questions(game))
    yield Group("Mysteries", _mysteries(game))
    yield Group("Conditions", two_dice.conditions(game))
    yield Group("XP", two_dice.xp(game))
    yield keepers_buttons.clocks(game)
    yield from preparing.groups(game)
    yield Group("Key prompts", _key_prompts(game), leads=game.step == "evening_closing")
    yield two_dice.editing_moves(game, ABILITIES)
    yield Group("Phases", [Button(f"Move to {name.title()}", Jump.intent, {"phase": name}) for name in phases.STEPS])


def _step(game: Campaign) -> Iterator[Group]:
    if game.step not in phases.IN_ORDER:
        return
    title = "When the table is ready"
    if game.step == "dusk_tape":
        yield lead(title, *shared.TAPE_OR_NONE)
    elif game.step == "tape_scenes" and phases.waiting(game):
        yield lead(
            title, two_dice.scene(game), Button("On to the next prompt", NextPrompt.intent, note="Without those scenes")
        )
    elif game.step == "day_mystery":
        yield lead(title, *_presenting(game), *_onward(game))
    else:
        yield lead(title, *_onward(game))


def _onward(game: Campaign) -> list[Button]:
    """ "Next", by the name of where it leads."""
    after = RULES.apply(game, Next().as_draft()).state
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
            Button("Assign a prompt", AssignPrompt.intent, fields=[prompt, two_dice.player(game)]),
            Button("Note a prompt's words", WordPrompt.intent, fields=[prompt, Words("text", "The prompt's words")]),
            Button("Set the tape's length", SetPrompts.intent, fields=[count]),
        ]
    return buttons


def _clues(game: Campaign) -> list[Button]:
    where = [shared.mystery(game)] if game.active_numbers() else []
    found = [
        Option(f"Mystery {mystery}, Clue {number}", {"mystery": mystery, "clue": number}, text)
        for mystery in game.active_numbers()
        for number, text in enumerate(game.clues_of(mystery), 1)
    ]
    clue = Pick("clue", "Clue", found)
    return [
        Button("Add a Clue", AddClue.intent, fields=[*where, Words("text", "Its words, if you like", optional=True)]),
        Button("Reword a Clue", WordClue.intent, fields=[clue, Words("text", "Its new words")]),
        Button("Strike a Clue", RemoveClue.intent, fields=[clue]),
    ]


def _questions(game: Campaign) -> list[Button]:
    complexity = Pick("complexity", "Complexity", numbered(range(1, 9)))
    words = Words("text", "Its words, if you like", optional=True)
    unanswered = [
        (mystery, number)
        for mystery in game.active_numbers()
        for number, question in enumerate(game.mysteries[mystery - 1].questions, 1)
        if not question.answered
    ]
    question, opportunity = shared.question(game, unanswered), Words("text", "Its Opportunity")
    taking = [
        Button(
            f"They take the Opportunity of {shared.question_title(game, mystery, number)}",
            TakeOpportunity.intent,
            {"mystery": mystery, "question": number},
        )
        for mystery, number in mysteries.open_opportunities(game)
    ]
    return [
        *taking,
        shared.answering(game),
        Button("Add a Question", NewQuestion.intent, fields=[shared.mystery(game), complexity, words]),
        Button("Change a Complexity", SetComplexity.intent, fields=[question, complexity]),
        Button("Note an Opportunity", WordOpportunity.intent, fields=[question, opportunity]),
    ]


def _presenting(game: Campaign) -> list[Button]:
    if not mysteries.has_free_slot(game):
        return []
    if waiting := [(number, game.mysteries[number - 1].name) for number in game.waiting_numbers()]:
        later = [Button(f"Present mystery {n}", PresentMystery.intent, {"mystery": n}, note=x) for n, x in waiting[1:]]
        return [Button("Present the next mystery", PresentMystery.intent, note=waiting[0][1]), *later]
    return [
        Button("Begin a mystery", NewMystery.intent, fields=[Words("text", "Its name, if you like", optional=True)])
    ]


def _mysteries(game: Campaign) -> list[Button]:
    resolving = [
        Button(f"Resolve {mystery_title(game, number)}", ResolveMystery.intent, {"mystery": number})
        for number in game.active_numbers()
    ]
    renaming = Button(
        "Rename a mystery", RenameMystery.intent, fields=[shared.mystery(game), Words("text", "Its new name")]
    )
    return [*_presenting(game), *resolving, renaming]


def _key_prompts(game: Campaign) -> list[Button]:
    owing = dict.fromkeys(one["player"] for one in keys.owed(game))
    return [Button(f"{name}'s Key prompt is told", PromptTold.intent, {"player": name}) for name in owing]

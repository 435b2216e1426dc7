"""The Keeper's buttons."""

from collections.abc import Iterator
from dataclasses import replace

from assistant.games.buttons import Button, Field, Group, Option, Pick, Words, by_name, lead, numbered, titled
from assistant.games.public_access.buttons import shared
from assistant.games.public_access.views import STEP_NAMES, mystery_title
from state_machine.messages import Command, Facts, Refusal
from state_machine.public_access import keys, moves, mysteries, phases, secrets
from state_machine.public_access.machine import RULES
from state_machine.public_access.state import ABILITIES, Campaign

_USUAL_CONDITIONS = ("Shaken", "Hurt", "Exhausted", "Watched")


def groups(game: Campaign) -> Iterator[Group]:
    # While a player's move is under way, the table waits for that.
    yield from (replace(one, is_a_chance=game.move_step != "no_move") for one in _step(game))
    yield shared.clue_to_file(game)
    roll = game.last_roll
    is_just_found = roll is not None and not roll.chosen and roll.move.name == "meddling"
    yield Group("Words for a new Clue", shared.clue_wordings(game, 2), is_just_found, is_a_chance=True)
    if game.step in phases.IN_ORDER:
        yield Group("Call for a roll", _rolls(game))
        yield Group("Scenes", [_scene(game)])
        yield Group("Tapes", _tapes(game))
    yield Group("Clues", _clues(game))
    yield Group("Questions", _questions(game))
    yield Group("Mysteries", _mysteries(game))
    yield Group("Conditions", _conditions(game))
    yield Group("XP", _xp(game))
    hidden = [(one["number"], one["text"]) for one in secrets.hidden(game)]
    yield Group("Secrets", [Button(f"Reveal secret {n}", "reveal_secret", {"number": n}, note=x) for n, x in hidden])
    yield Group("Key prompts", _key_prompts(game), leads=game.step == "evening_closing")
    yield Group("Phases", [Button(f"Move to {name.title()}", "jump", {"phase": name}) for name in phases.STEPS])


def _step(game: Campaign) -> Iterator[Group]:
    if game.step not in phases.IN_ORDER:
        return
    title = "When the table is ready"
    if game.step == "dusk_tape":
        yield lead(title, *shared.TAPE_OR_NONE)
    elif game.step == "tape_scenes" and phases.waiting(game):
        yield lead(title, _scene(game), Button("On to the next prompt", "next_prompt", note="Without those scenes"))
    elif game.step == "day_mystery":
        yield lead(title, *_presenting(game), *_onward(game))
    else:
        yield lead(title, *_onward(game))


def _onward(game: Campaign) -> list[Button]:
    """ "Next", by the name of where it leads."""
    after = RULES.apply(game, Command("next")).state
    if phases.phase(after) != phases.phase(game):
        return [Button(f"On to {phases.phase(after).title()}", "next")]
    return [Button("Next", "next", note=STEP_NAMES[after.step])]


def _player(game: Campaign) -> Pick:
    return Pick("player", "Who", by_name(game.present()))


def _scene(game: Campaign) -> Button:
    return Button(
        "Frame the scene", "scene", fields=[Pick("players", "In focus", by_name(game.present()), several=True)]
    )


def _rolls(game: Campaign) -> list[Button]:
    ability = Pick("ability", "Ability", [Option("Their choice", {}), *titled(ABILITIES)], {})
    buttons = [Button("Call for the roll", "move", fields=[_player(game), shared.MOVE, ability, shared.edge()])]
    roll = moves.roll_in_play(game)
    if game.move:
        buttons.append(shared.CANCEL_MOVE)
    elif roll and roll.move.player is not None:
        edge = replace(shared.edge(roll.move.advantage, roll.move.disadvantage), label="The last roll should have had")
        buttons.append(Button("Correct the roll", "correct_edge", fields=[edge]))
    return buttons


def _tapes(game: Campaign) -> list[Button]:
    buttons = [shared.TAPE_OR_NONE[game.tape is not None]]
    buttons.append(Button("They find a tape", "find_tape", note=f"{game.tapes_found} found so far"))
    if tape := game.tape:
        left = range(tape.prompt, tape.prompts + 1)
        prompt = Pick("number", "Prompt", [Option(f"Prompt {n}", n, phases.teller(game, n)) for n in left])
        count = Pick("number", "How many prompts", numbered(range(tape.prompt, max(8, tape.prompts) + 1)), tape.prompts)
        buttons += [
            Button("Assign a prompt", "assign_prompt", fields=[prompt, _player(game)]),
            Button("Note a prompt's words", "word_prompt", fields=[prompt, Words("text", "The prompt's words")]),
            Button("Set the tape's length", "set_prompts", fields=[count]),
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
        Button("Add a Clue", "add_clue", fields=[*where, Words("text", "Its words, if you like", optional=True)]),
        Button("Reword a Clue", "word_clue", fields=[clue, Words("text", "Its new words")]),
        Button("Strike a Clue", "remove_clue", fields=[clue]),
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
            "take_opportunity",
            {"mystery": mystery, "question": number},
        )
        for mystery, number in mysteries.open_opportunities(game)
    ]
    return [
        *taking,
        shared.answering(game),
        Button("Add a Question", "new_question", fields=[shared.mystery(game), complexity, words]),
        Button("Change a Complexity", "set_complexity", fields=[question, complexity]),
        Button("Note an Opportunity", "word_opportunity", fields=[question, opportunity]),
    ]


def _presenting(game: Campaign) -> list[Button]:
    if not mysteries.has_free_slot(game):
        return []
    if waiting := [one.name for one in game.mysteries if one.status == "waiting"]:
        return [Button("Present the next mystery", "present_mystery", note=waiting[0])]
    return [Button("Begin a mystery", "new_mystery", fields=[Words("text", "Its name, if you like", optional=True)])]


def _mysteries(game: Campaign) -> list[Button]:
    resolving = [
        Button(f"Resolve {mystery_title(game, number)}", "resolve_mystery", {"mystery": number})
        for number in game.active_numbers()
    ]
    renaming = Button(
        "Rename a mystery", "rename_mystery", fields=[shared.mystery(game), Words("text", "Its new name")]
    )
    return [*_presenting(game), *resolving, renaming]


def _conditions(game: Campaign) -> list[Button]:
    held = [(player.name, text) for player in game.present() for text in player.conditions]
    usual = dict.fromkeys([*_USUAL_CONDITIONS, *(text for _, text in held)])
    fields: list[Field] = [
        _player(game),
        Pick("usual", "Condition", [*(Option(text, text) for text in usual), Option("Another", {})], {}),
        Words("text", "Another Condition", optional=True),
    ]
    clearing = [
        Button(f"{name} clears {text}", "clear_condition", {"player": name, "text": text}) for name, text in held
    ]
    return [Button("Give the Condition", "take_condition", fields=fields, build=_condition), *clearing]


def _condition(slots: Facts) -> list[Command]:
    text = slots.get("text") or slots.get("usual")
    if not text:
        raise Refusal("no_condition_chosen")
    return [Command("take_condition", {"player": slots["player"], "text": text})]


def _xp(game: Campaign) -> list[Button]:
    def awards(slots: Facts) -> list[Command]:
        return [Command("award_xp", {"player": name, "number": slots["number"]}) for name in slots["players"]]

    fields = [
        Pick("players", "For", by_name(game.present()), several=True),
        Pick("number", "XP", numbered((1, 2, 3)), 1),
    ]
    return [Button("Give the XP", "award_xp", fields=fields, build=awards)]


def _key_prompts(game: Campaign) -> list[Button]:
    owing = dict.fromkeys(one["player"] for one in keys.owed(game))
    return [Button(f"{name}'s Key prompt is told", "prompt_told", {"player": name}) for name in owing]

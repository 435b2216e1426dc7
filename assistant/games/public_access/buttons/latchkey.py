"""The buttons of a Latchkey's player."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from assistant.games.buttons import Button, Group, Option, Pick, Words, by_name, chance, lead, titled
from assistant.games.public_access.buttons import shared
from assistant.games.public_access.views import KEYS, move_title
from assistant.games.two_dice import buttons as two_dice
from state_machine.commands import Next
from state_machine.messages import Draft, Facts
from state_machine.public_access import keys, moves, phases
from state_machine.public_access.commands import (
    AddDawnQuestion,
    AddItem,
    AddMemory,
    AddMove,
    Advance,
    BackDown,
    ChooseBonus,
    ChooseElectives,
    DawnYes,
    GoThrough,
    MarkItem,
    NameKey,
    NameLatchkey,
    NewLatchkey,
    Nostalgia,
    PromptTold,
    TurnKey,
)
from state_machine.public_access.state import ABILITIES, Campaign, Latchkey
from state_machine.two_dice.commands import CallMove
from state_machine.two_dice.state import BANDS

SCENE_STEPS = ("day_mystery", "day_scenes", "night_scenes", "tape_scenes")
_KEY_STEPS = ("dawn_keys", "dusk_keys", "evening_closing")
_UNWORDED_QUESTIONS = 8


def groups(game: Campaign, me: Latchkey) -> Iterator[Group]:
    mine = {"player": me.name}
    told = Button("My Key prompt is told", PromptTold.intent, mine)
    if me.attendance == "retired":
        yield lead("Your Latchkey has retired", told, Button("Start a new Latchkey", NewLatchkey.intent, mine))
        return
    yield from _move_under_way(game, me)
    if me in keys.undecided(game):
        yield lead("Which Key?", *_keys(game, me, NameKey.intent))
    if game.step in _KEY_STEPS:
        yield lead("Tell your Key's prompt", told)
    yield from _step(game, me)
    yield shared.clue_to_file(game)
    if game.nostalgic[1:] == [me.id]:
        yield lead("Invent a Clue", *shared.clue_wordings(game, 1))
    if me.id in game.nostalgic:
        yield chance("You may clear a fitting Condition", *two_dice.clearing(me))
    if game.step in phases.IN_ORDER:
        yield from _in_play(game, me, told)
    if me.advancements_due:
        yield Group("Spend your advancement", _advancement(me), leads=phases.phase(game) == "dawn", is_a_chance=True)
    yield two_dice.own_conditions(me)
    yield Group("My Corner", _corner(me))
    yield Group("Change my Latchkey", _changes(game, me))


def _in_play(game: Campaign, me: Latchkey, told: Button) -> Iterator[Group]:
    mine, is_busy = {"player": me.name}, game.move is not None or moves.choice_is_open(game)
    roll = Button(
        "Roll",
        CallMove.intent,
        mine,
        [Pick("move", "Move", shared.MOVES), two_dice.ability(me), two_dice.edge(me.advantage_held)],
    )
    if _may_lift(game, me):
        yield replace(chance("Turn a Key to lift your roll?", *_keys(game, me, TurnKey.intent)), fades=True)
    yield Group("Make a move", [roll], leads=game.step in SCENE_STEPS and not is_busy)
    yield Group("The table's own moves", [two_dice.table_move(game, me)])
    friend = Pick("other", "Share the moment with", by_name(one for one in game.present() if one is not me))
    yield Group("Nostalgic Move", [Button("Share a memory", Nostalgia.intent, fields=[friend], build=_shared_with(me))])
    yield Group("Answer a Question", [shared.answering(game)], leads=shared.is_answer_due(game))
    yield Group("My Keys", [told, *_keys(game, me, TurnKey.intent)])


def _shared_with(me: Latchkey) -> Callable[[Facts], list[Draft]]:
    return lambda slots: [Nostalgia([me.name, slots["other"]]).as_draft()]


def _move_under_way(game: Campaign, me: Latchkey) -> Iterator[Group]:
    mine = {"player": me.name}
    yield from two_dice.move_called(game, me, f"Your {move_title(game.move.name)}" if game.move else "")
    choices = Button("Go through with it", GoThrough.intent, mine), Button("Back down", BackDown.intent, mine)
    yield lead("Do you go on?", *choices)


def _may_lift(game: Campaign, me: Latchkey) -> bool:
    """Whether a Key is worth suggesting: for this player's roll, if it is under ten and not yet lifted."""
    roll = moves.roll_in_play(game)
    if roll is None or roll.lifts or roll.band in BANDS[2:]:
        return False
    return roll.move.player in (None, me.id) and me.id not in roll.keys_turned


def _keys(game: Campaign, me: Latchkey, intent: str) -> list[Button]:
    buttons = []
    for key, name in KEYS.items():
        left = len(keys.free_boxes(game, me, key))
        note = "The last box retires your Latchkey" if (key, left) == ("desolation", 1) else f"{left} left"
        buttons.append(Button(name, intent, {"player": me.name, "key": key}, note=note))
    return buttons


def _step(game: Campaign, me: Latchkey) -> Iterator[Group]:
    mine = {"player": me.name}
    if game.step == "dawn_questions":
        yield lead("Dawn questions: each yes is 1 XP", *_dawn_answers(me))
    elif game.step == "dawn_electives" and (count := game.settings.elective_questions):
        questions = me.dawn_questions if len(me.dawn_questions) >= count else [""] * _UNWORDED_QUESTIONS
        options = [Option(f"Question {number}", number, text) for number, text in enumerate(questions, 1)]
        chosen = Pick("faces", f"Choose {count}, by their numbers on your sheet", options, me.electives, several=True)
        yield lead("Elective Dawn questions", Button("Choose these questions", ChooseElectives.intent, mine, [chosen]))
    elif game.step == "dusk_tape":
        yield lead("An Odyssey tape tonight?", *shared.TAPE_OR_NONE)
    elif game.step == "tape_prompt" and phases.teller(game, game.live_tape.prompt) == me.name:
        yield lead(f"Tell prompt {game.live_tape.prompt} of the tape", Button("My prompt is told", Next.intent))


def _dawn_answers(me: Latchkey) -> list[Button]:
    # The book's own questions have no words here, so any yes beyond those that have takes the next number.
    unworded = max([len(me.dawn_questions), *me.answered_yes]) + 1
    labels = {number: f"Yes to question {number}" for number in range(1, len(me.dawn_questions) + 1)}
    labels[unworded] = "Yes to another question" if unworded > 1 else "Yes to a question"
    notes = dict(enumerate(me.dawn_questions, 1))
    return [
        Button(label, DawnYes.intent, {"player": me.name, "number": number}, note=notes.get(number, ""), timeless=True)
        for number, label in labels.items()
    ]


def _advancement(me: Latchkey) -> list[Button]:
    mine = {"player": me.name}
    return [
        Button("Raise an ability", Advance.intent, mine, [two_dice.ability(me)]),
        Button("Take another advancement", Advance.intent, mine, [Words("text", "What it is")]),
    ]


def _corner(me: Latchkey) -> list[Button]:
    mine = {"player": me.name}
    marking = [
        Button(
            f"Mark {item.text or f'item {n}'}",
            MarkItem.intent,
            mine | {"number": n},
            note="Advantage on your next roll",
        )
        for n, item in enumerate(me.corner, 1)
        if not item.marked
    ]
    return [*marking, Button("Add an item", AddItem.intent, mine, [Words("text", "A new item")])]


def _changes(game: Campaign, me: Latchkey) -> list[Button]:
    mine = {"player": me.name}
    when = Pick("phase", "It resolves at", titled(("dawn", "dusk")))
    buttons = [
        Button("Save the name", NameLatchkey.intent, mine, [Words("text", "Latchkey's name", me.character)]),
        Button("Save the bonus", ChooseBonus.intent, mine, [Pick("ability", "The +1 at creation", titled(ABILITIES))]),
        Button("Add a Dawn question", AddDawnQuestion.intent, mine, [Words("text", "A Dawn question")]),
        Button("Add a move", AddMove.intent, mine, [Words("text", "A move of your own"), when]),
    ]
    if len(me.takes_you_back) < game.settings.takes_you_back:
        buttons.insert(
            2, Button("Add a memory", AddMemory.intent, mine, [Words("text", "A thing that Takes you Back")])
        )
    return buttons

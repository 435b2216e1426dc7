"""The buttons of a Latchkey's player."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from assistant.games.buttons import Button, Group, Option, Pick, Words, by_name, chance, identities, lead, titled
from assistant.games.move_games import buttons as move_games
from assistant.games.mysteries import buttons as mystery_buttons
from assistant.games.public_access.buttons import shared
from assistant.games.public_access.views import KEYS, move_title
from assistant.speaking.sentences import spoken
from state_machine.commands import Next
from state_machine.formulas.rule import BANDS
from state_machine.messages import Draft, Facts
from state_machine.public_access import keys, latchkeys, moves, phases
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
    yield from mystery_buttons.clues_to_file(game, me)
    yield Group("Invent a Clue", mystery_buttons.clue_wordings(game, me.id), leads=me.id in game.nostalgic)
    if me.id in game.nostalgic:
        yield chance("You may clear a fitting Condition", *move_games.clearing(me))
    if game.step in phases.IN_ORDER:
        yield from _in_play(game, me, told)
    if me.advancements_due:
        yield Group("Spend your advancement", _advancement(me), leads=phases.phase(game) == "dawn", is_a_chance=True)
    yield move_games.own_conditions(me)
    yield Group("My Corner", _corner(me))
    yield Group("Change my Latchkey", _changes(game, me))


def _in_play(game: Campaign, me: Latchkey, told: Button) -> Iterator[Group]:
    is_busy = game.move_of(me) or game.asks_who or _is_choosing(game, me)
    fields = [Pick("move", "Move", shared.MOVES), move_games.ability(me), move_games.edge(me.advantage_held)]
    roll = move_games.rolling(game, me, "Roll", fields)
    if _may_lift(game, me):
        yield replace(chance("Turn a Key to lift your roll?", *_keys(game, me, TurnKey.intent)), fades=True)
    yield Group("Make a move", [roll], leads=game.step in SCENE_STEPS and not is_busy)
    yield Group("The table's own moves", [move_games.table_move(game, me)])
    friend = Pick("other", "Share the moment with", by_name(one for one in game.present() if one is not me))
    yield Group("Nostalgic Move", [Button("Share a memory", Nostalgia.intent, fields=[friend], build=_shared_with(me))])
    yield Group("Answer a Question", [mystery_buttons.answering(game)], leads=shared.is_answer_due(game))
    yield Group("My Keys", [told, *_keys(game, me, TurnKey.intent)])


def _shared_with(me: Latchkey) -> Callable[[Facts], list[Draft]]:
    return lambda slots: [Nostalgia([me.name, slots["other"]]).as_draft()]


def _is_choosing(game: Campaign, me: Latchkey) -> bool:
    return moves.choice_is_open(game) and game.rolls()[-1].move.player == me.id


def _move_under_way(game: Campaign, me: Latchkey) -> Iterator[Group]:
    mine, own = {"player": me.name}, game.move_of(me)
    yield from move_games.move_called(game, me, lambda name: f"Your {move_title(name)}")
    choices = [
        Button(label, kind.intent, mine, basis=own and own.name)
        for label, kind in (("Go through with it", GoThrough), ("Back down", BackDown))
    ]
    # A Day Move's choice may have been made in the player's own words, so in time it folds away.
    is_asked = bool(own) or _is_choosing(game, me)
    if not game.pending_roll_of(me.name):
        title = f"Your {'Night' if own else 'Day'} Move: do you go on?"
        yield Group(title, choices, leads=True, is_a_chance=not is_asked, fades=not is_asked)


def _may_lift(game: Campaign, me: Latchkey) -> bool:
    """Whether a Key is worth suggesting: for this player's roll, if it is under ten and not yet lifted."""
    roll = keys.roll_to_lift(game, me)
    if roll is None or roll.lifts or roll.band in BANDS[2:] or roll.chosen or game.move_of(me):
        return False
    return me.id not in roll.keys_turned


def _for_nothing(game: Campaign, me: Latchkey) -> str:
    roll = keys.roll_to_lift(game, me)
    if roll is None:
        return "You have no roll to lift, so the Key would be spent for nothing."
    if roll.band == BANDS[-1]:
        return "Your roll is 12 or more already, so the Key would lift nothing."
    return "You have turned a Key for this answer already." * (me.id in roll.keys_turned)


def _keys(game: Campaign, me: Latchkey, intent: str) -> list[Button]:
    buttons, waste = [], "" if me in keys.undecided(game) else _for_nothing(game, me)
    for key, name in KEYS.items():
        left = len(keys.free_boxes(game, me, key))
        retires = "The last box retires your Latchkey" * ((key, left) == ("desolation", 1))
        caution = f"{waste} {retires and retires + '.'}".strip()
        slots = {"player": me.name, "key": key}
        buttons.append(Button(name, intent, slots, note=retires or f"{left} left", basis=me.boxes, caution=caution))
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
        Button(label, DawnYes.intent, {"player": me.name, "number": number}, note=notes.get(number, ""))
        for number, label in labels.items()
    ]


def _advancement(me: Latchkey) -> list[Button]:
    mine = {"player": me.name}
    return [
        Button("Raise an ability", Advance.intent, mine, [move_games.ability(me)]),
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
            identity=identity,
        )
        for n, (item, identity) in enumerate(zip(me.corner, identities(one.text for one in me.corner), strict=True), 1)
        if not item.marked
    ]
    return [*marking, Button("Add an item", AddItem.intent, mine, [Words("text", "A new item")])]


def _changes(game: Campaign, me: Latchkey) -> list[Button]:
    mine = {"player": me.name}
    bonus, corrected = Pick("ability", "The +1 at creation", titled(ABILITIES)), latchkeys.corrected_abilities(game, me)
    reset = f"This puts {spoken([one.title() for one in corrected])} back to the starting value, before the +1."
    when = Pick("phase", "It resolves at", titled(("dawn", "dusk")))
    buttons = [
        Button("Save the name", NameLatchkey.intent, mine, [Words("text", "Latchkey's name", me.character)]),
        Button("Save the bonus", ChooseBonus.intent, mine, [bonus], caution=reset * bool(corrected)),
        Button("Add a Dawn question", AddDawnQuestion.intent, mine, [Words("text", "A Dawn question")]),
        Button("Add a move", AddMove.intent, mine, [Words("text", "A move of your own"), when]),
    ]
    if len(me.takes_you_back) < game.settings.takes_you_back:
        buttons.insert(
            2, Button("Add a memory", AddMemory.intent, mine, [Words("text", "A thing that Takes you Back")])
        )
    return buttons

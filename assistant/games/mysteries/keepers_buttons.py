"""Each mystery for the Keeper: what is prepared, revealed and still hidden, with the buttons that mend it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from assistant.games.buttons import Button, Group, Item, Pick, Words, identities, numbered
from assistant.games.move_games import keepers_buttons
from assistant.games.move_games.keepers_buttons import HIDDEN, PREPARED, REVEALED
from assistant.games.mysteries.buttons import clue_wordings, clues_to_file
from assistant.games.mysteries.views import mystery_title
from state_machine.mysteries import mysteries
from state_machine.mysteries.clues import awaited_words
from state_machine.mysteries.commands import (
    AddClue,
    MoveClue,
    NewMystery,
    NewQuestion,
    PrepareMystery,
    PrepareQuestion,
    PresentMystery,
    RemoveClue,
    RemoveMystery,
    RemoveQuestion,
    RenameMystery,
    ReopenMystery,
    ResolveMystery,
    SetComplexity,
    TakeOpportunity,
    WordClue,
    WordOpportunity,
    WordQuestion,
    WordRewards,
)
from state_machine.mysteries.state import ClueRef, GameOfMysteries

_STANDING = {"active": "In play", "waiting": PREPARED, "resolved": "Resolved"}
_ALOUD = "The table hears it now"
_COMPLEXITIES = numbered(range(1, 9))
_IF_YOU_LIKE = Words("text", "Its words, if you like", optional=True)


def desk(game: GameOfMysteries[Any], *others: Group) -> list[Group]:
    """`others` are what else the Keeper of this game prepares."""
    return [replace(one, is_on_the_desk=True) for one in _groups(game, others)]


def _groups(game: GameOfMysteries[Any], others: Sequence[Group]) -> Iterator[Group]:
    resolved = [number for number in game.known_numbers() if number not in game.active_numbers()]
    for number in (*game.active_numbers(), *game.waiting_numbers(), *resolved):
        yield _mystery(game, number)
    yield Group("Clues that wait for a mystery", [], items=list(_clues(game, 0)))
    yield keepers_buttons.secrets(game, "Secrets of no mystery", {"mystery": 0})
    yield from others
    loose = [Button("Add a Clue", AddClue.intent, fields=[_IF_YOU_LIKE])] * (not game.active_numbers())
    yield Group("New mysteries", [*new_mysteries(game), *loose])


def new_mysteries(game: GameOfMysteries[Any]) -> list[Button]:
    return [Button("Prepare a mystery", PrepareMystery.intent, fields=[Words("text", "Its name")]), *_beginning(game)]


def for_new_clues(game: GameOfMysteries[Any], is_just_found: bool) -> Iterator[Group]:
    yield from clues_to_file(game)
    if awaited_words(game):
        yield keepers_buttons.clues_to_give(game, game.active_numbers())
    yield Group("Words for a new Clue", clue_wordings(game)[-3:], is_just_found, is_a_chance=True)


def presenting(game: GameOfMysteries[Any]) -> list[Button]:
    waiting = [(number, game.mysteries[number - 1].name) for number in game.waiting_numbers()]
    buttons = [Button(f"Present mystery {n}", PresentMystery.intent, {"mystery": n}, note=name) for n, name in waiting]
    return buttons or _beginning(game)


def _beginning(game: GameOfMysteries[Any]) -> list[Button]:
    name = Words("text", "A new mystery's name, if you like", optional=True)
    return [Button("Begin a mystery", NewMystery.intent, fields=[name])] * mysteries.has_free_slot(game)


def _mystery(game: GameOfMysteries[Any], number: int) -> Group:
    mystery, its = game.mysteries[number - 1], {"mystery": number}
    waits, is_resolved = mystery.status == "waiting", mystery.status == "resolved"
    rewards = Button("Save the Rewards", WordRewards.intent, its, [Words("text", "Rewards", mystery.rewards)])
    renaming = Button(
        "Rename the mystery", RenameMystery.intent, its, [Words("text", "Its name", mystery.name)], _ALOUD * (not waits)
    )
    removing = Button(
        "Remove the mystery", RemoveMystery.intent, its, caution="Its Questions, Clues and secrets go with it."
    )
    items = [
        *_questions(game, number),
        *_clues(game, number),
        *keepers_buttons.secret_items(game, number),
        Item("Rewards", mystery.rewards, (REVEALED if is_resolved else HIDDEN) * bool(mystery.rewards), [rewards]),
        *[Item("Add to this mystery", buttons=_additions(number, waits))] * (not is_resolved),
        Item("Rename or remove it", buttons=[renaming, removing]),
    ]
    onward = [
        Button(f"Present mystery {number}", PresentMystery.intent, its, identity=("in its place", number)),
        Button(f"Resolve mystery {number}", ResolveMystery.intent, its),
        Button(f"Reopen mystery {number}", ReopenMystery.intent, its),
    ]
    title, standing = mystery_title(game, number), _STANDING[mystery.status]
    return Group(
        title, onward, items=items, identity=number, standing=standing, is_open=game.active_numbers() == [number]
    )


def _additions(number: int, waits: bool) -> list[Button]:
    its, complexity = {"mystery": number}, Pick("complexity", "Complexity", _COMPLEXITIES)
    at_once = [
        Button("Add a Clue", AddClue.intent, its, [_IF_YOU_LIKE], _ALOUD),
        Button("Add a Question", NewQuestion.intent, its, [complexity, _IF_YOU_LIKE], _ALOUD),
    ]
    question = Button("Prepare a Question", PrepareQuestion.intent, its, [Words("text", "Its words"), complexity])
    return [*at_once * (not waits), question, *keepers_buttons.preparing(its)]


def _questions(game: GameOfMysteries[Any], mystery: int) -> Iterator[Item]:
    questions, is_known = game.mysteries[mystery - 1].questions, game.mysteries[mystery - 1].is_known
    for number, (one, identity) in enumerate(zip(questions, identities(q.text for q in questions), strict=True), 1):
        its = {"mystery": mystery, "question": number}
        complexity = Pick("complexity", "Complexity", _COMPLEXITIES, one.complexity)
        opportunity = Words("text", "Its Opportunity", one.opportunity)
        buttons = [
            Button(
                "Reword the Question",
                WordQuestion.intent,
                its,
                [Words("text", "Its words", one.text)],
                _ALOUD * is_known,
            ),
            Button("Set the Complexity", SetComplexity.intent, its, [complexity]),
            Button("Remove the Question", RemoveQuestion.intent, its),
        ]
        opening = [Button("Save the Opportunity", WordOpportunity.intent, its, [opportunity])]
        if (mystery, number) in mysteries.open_opportunities(game):
            opening.insert(0, Button("They take the Opportunity", TakeOpportunity.intent, its))
        standing = "Answered" if one.answered else REVEALED * bool(one.text) if is_known else PREPARED
        yield Item(f"Question {number}, Complexity {one.complexity}", one.text, standing, buttons, ("q", identity))
        yield from keepers_buttons.secret_items(game, mystery, number)
        standing = "Taken" if one.opportunity_taken else "Open" if one.answered else HIDDEN * bool(one.opportunity)
        yield Item(f"Opportunity {number}", one.opportunity, standing, opening, ("o", identity))


def _clues(game: GameOfMysteries[Any], mystery: int) -> Iterator[Item]:
    clues, is_known = game.clues_of(mystery), not mystery or game.mysteries[mystery - 1].is_known
    for number, (text, identity) in enumerate(zip(clues, identities(clues), strict=True), 1):
        its = {"mystery": mystery, "clue": number}
        buttons = [
            Button("Reword the Clue", WordClue.intent, its, [Words("text", "Its words", text)]),
            Button("Strike the Clue", RemoveClue.intent, its),
            *(
                Button(f"Move it to mystery {other}", MoveClue.intent, its | {"destination": other})
                for other in game.active_numbers()
                if other != mystery and is_known
            ),
        ]
        found = game.find_of(ClueRef(mystery, number))
        yield Item(
            f"Clue {number}",
            text,
            REVEALED if is_known else PREPARED,
            buttons,
            ("c", found.serial if found else identity),
        )

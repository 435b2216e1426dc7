"""The Keeper's buttons for secrets, side characters and clocks."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from assistant.games.buttons import Button, Field, Group, Number, Option, Pick, Words, chance
from state_machine.two_dice import secrets
from state_machine.two_dice.commands import (
    MoveClock,
    NewClock,
    NewSideCharacter,
    RemoveClock,
    RemoveSideCharacter,
    RewordSideCharacter,
)
from state_machine.two_dice.secret_commands import (
    NewSecret,
    NewSecretClock,
    PrepareClue,
    PrepareSideCharacter,
    RemoveSecret,
    RevealSecret,
    RewordSecret,
)
from state_machine.two_dice.state import SIZES, GameOfMoves

_CLOCK: list[Field] = [Words("text", "The clock's name"), Number("number", "Segments", SIZES[0], SIZES[-1], 4)]


def clocks(game: GameOfMoves[Any], leads: bool = False) -> Group:
    hidden = {name: one.clock for name, one in game.hidden_clocks().items() if one.clock}
    buttons = [
        Button(
            f"{verb} {name}",
            MoveClock.intent,
            {"clock": name, "step": step},
            note=f"{one.marked} of {one.size}" + ", hidden" * (name in hidden),
        )
        for name, one in (game.clocks | hidden).items()
        for verb, step in (("Tick", 1), ("Untick", -1))
    ]
    return Group("Clocks", buttons, leads)


def clues_to_give(game: GameOfMoves[Any], mysteries: Collection[int] = ()) -> Group:
    unused = secrets.unused_clues(game, mysteries)
    buttons = [
        Button(f"Give secret {one.number}", RevealSecret.intent, {"number": one.number}, note=one.text)
        for one in unused
    ]
    return chance("Clues that you have prepared", *buttons)


def groups(game: GameOfMoves[Any], mystery: Sequence[Field] = ()) -> Iterator[Group]:
    """`mystery` is the choice of one, in a game that has them."""
    preparing = [
        Button("Keep a secret", NewSecret.intent, fields=[Words("text", "A secret"), *mystery], timeless=True),
        Button(
            "Prepare a Clue", PrepareClue.intent, fields=[Words("text", "A Clue to hand out"), *mystery], timeless=True
        ),
        Button(
            "Prepare a side character",
            PrepareSideCharacter.intent,
            fields=[Words("text", "A name; anything after a comma stays yours")],
            timeless=True,
        ),
        Button("Add a secret clock", NewSecretClock.intent, fields=_CLOCK, timeless=True),
    ]
    yield Group("Prepare in secret", preparing)
    hidden = [one for one in game.hidden() if one.number]
    secret = Pick("number", "Secret", [Option(f"Secret {one.number}", one.number, one.text) for one in hidden])
    revealing = [
        Button(f"Reveal secret {one.number}", RevealSecret.intent, {"number": one.number}, note=one.text)
        for one in hidden
    ]
    mending = [
        Button("Reword a secret", RewordSecret.intent, fields=[secret, Words("text", "Its new words")]),
        Button("Remove a secret", RemoveSecret.intent, fields=[secret]),
    ]
    yield Group("Secrets", [*revealing, *mending])
    met = Pick("number", "Who", [Option(text, number) for number, text in enumerate(game.side_characters, 1) if text])
    people = [
        Button("They meet somebody", NewSideCharacter.intent, fields=[Words("text", "Whom")], timeless=True),
        Button("Reword a side character", RewordSideCharacter.intent, fields=[met, Words("text", "The new words")]),
        Button("Remove a side character", RemoveSideCharacter.intent, fields=[met]),
    ]
    yield Group("Side characters", people)
    removing = [Button(f"Remove {name}", RemoveClock.intent, {"clock": name}) for name in game.clocks]
    yield Group("New clocks", [Button("Add a clock", NewClock.intent, fields=_CLOCK), *removing])

"""The Keeper's buttons for secrets, side characters and clocks."""

from collections.abc import Collection, Iterator
from typing import Any

from assistant.games.buttons import Button, Field, Group, Item, Number, Words, chance
from state_machine.messages import Facts
from state_machine.move_games.commands import (
    MoveClock,
    NewClock,
    NewSideCharacter,
    RemoveClock,
    RemoveSideCharacter,
    RewordSideCharacter,
)
from state_machine.move_games.secret_commands import (
    NewSecret,
    NewSecretClock,
    PrepareClue,
    PrepareSideCharacter,
    RemoveSecret,
    RevealSecret,
    RewordSecret,
)
from state_machine.move_games.secrets import NOTE, unused_clues
from state_machine.move_games.state import SIZES, GameOfMoves

HIDDEN, PREPARED, REVEALED = "Hidden", "Prepared", "Revealed"
_KINDS = {
    "clue": "Clue to hand out",
    "side_character": "Side character",
    "clock": "Clock",
    "name": "The mystery's name",
    "text": "Words of Question {}",
    "opportunity": "Opportunity {}",
    "rewards": "Rewards",
}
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
    unused = unused_clues(game, mysteries)
    buttons = [
        Button(f"Give secret {one.number}", RevealSecret.intent, {"number": one.number}, note=one.text)
        for one in unused
    ]
    return chance("Clues that you have prepared", *buttons)


def preparing(place: Facts) -> list[Button]:
    return [
        Button("Keep a secret", NewSecret.intent, place, [Words("text", "A secret")]),
        Button("Prepare a Clue", PrepareClue.intent, place, [Words("text", "A Clue to hand out")]),
        Button(
            "Prepare a side character",
            PrepareSideCharacter.intent,
            place,
            [Words("text", "A name; anything after a comma stays yours")],
        ),
    ]


def secret_items(game: GameOfMoves[Any], mystery: int = 0, question: int = 0) -> Iterator[Item]:
    """One that is revealed into a place of its own, such as a Clue, is shown there."""
    for number, secret in enumerate(game.secrets, 1):
        if (
            (secret.mystery, secret.question) != (mystery, question)
            or not secret.text
            or (secret.revealed and secret.kind != NOTE)
        ):
            continue
        its, kind = {"number": number}, _KINDS.get(secret.kind, "").format(secret.question)
        mending = [
            Button(f"Reveal secret {number}", RevealSecret.intent, its),
            Button("Reword the secret", RewordSecret.intent, its, [Words("text", "Its words", secret.text)]),
            Button("Remove the secret", RemoveSecret.intent, its),
        ]
        size = f" ({secret.clock.marked} of {secret.clock.size})" if secret.clock else ""
        label, standing = ", ".join(filter(None, (f"Secret {number}", kind))), REVEALED if secret.revealed else HIDDEN
        yield Item(label, secret.text + size, standing, mending * (not secret.revealed), ("s", number))


def secrets(game: GameOfMoves[Any], title: str, place: Facts) -> Group:
    """`place` says that a new one belongs to no mystery, in a game that has them."""
    adding = Item(
        "Prepare in secret",
        buttons=[*preparing(place), Button("Add a secret clock", NewSecretClock.intent, fields=_CLOCK)],
    )
    return Group(title, [], items=[*secret_items(game), adding], is_on_the_desk=True, is_open=not place)


def groups(game: GameOfMoves[Any]) -> Iterator[Group]:
    met = []
    for number, text in enumerate(game.side_characters, 1):
        its = {"number": number}
        rewording = Button(
            "Reword the side character", RewordSideCharacter.intent, its, [Words("text", "Who they are", text)]
        )
        removing = Button("Remove the side character", RemoveSideCharacter.intent, its)
        met += [Item(text, buttons=[rewording, removing])] * bool(text)
    meeting = Button("They meet somebody", NewSideCharacter.intent, fields=[Words("text", "Whom")])
    yield Group("Side characters", [meeting], items=list({one.label: one for one in met}.values()))
    removing_clocks = [Button(f"Remove {name}", RemoveClock.intent, {"clock": name}) for name in game.clocks]
    yield Group("New clocks", [Button("Add a clock", NewClock.intent, fields=_CLOCK), *removing_clocks])

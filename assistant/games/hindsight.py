"""A journal read from its end, for a chronicle: who turned out to have played, and which words still stand."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from assistant.games.chronicle import Step
from state_machine.events import NoteKept, PlayerJoined, PlayerLeft, SeatRemoved
from state_machine.messages import Event
from state_machine.play import S
from state_machine.state import GameState, Player


def _origins(steps: Sequence[Step[S]], texts_of: Callable[[S], list[str]]) -> list[int | None]:
    """For each text of the list as it ends, the step that added it. None for one that is older than the journal."""
    origins: list[int | None] = [None] * len(texts_of(steps[0].before))
    for at, step in enumerate(steps):
        before, after = texts_of(step.before), texts_of(step.after)
        if len(after) < len(before):
            kept: list[int | None] = []
            for origin, text in zip(origins, before, strict=True):
                if after[len(kept) : len(kept) + 1] == [text]:
                    kept.append(origin)
            origins = kept
        origins += [at] * (len(after) - len(origins))
    return origins


def as_they_stand(
    steps: Sequence[Step[S]], texts_of: Callable[[S], list[str]], kind: Callable[[int, str], Event]
) -> list[Step[S]]:
    """The steps, with a `kind` of event for each text that is still in a list, in its present number and words."""
    if not steps:
        return []
    added: dict[int | None, list[Event]] = {}
    for number, (origin, text) in enumerate(zip(_origins(steps, texts_of), texts_of(steps[-1].after), strict=True), 1):
        added.setdefault(origin, []).extend([kind(number, text)] if text else [])
    tag = kind(0, "").tag
    return [
        replace(
            step,
            events=[*(one for one in step.events if one.name != tag), *(one.as_told() for one in added.get(at, ()))],
        )
        for at, step in enumerate(steps)
    ]


def with_present_notes(steps: Sequence[Step[S]]) -> list[Step[S]]:
    return as_they_stand(steps, lambda game: game.notes, NoteKept)


def _has_begun(game: GameState[Any]) -> bool:
    return not game.is_setting_up


def who_played(game: S, steps: Sequence[Step[S]], has_begun: Callable[[S], bool] = _has_begun) -> dict[int, S]:
    """By each one's id, the last state that has them at the table. A seat that was a mistake is left out."""
    last_seen, acted = {one.id: game for one in game.members()}, set[int]()
    for step in (one for one in steps if has_begun(one.before)):
        tags = {one.name for one in step.events}
        named = {one.facts.get("player") for one in step.events if one.name != PlayerJoined.tag}
        staying = {one.id for one in step.after.members()}
        for player in step.before.members():
            acted |= {player.id} if player.name in named else set()
            # With neither event, the seat was given up to be the Keeper.
            has_played = PlayerLeft.tag in tags or (player.id in acted and SeatRemoved.tag not in tags)
            if has_played and player.id not in staying:
                last_seen[player.id] = step.before
    return {one.id: last_seen[one.id] for one in game.players if one.id in last_seen}


def credit(player: Player) -> tuple[str, str]:
    """A line of the cast."""
    ending = {"left": "left the story", "retired": "retired"}.get(player.attendance)
    parts = (player.character and f"played by {player.name}", ending)
    return player.name_in_story, ", and ".join(filter(None, parts))

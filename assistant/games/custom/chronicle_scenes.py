"""A custom game's steps, parted into evenings and scenes. A table that frames no scenes gets some all the same."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from assistant.games.chronicle import Step
from state_machine.custom.state import Story
from state_machine.events import EveningBegun, PlayerJoined
from state_machine.messages import Event
from state_machine.move_games.events import ClockMoved, Rolled, SceneFramed, SecretRevealed, SideCharacterMet

# In rolls: what a paragraph or two can tell.
_USUAL_LENGTH = 8
# A longer stretch has longer scenes, so that more is merged and an evening stays a page or two.
_MOST_PARTS = 5
_TURNS_OF_THE_STORY = (SecretRevealed.tag, SideCharacterMet.tag, PlayerJoined.tag)

Steps = Sequence[Step[Story]]


@dataclass(frozen=True)
class Stretch:
    steps: Steps
    # The ids of the players whom it was framed for. A scene that only carries on from the last has none.
    focus: Sequence[int] = ()


def _with(kind: type[Event]) -> Callable[[Step[Story]], bool]:
    return lambda step: any(one.name == kind.tag for one in step.events)


def _parted(steps: Steps, opens_a_part: Callable[[Step[Story]], bool]) -> list[Steps]:
    starts = [at for at, step in enumerate(steps) if not at or opens_a_part(step)]
    return [steps[start:end] for start, end in zip(starts, [*starts[1:], len(steps)], strict=False)]


def evenings_of(steps: Steps) -> list[Steps]:
    return _parted(steps, _with(EveningBegun))


def _turns_the_story(step: Step[Story]) -> bool:
    ticks = filter(None, (one.read_as(ClockMoved) for one in step.events))
    return any(one.name in _TURNS_OF_THE_STORY for one in step.events) or any(one.marked == one.size for one in ticks)


def _in_readable_parts(steps: Steps) -> list[Steps]:
    """Cut only before a roll, which so keeps what it cost, and never between two tries at one thing."""
    left = sum(map(_with(Rolled), steps))
    length = max(_USUAL_LENGTH, -(-left // _MOST_PARTS))
    parts: list[list[Step[Story]]] = [[]]
    rolls, has_turned, last_try = 0, False, None
    for step in steps:
        has_turned |= rolls >= length // 2 and _turns_the_story(step)
        if roll := next(filter(None, (one.read_as(Rolled) for one in step.events)), None):
            if (has_turned or rolls >= length) and left >= length // 2 and (roll.player, roll.move) != last_try:
                parts.append([])
                rolls, has_turned = 0, False
            rolls, left, last_try = rolls + 1, left - 1, (roll.player, roll.move)
        parts[-1].append(step)
    return [*parts]


def scenes_of(evening: Steps) -> list[Stretch]:
    scenes = []
    for framed in _parted(evening, _with(SceneFramed)):
        first, *rest = _in_readable_parts(framed)
        scenes += [Stretch(first, first[0].after.focus if _with(SceneFramed)(first[0]) else ()), *map(Stretch, rest)]
    return scenes

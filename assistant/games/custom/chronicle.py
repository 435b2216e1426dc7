"""A custom game told afterwards: an evening is a chapter, and chronicle.toml has the words."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from assistant.games.chronicle import Chapter, Chronicle, Listing, Scene, Step, StoryHeard, free_roll, paragraphs, told
from assistant.games.custom import views
from assistant.games.two_dice.chronicle import appendices, typed_event
from assistant.games.two_dice.views import roll_line
from assistant.speaking.sentences import spoken
from state_machine.custom.events import TrackMarked
from state_machine.custom.state import Story
from state_machine.events import EveningBegun, FreeRoll, PlayerJoined, PlayerLeft
from state_machine.messages import Told
from state_machine.two_dice.commands import AwardXp
from state_machine.two_dice.events import (
    ClockAdded,
    ClockMoved,
    ConditionCleared,
    ConditionTaken,
    RollCorrected,
    Rolled,
    SceneFramed,
    SecretRevealed,
    SideCharacterMet,
    TableMoveResult,
    XpGained,
)

_told = partial(told, Path(__file__).parent)
# Events that chronicle.toml tells from their own facts, and from `who`.
_TOLD_AS_THEY_ARE = (
    *(TrackMarked, ClockMoved, ClockAdded, ConditionTaken, ConditionCleared, PlayerJoined, PlayerLeft),
    *(SecretRevealed, SideCharacterMet),
)
_READ = (StoryHeard, EveningBegun, SceneFramed, Rolled, RollCorrected, TableMoveResult, XpGained, *_TOLD_AS_THEY_ARE)


class _Telling:
    def __init__(self, game: Story, steps: Sequence[Step[Story]]) -> None:
        self._game, first = game, steps[0].before if steps else game
        self.chapters = [Chapter(f"Evening {first.evening}", steps[0].day if steps else None, [Scene()])]
        # The sentences that the last move stands in, and its place there: a correction tells it anew.
        self._last_move: tuple[list[str], int] = ([""], 0)
        self._moves = 0

    def _name(self, step: Step[Story], player: str) -> str:
        """A seat that was removed during set-up is not in the game any more."""
        seat = step.player_id(player)
        return next((one.name_in_story for one in self._game.players if one.id == seat), player)

    def note(self, saved: Told, step: Step[Story]) -> None:
        event, scenes = typed_event(saved, _READ), self.chapters[-1].scenes
        player = getattr(event, "player", None)
        scene, who = scenes[-1], self._name(step, player) if player else ""
        match event:
            case EveningBegun():
                self.chapters.append(Chapter(f"Evening {event.evening}", step.day, [Scene()]))
            case SceneFramed():
                scenes.append(Scene(spoken([self._name(step, one) for one in event.players])))
            case Rolled():
                self._last_move, self._moves = (scene.story, len(scene.story)), self._moves + 1
                scene.story.append("")
                scene.rolls.append(f"{who}, {roll_line(event.move, event)}")
            case RollCorrected():
                scene.rolls.append(f"{who}, {roll_line(event.move, event)}")
            case TableMoveResult():
                sentences, at = self._last_move
                sentences[at] = " ".join(_told("move", who=who, number=self._moves - 1, **event.as_told().facts))
            case XpGained() if step.intent == AwardXp.intent:
                scene.story += _told("wiser", who=who)
            case _ if isinstance(event, _TOLD_AS_THEY_ARE) and step.before.step != "names":
                scene.story += _told(event.tag, who=who, **event.as_told().facts)
            case None if saved.name == FreeRoll.tag:
                scene.rolls.append(free_roll(saved.facts))
            case StoryHeard():
                scene.heard.append(event.text)


def tell(game: Story, steps: Sequence[Step[Story]]) -> Chronicle:
    telling = _Telling(game, steps)
    for step in steps:
        for event in step.events:
            telling.note(event, step)
    for scene in (scene for chapter in telling.chapters for scene in chapter.scenes):
        scene.story = paragraphs(scene.story)
    cast = [(one.name_in_story, f"played by {one.name}" if one.character else "") for one in game.members()]
    return Chronicle(
        title=game.title,
        opening=" ".join(_told("opening", who=[name for name, _ in cast], evenings=game.evening)),
        cast=[*cast, *([("The Keeper", f"was {game.keeper}")] if game.keeper else [])],
        chapters=telling.chapters,
        appendices={
            "The characters": [Listing(one.name_in_story, views.sheet_lines(one)) for one in game.members()],
            **appendices(game),
        },
    )

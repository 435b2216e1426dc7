"""A custom game told afterwards: an evening is a chapter, and chronicle.toml has the words."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from assistant.games.chronicle import Chapter, Chronicle, Listing, Scene, Step, free_roll, paragraphs, told
from assistant.games.custom import views
from assistant.games.two_dice.views import roll_line
from assistant.speaking.sentences import spoken
from state_machine.custom.state import Story
from state_machine.messages import Told

_told = partial(told, Path(__file__).parent)
# Events that chronicle.toml tells from their own facts, and from `who`.
_TOLD_AS_THEY_ARE = (
    *("track", "clock", "clock_added", "condition_taken", "condition_cleared", "player_joined", "player_left"),
)


class _Telling:
    def __init__(self, game: Story, steps: Sequence[Step[Story]]) -> None:
        self._game, first = game, steps[0].before if steps else game
        self.chapters = [Chapter(f"Evening {first.evening}", steps[0].day if steps else None, [Scene()])]
        # The sentences that the last move stands in, and its place there: a correction tells it anew.
        self._last_move: tuple[list[str], int] = ([""], 0)
        self._moves = 0

    def _name(self, step: Step[Story], player: str) -> str:
        return self._game.player(step.player_id(player)).name_in_story

    def note(self, event: Told, step: Step[Story]) -> None:
        facts, scenes = event.facts, self.chapters[-1].scenes
        scene, who = scenes[-1], self._name(step, facts["player"]) if facts.get("player") else ""
        match event.name:
            case "evening_begun":
                self.chapters.append(Chapter(f"Evening {facts['evening']}", step.day, [Scene()]))
            case "scene_framed":
                scenes.append(Scene(spoken([self._name(step, one) for one in facts["players"]])))
            case "rolled":
                self._last_move, self._moves = (scene.story, len(scene.story)), self._moves + 1
                scene.story.append("")
                scene.rolls.append(f"{who}, {roll_line(facts['move'], facts, is_corrected=False)}")
            case "roll_corrected":
                scene.rolls.append(f"{who}, {roll_line(facts['move'], facts, is_corrected=True)}")
            case "table_move_result":
                sentences, at = self._last_move
                sentences[at] = " ".join(_told("move", who=who, number=self._moves - 1, **facts))
            case "free_roll":
                scene.rolls.append(free_roll(facts))
            case "story_heard":
                scene.heard.append(facts["text"])
            case "xp_gained" if step.intent == "award_xp":
                scene.story += _told("wiser", who=who)
            case name if name in _TOLD_AS_THEY_ARE and step.before.step != "names":
                scene.story += _told(name, who=who, **facts)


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
            "The clocks": [Listing("As they stand", views.track_lines(game.clocks))] if game.clocks else [],
        },
    )

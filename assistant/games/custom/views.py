"""A custom game as JSON, as lists for its phrases, and as a page."""

from dataclasses import replace
from typing import Any

from assistant.games import seating
from assistant.games.board import Board, Panel
from assistant.games.two_dice import views as two_dice
from assistant.language.grammar.book import Entries
from state_machine.custom.state import Hero, Story
from state_machine.custom.tracks import XP
from state_machine.two_dice.state import Roll


def public_state(game: Story) -> dict[str, Any]:
    return {
        "step": game.step,
        "last_roll": two_dice.public_roll(game.last_roll),
        "players": {
            one.name: {"conditions": list(one.conditions), "xp": one.xp, "tracks": two_dice.marked(one.tracks)}
            for one in game.members()
        },
        "clocks": two_dice.marked(game.clocks),
    }


def lists(game: Story) -> dict[str, Entries]:
    abilities, tracks = two_dice.spoken_names(game.abilities, "ability"), two_dice.spoken_names([*game.tracks], "track")
    return two_dice.lists(game) | {
        "ability": abilities,
        "track": tracks,
        "stat": (*abilities, *tracks, ("x p", XP), ("experience", XP)),
    }


def roll_in_play(game: Story) -> Roll | None:
    return None if game.has_new_move or (game.last_roll and game.last_roll.chosen) else game.last_roll


def _standing(hero: Hero) -> str:
    marks = [f"{track.marked} {name}" for name, track in hero.tracks.items() if track.marked]
    return f"{hero.name}: {', '.join([*marks, *hero.conditions, f'{hero.xp} XP'])}"


def board(game: Story) -> Board:
    if game.step == "names":
        return Board("Who is playing?", panels=[seating.seats_panel(game)] if game.members() else [])
    roll = roll_in_play(game)
    panels = [two_dice.roll_panel(game, roll, roll.move.name, fades=True)] if roll else []
    panels += [*two_dice.waiting_panels(game), *(replace(one, column=2) for one in two_dice.clock_panels(game))]
    panels += [Panel("The players", "what's the score", [*map(_standing, game.present())], column=1)]
    return Board(
        headline=f"Evening {game.evening}" if game.step == "playing" else "Until next evening",
        setting=f"{', '.join(game.names(game.focus))} in focus" if game.focus and game.step == "playing" else "",
        figures=two_dice.roll_figures(roll, fades=True) if roll else [],
        panels=panels,
    )


def sheet_lines(hero: Hero) -> list[str]:
    return [*two_dice.sheet_lines(hero), *two_dice.track_lines(hero.tracks)]


def sheet(game: Story, name: str) -> list[Panel]:
    hero = game.named(name)
    return [Panel(hero.name_in_story, f"read {name}'s sheet", sheet_lines(hero)), *two_dice.move_panels(game, hero)]

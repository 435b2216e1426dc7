"""A custom game as JSON, as lists for its phrases, and as a page."""

from dataclasses import replace
from typing import Any

from assistant.games import seating
from assistant.games.board import Board, Panel
from assistant.games.move_games import views as move_games
from assistant.language.grammar.book import Entries
from state_machine.custom.state import Hero, Story
from state_machine.custom.tracks import XP
from state_machine.move_games.state import Roll


def public_state(game: Story) -> dict[str, Any]:
    return {
        "step": game.step,
        "last_roll": move_games.public_roll(game.last_roll),
        "players": {
            one.name: {"conditions": list(one.conditions), "xp": one.xp, "tracks": move_games.marked(one.tracks)}
            for one in game.members()
        },
        "clocks": move_games.marked(game.clocks),
    }


def lists(game: Story) -> dict[str, Entries]:
    abilities, tracks = (
        move_games.spoken_names(game.abilities, "ability"),
        move_games.spoken_names([*game.tracks], "track"),
    )
    return move_games.lists(game) | {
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
    panels = [move_games.roll_panel(game, roll, roll.move.name, fades=True)] if roll else []
    panels += [*move_games.waiting_panels(game), *(replace(one, column=2) for one in move_games.clock_panels(game))]
    panels += [Panel("The players", "what's the score", [*map(_standing, game.present())], column=1)]
    return Board(
        headline=f"Evening {game.evening}" if game.step == "playing" else "Until next evening",
        setting=f"{', '.join(game.names(game.focus))} in focus" if game.focus and game.step == "playing" else "",
        figures=move_games.roll_figures(roll, fades=True) if roll else [],
        panels=panels,
    )


def sheet_lines(hero: Hero) -> list[str]:
    return [*move_games.sheet_lines(hero), *move_games.track_lines(hero.tracks)]


def sheet(game: Story, name: str) -> list[Panel]:
    hero = game.named(name)
    return [Panel(hero.name_in_story, f"read {name}'s sheet", sheet_lines(hero)), *move_games.move_panels(game, hero)]

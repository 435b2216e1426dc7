"""A custom game as JSON, as lists for its phrases, and as a page."""

from dataclasses import replace
from typing import Any

from assistant.games.board import Board, Panel
from assistant.games.custom import meter_words, set_up
from assistant.games.move_games import dice_words, roll_views
from assistant.games.move_games import views as move_games
from assistant.games.mysteries import views as mystery_views
from assistant.language.grammar.book import Entries
from state_machine.custom.state import Hero, Story
from state_machine.custom.tracks import XP
from state_machine.mysteries.state import MysteryRoll
from state_machine.roster import name_key

# Of the television.
_SHEETS = 1


def public_state(game: Story) -> dict[str, Any]:
    return {
        "step": game.step,
        "last_roll": move_games.public_roll(game.last_roll),
        "players": {one.name: _public_sheet(one) for one in game.members()},
        "clocks": move_games.marked(game.clocks),
        "mysteries": mystery_views.public_mysteries(game),
    }


def _public_sheet(hero: Hero) -> dict[str, Any]:
    return {
        "conditions": list(hero.conditions),
        "xp": hero.xp,
        "tracks": move_games.marked(hero.tracks),
        "meters": dict(hero.meters),
        "hold": hero.hold,
        "forward": hero.forward,
        "ongoing": hero.ongoing,
    }


def lists(game: Story) -> dict[str, Entries]:
    abilities, tracks = (
        move_games.spoken_names(game.abilities, "ability"),
        move_games.spoken_names([*game.tracks], "track"),
    )
    of_meters = meter_words.lists(game)
    return mystery_views.lists(game) | {
        **dice_words.fate_faces(game.table_dice.values()),
        "named_difficulty": tuple(game.difficulties.items()),
        **of_meters,
        **set_up.lists(game),
        "table": move_games.spoken_names([*game.tables], "table"),
        "clue_word": () if any("clue" in name_key(term) for term in game.terms()) else (("Clue", "Clue"),),
        "ability": abilities,
        "track": tracks,
        "stat": (*abilities, *tracks, *of_meters["meter"], ("x p", XP), ("experience", XP)),
    }


def roll_in_play(game: Story) -> MysteryRoll | None:
    return None if game.has_new_move or (game.last_roll and game.last_roll.chosen) else game.last_roll


def _held(hero: Hero) -> list[str]:
    bonuses = [f"{move_games.signed(value)} {kind}" for kind, value in hero.bonuses().items()]
    return [*[f"{hero.hold} hold"] * bool(hero.hold), *bonuses]


def _standing(hero: Hero) -> str:
    meters = [f"{value} {name}" for name, value in hero.meters.items()]
    marks = [f"{track.marked} {name}" for name, track in hero.tracks.items() if track.marked]
    return f"{hero.name}: {', '.join([*meters, *marks, *_held(hero), *hero.conditions, f'{hero.xp} XP'])}"


def _roll_panel(game: Story, roll: MysteryRoll) -> Panel:
    title = game.title_of(roll.move) if roll.move.is_personal else mystery_views.ANSWER_TITLE
    return roll_views.roll_panel(game, roll, title, True, mystery_views.bonus_terms(roll))


def board(game: Story) -> Board:
    if game.is_setting_up:
        return set_up.board(game)
    roll = roll_in_play(game)
    panels = [_roll_panel(game, roll)] if roll else []
    panels += [*move_games.waiting_panels(game), *mystery_views.loose_clue_panels(game)]
    panels += [Panel("The players", "what's the score", [*map(_standing, game.present())], column=_SHEETS)]
    # The clocks have a column of their own until the mysteries need it.
    panels += [replace(one, column=_SHEETS + (not game.active_numbers())) for one in move_games.clock_panels(game)]
    panels += mystery_views.panels(game, _SHEETS)
    return Board(
        headline=f"Evening {game.evening}" if game.step == "playing" else "Until next evening",
        setting=f"{', '.join(game.names(game.focus))} in focus" if game.focus and game.step == "playing" else "",
        figures=roll_views.roll_figures(roll, fades=True) if roll else [],
        panels=panels,
    )


def sheet_lines(game: Story, hero: Hero) -> list[str]:
    return [
        *move_games.sheet_lines(hero, game.adds_abilities),
        *(f"{name}: {meter_words.level(game, hero, name)}" for name in hero.meters),
        *move_games.track_lines(hero.tracks),
        *_held(hero),
    ]


def sheet(game: Story, name: str) -> list[Panel]:
    hero = game.named(name)
    return [
        Panel(hero.name_in_story, f"read {name}'s sheet", sheet_lines(game, hero)),
        *move_games.move_panels(game, hero),
    ]

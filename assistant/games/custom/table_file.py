"""The table file of a custom game, in and out."""

from typing import Any

from assistant.files.table_file import Fields, plain_key
from assistant.games import seating
from assistant.games.move_games import table_file as move_games
from assistant.games.move_games.table_file import by_the_rules
from state_machine import settings
from state_machine.custom import machine
from state_machine.custom.state import MOST_CONDITIONS, MOST_XP, Hero, Story
from state_machine.move_games.state import NO_ABILITY, SIZES
from state_machine.move_games.table_moves import check_new_term
from state_machine.roster import name_key

MOST_ON_A_SHEET = 12
_PLAYER_KEYS = ("conditions", "xp")


def read(fields: Fields) -> Story:
    fields.only(*seating.TABLE_KEYS, *move_games.KEYS, "title", "abilities", "tracks")
    game = Story(title=fields.text("title") or "Our Story", keeper=fields.text("keeper"))
    seating.read_settings(fields.table("settings"), game.settings, settings.COMMON)
    seating.read_agreements(fields, game)
    _read_sheet(fields, game)
    move_games.read_clocks(fields, game)
    for seat, name, table in seating.player_tables(fields, game, *game.abilities, *game.tracks, *_PLAYER_KEYS):
        if name_key(name) == name_key(game.keeper):
            table.fail(f"{name} is the Keeper and can't also play a character; remove one of the two")
        with by_the_rules(table):
            check_new_term(game, name)
        game.players.append(_read_hero(table, game, machine.deal(game, seat, name)))
    move_games.read_moves(fields, game, game.abilities)
    move_games.read_preparation(fields, game)
    game.step = "playing" if game.players else "names"
    return game


def _read_sheet(fields: Fields, game: Story) -> None:
    def checked(name: str) -> str:
        if plain_key(name) in (*seating.PLAYER_KEYS, *_PLAYER_KEYS, NO_ABILITY):
            fields.fail(f"no ability or track can be called {name}, which is a word of the file's own; choose another")
        with by_the_rules(fields):
            check_new_term(game, name)
        return name

    for name in fields.texts("abilities", MOST_ON_A_SHEET):
        game.abilities.append(checked(name))
    table = fields.table("tracks")
    if len(table.entries()) > MOST_ON_A_SHEET:
        table.fail(f"there are more than {MOST_ON_A_SHEET}; remove some")
    for name, key in table.entries():
        game.tracks[checked(name)] = table.number(key, 0, SIZES)


def _read_hero(table: Fields, game: Story, hero: Hero) -> Hero:
    seating.read_player(table, hero)
    hero.abilities = {name: table.number(plain_key(name), 0, game.ability_range()) for name in hero.abilities}
    for name, track in hero.tracks.items():
        track.marked = table.number(plain_key(name), 0, range(track.size + 1))
    hero.conditions, hero.xp = table.texts("conditions", MOST_CONDITIONS), table.number("xp", 0, range(MOST_XP + 1))
    return hero


def write(game: Story) -> dict[str, Any]:
    return seating.written(
        {
            "title": game.title,
            "keeper": game.keeper,
            "abilities": game.abilities,
            "tracks": game.tracks,
            **move_games.written_preparation(game),
            "settings": seating.changed_settings(game),
            "moves": move_games.written_moves(game),
            "players": [_written_hero(player) for player in game.members()],
        }
    )


def _written_hero(hero: Hero) -> dict[str, Any]:
    numbers = hero.abilities | {name: track.marked for name, track in hero.tracks.items()} | {"xp": hero.xp}
    texts = {key: getattr(hero, key) for key in (*seating.PLAYER_KEYS, "conditions")}
    return seating.written(texts | {name: value or None for name, value in numbers.items()})

"""The table file of a custom game, in and out."""

from typing import Any

from assistant.files.table_file import Fields, plain_key
from assistant.games import seating
from assistant.games.custom import meters_file, tables_file
from assistant.games.move_games import table_file as move_games
from assistant.games.move_games.table_file import by_the_rules
from assistant.games.mysteries import table_file as mystery_file
from assistant.language.text.numbers import NUMBER_WORDS
from assistant.language.text.words import plain_words
from state_machine import settings
from state_machine.custom import machine
from state_machine.custom.state import MOST_CONDITIONS, MOST_ON_A_SHEET, MOST_XP, Hero, Story
from state_machine.formulas.formula import DIFFICULTY
from state_machine.move_games.rolls import DIFFICULTIES
from state_machine.move_games.state import NO_ABILITY, SIZES
from state_machine.move_games.table_moves import check_new_term
from state_machine.roster import LONGEST_NAME, name_key

_PLAYER_KEYS = ("conditions", "xp")
_MOST_DIFFICULTIES = 20


def read(fields: Fields) -> Story:
    fields.only(
        *seating.TABLE_KEYS,
        *move_games.KEYS,
        "title",
        "dice",
        "abilities",
        "tracks",
        "meters",
        "tables",
        "mysteries",
        "difficulties",
    )
    game = Story(title=fields.text("title") or "Our Story", keeper=fields.text("keeper"))
    seating.read_settings(fields.table("settings"), game.settings, settings.COMMON)
    seating.read_agreements(fields, game)
    _read_sheet(fields, game)
    names = game.on_every_sheet()
    ability_range = move_games.read_dice(fields, game, names)
    move_games.read_clocks(fields, game)
    tables_file.read(fields, game)
    numbers = (*names, *meters_file.held_keys(game))
    for seat, name, table in seating.player_tables(fields, game, *numbers, *_PLAYER_KEYS):
        if name_key(name) == name_key(game.keeper):
            table.fail(f"{name} is the Keeper and can't also play a character; remove one of the two")
        with by_the_rules(table):
            check_new_term(game, name)
        game.players.append(_read_hero(table, game, machine.deal(game, seat, name), ability_range))
    move_games.read_moves(fields, game, game.abilities, names)
    _read_difficulties(fields, game)
    mystery_file.read(fields, game)
    move_games.read_preparation(fields, game)
    game.step = "playing" if game.players else "names"
    return game


def _read_sheet(fields: Fields, game: Story) -> None:
    def checked(name: str, kind: str = "ability or track") -> str:
        if plain_key(name) in (*seating.PLAYER_KEYS, *_PLAYER_KEYS, NO_ABILITY):
            fields.fail(f"no {kind} can be called {name}, which is a word of the file's own; choose another")
        with by_the_rules(fields):
            check_new_term(game, name)
        return name

    for name in fields.texts("abilities", MOST_ON_A_SHEET):
        game.abilities.append(checked(name))
    tracks, meters = fields.table("tracks"), fields.table("meters")
    for table in (tracks, meters):
        if len(table.entries()) > MOST_ON_A_SHEET:
            table.fail(f"there are more than {MOST_ON_A_SHEET}; remove some")
    for name, key in tracks.entries():
        game.tracks[checked(name)] = tracks.number(key, 0, SIZES)
    for name, key in meters.entries():
        game.meters[checked(name, "meter")] = meters_file.read_meter(meters, key)


def _read_difficulties(fields: Fields, game: Story) -> None:
    table = fields.table("difficulties")
    if table.entries() and not any(rule.uses(DIFFICULTY) for rule in game.roll_rules()):
        fields.fail('no dice use a difficulty; add against = "{difficulty}" under [dice]', "difficulties")
    if len(table.entries()) > _MOST_DIFFICULTIES:
        fields.fail(f"there are more than {_MOST_DIFFICULTIES} difficulties; remove some", "difficulties")
    for name, key in table.entries():
        words = plain_words(name)
        if not words or len(name) > LONGEST_NAME or not NUMBER_WORDS.isdisjoint(words):
            table.fail(
                f"a difficulty needs a name of 1 to {LONGEST_NAME} letters and no number, such as Hard = 15", key
            )
        taken = (*game.names_in_use(), *game.difficulties)
        if twin := next((one for one in taken if name_key(one) == name_key(name)), ""):
            table.fail(f"the difficulty {name} clashes with {twin}; rename one", key)
        game.difficulties[name] = table.number(key, 0, range(DIFFICULTIES[0], DIFFICULTIES[1] + 1))


def _read_hero(table: Fields, game: Story, hero: Hero, ability_range: range) -> Hero:
    seating.read_player(table, hero)
    hero.abilities = {name: table.number(plain_key(name), 0, ability_range) for name in hero.abilities}
    for name, track in hero.tracks.items():
        track.marked = table.number(plain_key(name), 0, range(track.size + 1))
    meters_file.read_hero(table, game, hero)
    hero.conditions, hero.xp = table.texts("conditions", MOST_CONDITIONS), table.number("xp", 0, range(MOST_XP + 1))
    return hero


def write(game: Story) -> dict[str, Any]:
    standing = mystery_file.written(game)
    return seating.written(
        {
            "title": game.title,
            "keeper": game.keeper,
            "abilities": game.abilities,
            "tracks": game.tracks,
            "meters": meters_file.written_meters(game),
            "dice": move_games.written_dice(game),
            "difficulties": game.difficulties,
            "tables": tables_file.written(game),
            **move_games.written_preparation(game, [*standing]),
            "settings": seating.changed_settings(game),
            "moves": move_games.written_moves(game),
            "mysteries": [*standing.values()],
            "players": [_written_hero(game, player) for player in game.members()],
        }
    )


def _written_hero(game: Story, hero: Hero) -> dict[str, Any]:
    numbers = hero.abilities | {name: track.marked for name, track in hero.tracks.items()} | {"xp": hero.xp}
    texts = {key: getattr(hero, key) for key in (*seating.PLAYER_KEYS, "conditions")}
    unusual = {name: value or None for name, value in numbers.items()} | meters_file.written_hero(game, hero)
    return seating.written(texts | unusual)

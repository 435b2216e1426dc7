"""The table file of Public Access, in and out."""

from collections.abc import Callable
from typing import Any

from assistant.files.table_file import Fields
from assistant.games import seating
from assistant.games.move_games import table_file as move_games
from assistant.games.mysteries import table_file as mystery_file
from state_machine.public_access import latchkeys
from state_machine.public_access.state import (
    ABILITIES,
    ALLOWED,
    LOWEST_ABILITY,
    Campaign,
    CornerItem,
    Latchkey,
    OwnMove,
)
from state_machine.roster import name_key

_LISTS = ("conditions", "takes_you_back", "corner", "dawn_questions", "electives", "dawn_moves", "dusk_moves")
# A limit that is lowered in play leaves the sheets as they are. So where a file sets one, a sheet may stand above it.
_USE_OF_LIMIT: dict[str, Callable[[Latchkey], int]] = {
    "highest_ability": lambda player: max(player.abilities.values()),
    "xp_per_advancement": lambda player: player.xp + 1,
    "condition_slots": lambda player: len(player.conditions),
    "takes_you_back": lambda player: len(player.takes_you_back),
    "elective_questions": lambda player: len(player.electives),
}


def read(fields: Fields) -> Campaign:
    fields.only(*seating.TABLE_KEYS, *move_games.KEYS, "tapes_found", "next_tape", "mysteries")
    game = Campaign(keeper=fields.text("keeper"), tapes_found=fields.number("tapes_found", 0, range(100)))
    settings = fields.table("settings")
    seating.read_settings(settings, game.settings, ALLOWED, "starting_abilities")
    most = {name: ALLOWED[name][-1] if name in settings else getattr(game.settings, name) for name in _USE_OF_LIMIT}
    starting = settings.table("starting_abilities")
    starting.only(*ABILITIES)
    game.settings.starting_abilities = _abilities(starting, game, most)
    for seat, name, table in seating.player_tables(fields, game, *ABILITIES, *_LISTS, "xp"):
        if name_key(name) == name_key(game.keeper):
            table.fail(f"{name} is the Keeper and can't also play a Latchkey; remove one of the two")
        game.players.append(_read_latchkey(table, game, seat, name, most))
    mystery_file.read(fields, game)
    prompts = fields.texts("next_tape", int(ALLOWED["tape_prompts"][-1]))
    game.next_tape = {number: text for number, text in enumerate(prompts, 1) if text}
    seating.read_agreements(fields, game)
    move_games.read_moves(fields, game, ABILITIES)
    move_games.read_clocks(fields, game)
    move_games.read_preparation(fields, game)
    game.step = "day_mystery" if game.players else "names"
    return game


def _abilities(table: Fields, game: Campaign, most: dict[str, Any]) -> dict[str, int]:
    allowed = range(LOWEST_ABILITY, most["highest_ability"] + 1)
    return {name: table.number(name, start, allowed) for name, start in game.settings.starting_abilities.items()}


def _read_latchkey(table: Fields, game: Campaign, seat: int, name: str, most: dict[str, Any]) -> Latchkey:
    player = latchkeys.deal(game, seat, name)
    seating.read_player(table, player)
    player.abilities = _abilities(table, game, most)
    player.xp = table.number("xp", 0, range(most["xp_per_advancement"]))
    player.conditions = table.texts("conditions", most["condition_slots"])
    player.takes_you_back = table.texts("takes_you_back", most["takes_you_back"])
    player.corner = [CornerItem(text) for text in table.texts("corner")]
    player.dawn_questions = table.texts("dawn_questions", latchkeys.LONGEST_LIST)
    electives = table.items("electives", most["elective_questions"])
    player.electives = [table.as_number(n, "electives", range(1, latchkeys.LONGEST_LIST + 1)) for n in electives]
    player.moves = [OwnMove(text, when) for when in ("dawn", "dusk") for text in table.texts(f"{when}_moves")]
    return player


def write(game: Campaign) -> dict[str, Any]:
    standing, prompts = mystery_file.written(game), game.prompts_to_come()
    return seating.written(
        {
            "keeper": game.keeper,
            "next_tape": [prompts.get(number + 1, "") for number in range(max(prompts, default=0))],
            **move_games.written_preparation(game, [*standing]),
            "tapes_found": game.tapes_found or None,
            "settings": seating.changed_settings(game) | _exceeded_limits(game),
            "players": [_written_latchkey(player) for player in game.members()],
            "mysteries": [*standing.values()],
            "moves": move_games.written_moves(game),
        }
    )


def _exceeded_limits(game: Campaign) -> dict[str, int]:
    limits = {name: getattr(game.settings, name) for name in _USE_OF_LIMIT}
    return {
        name: most for name, most in limits.items() if any(_USE_OF_LIMIT[name](one) > most for one in game.members())
    }


def _written_latchkey(player: Latchkey) -> dict[str, Any]:
    plain = (*seating.PLAYER_KEYS, "conditions", "takes_you_back", "dawn_questions", "electives")
    return seating.written(
        {key: getattr(player, key) for key in plain}
        | player.abilities
        | {"xp": player.xp or None, "corner": [item.text for item in player.corner]}
        | {f"{when}_moves": [one.text for one in player.moves if one.phase == when] for when in ("dawn", "dusk")}
    )

"""The moves, clocks, side characters and secrets of a table file, in and out."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from assistant.files.table_file import Fields, plain_key, suggestion
from assistant.games import seating
from assistant.games.move_games import dice_file
from assistant.language.text.words import plain_words
from state_machine.formulas.rule import ability_range
from state_machine.messages import ListFull, Refusal
from state_machine.move_games import clocks, secrets, table_moves
from state_machine.move_games.reasons import TermTaken
from state_machine.move_games.state import ANY_HIT, NO_ABILITY, SIZES, GameOfMoves, Secret, TableMove, Track
from state_machine.reasons import BadName
from state_machine.roster import name_key

# The band that each key gives its words to.
_BANDS = {
    "miss": "miss",
    "6-": "miss",
    "hit": ANY_HIT,
    "7+": ANY_HIT,
    "7-9": "7-9",
    "10+": "10-11",
    "10-11": "10-11",
    "12+": "12+",
}
_SECRETS = {"keeper_notes": secrets.NOTE, "keeper_clues": secrets.CLUE, "keeper_characters": secrets.SIDE_CHARACTER}
KEYS = ("keeper", "moves", "clocks", "side_characters", "keeper_clocks", *_SECRETS)
_CAUSES = {
    BadName.tag: "a name of 1 to {longest} letters is needed",
    TermTaken.tag: "the name {text} clashes with {taken}, which names a move, ability, track, clock or player",
    ListFull.tag: "there are more than {most} of them; remove some",
}


@contextmanager
def by_the_rules(table: Fields) -> Iterator[None]:
    """A name that the rules refuse is a mistake in the file."""
    try:
        yield
    except Refusal as refusal:
        table.fail(_CAUSES[refusal.reason.tag].format(**refusal.reason.as_told().facts))


def read_dice(fields: Fields, game: GameOfMoves[Any], names: Sequence[str]) -> range:
    """A formula may use the sheet's `names`. Gives the range of an ability, in these dice and the moves' own."""
    game.roll_rule = dice_file.read_dice(fields, game.roll_rule, names)
    own = [dice_file.read_dice(table, game.roll_rule, names) for table in fields.tables("moves", "move", "name")]
    return ability_range([game.roll_rule, *own])


def read_moves(
    fields: Fields, game: GameOfMoves[Any], abilities: Sequence[str], names: Sequence[str] | None = None
) -> None:
    """With `names` for their formulas, moves may have dice of their own."""
    for table in fields.tables("moves", "move", "name"):
        own_rule = None if names is None or "dice" not in table else dice_file.read_dice(table, game.roll_rule, names)
        rule = own_rule or game.roll_rule
        bands = _BANDS if rule.has_usual_bands else {name: name for name in rule.names}
        table.only(*(key for key in dice_file.MOVE_KEYS if key != "dice" or names is not None), *bands)
        move = TableMove(table.text("name"), player=_owner(table, game), results=_results(table, bands))
        move.finds_clue, move.roll_rule = table.flag("finds_clue", False), own_rule
        if table.text("ability"):
            move.ability = table.choice("ability", "", (*abilities, NO_ABILITY))
        if not plain_words(move.name):
            table.fail('a name in words is needed, such as name = "Hold Fast"', "name")
        with by_the_rules(table):
            table_moves.add(game, move)


def _owner(table: Fields, game: GameOfMoves[Any]) -> int | None:
    if not (name := table.text("player")):
        return None
    named = [
        one.id for key in ("name", "character") for one in game.players if name_key(getattr(one, key)) == name_key(name)
    ]
    if not named:
        table.fail(f"no player is called {name}{suggestion(name, [one.name for one in game.players])}")
    return int(named[0])


def _results(table: Fields, bands: Mapping[str, str]) -> dict[str, str]:
    results: dict[str, str] = {}
    for key in (key for key in bands if plain_key(key) in table):
        if bands[key] in results:
            table.fail(f'"{key}" is a band that another key has given words to; keep one of them', key)
        results[bands[key]] = table.text(plain_key(key))
    return {band: text for band, text in results.items() if text}


def written_moves(game: GameOfMoves[Any]) -> list[dict[str, Any]]:
    owners = {None: "", **{player.id: player.name for player in game.members()}}
    return [_written_move(move, owners[move.player]) for move in game.table_moves if move.player in owners]


def _written_move(move: TableMove, owner: str) -> dict[str, Any]:
    own = {"finds_clue": move.finds_clue or None, "dice": move.roll_rule and dice_file.written_dice(move.roll_rule)}
    return seating.written({"name": move.name, "ability": move.ability, "player": owner} | move.results | own)


def read_clocks(fields: Fields, game: GameOfMoves[Any]) -> None:
    table = fields.table("clocks")
    for name, key in table.entries():
        with by_the_rules(table):
            clocks.add(game, name, table.number(key, 0, SIZES))


def read_preparation(fields: Fields, game: GameOfMoves[Any]) -> None:
    game.side_characters = fields.texts("side_characters")
    game.secrets += [Secret(text, kind) for key, kind in _SECRETS.items() for text in fields.texts(key)]
    table = fields.table("keeper_clocks")
    for name, key in table.entries():
        with by_the_rules(table):
            clocks.check_hidden_name(game, name)
        game.secrets.append(Secret(name, secrets.CLOCK, clock=Track(table.number(key, 0, SIZES))))


def written_preparation(game: GameOfMoves[Any], written_mysteries: Sequence[int] = ()) -> dict[str, Any]:
    """Those mysteries have their own notes and Clues."""
    hidden = [
        one for one in game.hidden() if one.mystery not in written_mysteries or one.kind == secrets.SIDE_CHARACTER
    ]
    return {
        "side_characters": game.met(),
        **{key: [one.text for one in hidden if one.kind == kind] for key, kind in _SECRETS.items()},
        "clocks": {name: clock.size for name, clock in game.clocks.items()},
        "keeper_clocks": {one.text: one.size for one in hidden if one.kind == secrets.CLOCK},
    }


def written_dice(game: GameOfMoves[Any]) -> dict[str, Any]:
    return {} if game.roll_rule.is_usual else dice_file.written_dice(game.roll_rule)

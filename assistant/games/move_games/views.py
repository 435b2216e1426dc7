"""Rolls and moves as JSON, as lists for the phrases, and on a page."""

import re
from collections.abc import Callable, Iterator
from itertools import dropwhile
from typing import Any

from assistant.games.board import Panel
from assistant.games.game import Lore
from assistant.games.move_games import dice_words
from assistant.games.move_games.roll_views import BAND_NAMES, ability_name
from assistant.language.grammar.book import Entries
from assistant.language.text import english
from assistant.language.text.numbers import in_words
from assistant.language.text.words import plain_words
from state_machine import naming
from state_machine.formulas.rule import DiceRule
from state_machine.move_games import rolls, secrets
from state_machine.move_games.state import ANY_HIT, Character, GameOfMoves, Roll, TableMove, Track
from state_machine.move_games.table_moves import bands_to_word

# In words.
_LONGEST_BRIEF = 6


def public_roll(roll: Roll | None) -> dict[str, Any] | None:
    if roll is None:
        return None
    against = {"against": targets} if (targets := roll.fall.targets) else {}
    return {"move": roll.move.name, "dice": roll.dice, "total": roll.total, "band": roll.band} | against


def ways_to_call(name: str) -> list[str]:
    bare = re.sub(r"^(a|an|the|my|his|her|their) ", "", name, flags=re.IGNORECASE)
    return list(dict.fromkeys([name, bare, f"the {bare}"])) if name else []


def spoken_names(names: list[str], kind: str) -> Entries:
    """Each as it is written, with "and" for its "&", and without a first "the" or a last word that says its kind."""
    short = [(re.sub(rf"(?i)^the | {kind}$", "", name), name) for name in names]
    return tuple({said.replace("&", " and "): name for said, name in (*short, *zip(names, names, strict=True))}.items())


def lists(game: GameOfMoves[Any]) -> dict[str, Entries]:
    return {
        "condition": tuple({text: text for player in game.members() for text in player.conditions}.items()),
        "table_move": spoken_names([one.name for one in game.table_moves], "move"),
        "clock": (*spoken_names([*game.clocks, *game.hidden_clocks()], "clock"), *_without_saying_their_names(game)),
        "prepared_clue": _clues_in_brief(game),
        **dice_words.lists(game.roll_rules()),
    }


def _clues_in_brief(game: GameOfMoves[Any]) -> Entries:
    """ "A wet glove under the seat" is also "the wet glove" and "the glove", unless another secret speaks of one."""
    texts, entries = {one.number: one.text for one in game.hidden() if one.number}, list[tuple[str, int]]()
    for clue in (one for one in game.hidden() if one.kind == secrets.CLUE):
        words = [*dropwhile(english.ARTICLES.__contains__, plain_words(clue.text))]
        ends = (end for end, word in enumerate(words[:_LONGEST_BRIEF], 1) if word not in english.SMALL_WORDS)
        is_one_word = not words[1:] or words[1] in english.SMALL_WORDS
        ways = [" ".join(words[:end]) for end in ends if end > 1 or is_one_word]
        ways += [f"the {word}" for word in words[:_LONGEST_BRIEF] if word not in english.GLUE and len(word) > 3]
        entries += [(said, clue.number) for said in ways if naming.holding_all(said, texts) == [clue.number]]
    return tuple(entries)


def _without_saying_their_names(game: GameOfMoves[Any]) -> Entries:
    """The table is listening, so a hidden clock also goes by its secret's number."""
    clocks = [one for one in game.hidden() if one.text in game.hidden_clocks() and one.size]
    ways = [(f"secret {in_words(one.number)}", one.text) for one in clocks]
    return (*ways, *((said, one.text) for one in clocks for said in ("secret clock", "hidden clock") if not clocks[1:]))


def lore(game: GameOfMoves[Any]) -> Iterator[Lore]:
    yield from (Lore("You have met", text) for text in game.met())
    told = (one for one in game.secrets if one.revealed and one.kind in (secrets.NOTE, secrets.CLUE))
    yield from (Lore("Revealed", one.text) for one in told)


def track_lines(tracks: dict[str, Track]) -> list[str]:
    return [f"{name}: {track.marked} of {track.size}" for name, track in tracks.items()]


def clock_panels(game: GameOfMoves[Any]) -> list[Panel]:
    return [Panel("Clocks", "read the clocks", track_lines(game.clocks))] if game.clocks else []


def marked(tracks: dict[str, Track]) -> dict[str, int]:
    return {name: track.marked for name, track in tracks.items()}


def signed(value: int) -> str:
    return f"{value:+d}" if value else "0"


def waiting_panels(game: GameOfMoves[Any], title_of: Callable[[str], str] = str) -> list[Panel]:
    """Moves and real dice that are not the table's question just now."""
    waiting = rolls.also_waiting(game)
    moves = [f"{player}: {title_of(move)}" for player, move in waiting.moves]
    dice = [f"{player}: real dice" for player in waiting.rollers]
    return [Panel("Also waiting", "where are we", moves + dice)] if moves or dice else []


def ability_value(value: int, is_added: bool) -> str:
    return signed(value) if is_added else str(value)


def sheet_lines(player: Character, adds_abilities: bool = True) -> list[str]:
    lines = [
        f"{ability_name(ability)}: {ability_value(value, adds_abilities)}"
        for ability, value in player.abilities.items()
    ]
    lines += [f"Conditions: {', '.join(player.conditions)}" if player.conditions else "No Conditions"]
    return [*lines, f"XP: {player.xp}"]


def _results(move: TableMove, rule: DiceRule) -> list[str]:
    names = BAND_NAMES if "12+" in move.results else BAND_NAMES | {"10-11": "10 or more"}
    names = {ANY_HIT: "A hit"} | names
    return [f"{names.get(band, band)}: {move.results[band]}" for band in bands_to_word(rule) if band in move.results]


def move_panels(game: GameOfMoves[Any], player: Character) -> list[Panel]:
    return [
        Panel(move.name, f"explain {move.name}", _results(move, game.rule_of(move)))
        for move in game.table_moves
        if move.player in (None, player.id) and move.results
    ]

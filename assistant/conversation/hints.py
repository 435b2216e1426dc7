"""What to suggest saying: only what the rules would take now."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import Any

from assistant.games.game import Game
from assistant.hearing.finding import PhraseFinder, phrase_finder
from assistant.language.grammar.arming import Arming
from assistant.language.grammar.matcher import Match
from assistant.language.text.numbers import in_words
from state_machine.messages import Draft, Refusal
from state_machine.state import GameState

_IN_EXAMPLES = ("player", "table_move", "ability", "track", "clock", "meter", "table")
_NUMBERS = {in_words(number): number for number in range(1, 11)}


def legal_hints(game: Game[Any], state: GameState[Any], arming: Arming, examples: Iterable[str]) -> Iterator[str]:
    """Each example, with another number or player in it if that is what it takes. It only reads its arguments."""
    # A finder is built anew for each arming, and a game's other lists change all evening.
    named = tuple((name, entries) for name, entries in arming.lists if name in _IN_EXAMPLES)
    finder = phrase_finder(game.book_without(frozenset(game.dormant(state))), replace(arming, lists=named))
    for example in examples:
        match = _found(finder, example)
        if match is None or match.intent not in game.rules.commands:
            yield example
            continue
        ways = _variants(state, example, Draft(match.intent, match.slots))
        yield from islice((text for text, command in ways if _is_legal(game, state, command)), 1)


@lru_cache(maxsize=64)
def _found(finder: PhraseFinder, example: str) -> Match | None:
    return finder.find(example)


def _variants(state: GameState[Any], example: str, command: Draft) -> Iterator[tuple[str, Draft]]:
    yield example, command
    names = {one.name: one.name for one in state.present()}
    for slot, value in command.slots.items():
        said, others = (in_words(value), _NUMBERS) if type(value) is int else (str(value), names)
        for word, other in others.items() if said in others else ():
            text, count = re.subn(rf"(?<!\w){re.escape(said)}(?!\w)", word.replace("\\", r"\\"), example, count=1)
            if count:
                yield (
                    re.sub(r"\b(one \w+)s\b", r"\1", text) if other == 1 else text,
                    Draft(command.intent, command.slots | {slot: other}),
                )


def _is_legal(game: Game[Any], state: GameState[Any], command: Draft) -> bool:
    try:
        return not any(event.is_a_loss for event in game.rules.apply(state, command).events)
    except Refusal:
        return False

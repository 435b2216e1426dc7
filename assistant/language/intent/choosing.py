"""Choosing among an ear's readings, by how well each suits the sound and by what the rules would take."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from assistant.language.grammar.slots import DICTATED
from assistant.language.intent.meaning import (
    Aside,
    Meaning,
    Request,
    Situation,
    Story,
    Understood,
    Unfollowed,
    Unsure,
    Why,
)
from assistant.language.intent.requests import after, changes_game
from assistant.language.text import english
from assistant.language.text.utterance import Utterance
from assistant.language.text.words import plain_words
from state_machine.messages import Draft

# In nats, how much worse a reading may suit the sound: to be acted on, and to be asked about.
_AS_GOOD, _WORTH_ASKING = 2.0, 4.0
# Another meaning that is this close is asked about.
_TOO_CLOSE = 2.5
# Noise has a reading for every short answer, so another reading needs this many words.
_FEWEST_WORDS = 3
# With less sureness than these it asks: about any loose request, and about a long dictation.
GARBLED, _SURE_OF_DICTATION = 0.8, 0.9
# In words. A dictation this short has taken in nobody else's.
_A_NAME = 3
_MOST_WORDS_WRONG = 2.0


class _Option(NamedTuple):
    shortfall: float
    meaning: Understood


def chosen(heard: Utterance, situation: Situation, understand: Callable[[str], Meaning]) -> Meaning:
    first = understand(heard.text)
    if first.why.rule == "x_card":
        return first
    if not heard.rivals:
        return _if_unclear(first, heard, situation)
    marks = _marks_of_story(heard.text) if isinstance(first, Story) else set()
    rivals = (one for one in heard.rivals if marks <= _marks_of_story(one.text))
    meanings = [(0.0, first)] + [
        (one.shortfall, understand(one.text))
        for one in rivals
        if isinstance(first, Understood) or len(plain_words(one.text)) >= _FEWEST_WORDS
    ]
    meanings = [one for one in meanings if _can_contest(one[1], first)]
    meanings.sort(key=lambda one: one[0])
    options = [
        _Option(shortfall, one)
        for shortfall, one in meanings
        if isinstance(one, Understood) and _is_legal(one, situation)
    ]
    if options:
        return _if_unclear(_best(first, options, situation), heard, situation)
    shortfall, plainest = meanings[0]
    is_unfollowed = isinstance(first, Unfollowed) or (isinstance(first, Aside) and not first.name_alone)
    if is_unfollowed and isinstance(plainest, Story) and shortfall < -_AS_GOOD:
        return plainest  # "The curator…": the wake word suits the sound less, and begins no request.
    return _if_unclear(first, heard, situation)


def _best(first: Meaning, options: list[_Option], situation: Situation) -> Meaning:
    """`first` is the meaning of the ear's own choice, and the options are in order of how they suit the sound."""
    best = options[0]
    # A reading that makes out a value, where the best has only a stray word, is the better one.
    for one in options:
        is_near = one.meaning is first or one.shortfall - options[0].shortfall < _AS_GOOD
        if is_near and _covers(one.meaning, best.meaning):
            best = one if one.meaning is first or _values(one.meaning) > _values(best.meaning) else best
    changes, question = changes_game(best.meaning.requests, situation), Unsure(best.meaning.requests, Why("misheard"))
    if isinstance(first, Understood) and _covers(first, best.meaning) and not _is_legal(first, situation):
        return first  # A refusal is not got round by hearing less.
    if best.meaning is not first and best.shortfall > 0:
        is_talk = isinstance(first, Story)
        if best.shortfall > (_AS_GOOD if is_talk else _WORTH_ASKING):
            return first
        if isinstance(first, Understood) and not _is_legal(first, situation):
            return question if best.shortfall < _AS_GOOD / 2 else first  # People do ask for what the rules refuse.
        if _covers(first, best.meaning) or _values(first) - _values(best.meaning):
            return first  # A doubt is not got round by hearing less.
        if changes and best.shortfall > _AS_GOOD / (1 + is_talk):
            return question
    close = (one.meaning for one in options if one.shortfall - best.shortfall < _TOO_CLOSE)
    return question if changes and not all(_covers(best.meaning, one) for one in close) else best.meaning


def _marks_of_story(text: str) -> set[str]:
    """A reading that has lost a story's "not", "if", past tense or question is no better for being a command."""
    marks = english.NEGATIONS | english.SUPPOSING | english.PAST | {"?"}
    return {one for one in (*plain_words(text), text[-1:]) if one in marks or one.endswith("ed")}


def _can_contest(rival: Meaning, first: Meaning) -> bool:
    """A garbled spelling can be made to mean something. That says nothing against a reading that plainly does."""

    def plainness(meaning: Understood) -> tuple[bool, bool]:
        return all(one.is_verbatim for one in meaning.requests), not any(one.is_guess for one in meaning.requests)

    return not (isinstance(rival, Understood) and isinstance(first, Understood)) or plainness(rival) >= plainness(first)


def _is_legal(meaning: Understood, situation: Situation) -> bool:
    for index, request in enumerate(meaning.requests):
        refusal = (
            None if request.is_ending else after(situation, meaning.requests[:index]).foresee(request.command).refused
        )
        if refusal:
            return bool(refusal.asks_for)
    return True


def _gist(request: Request) -> Draft:
    """Dictated words may be spelt in any way."""
    command = request.command
    return Draft(command.intent, {name: value for name, value in command.slots.items() if name not in DICTATED})


def _values(meaning: Meaning) -> set[str]:
    requests = meaning.requests if isinstance(meaning, Understood | Unsure) else ()
    slots = (slot for one in requests for slot in _gist(one).slots.items())
    return {f"{name} {one}" for name, value in slots for one in (value if isinstance(value, list) else [value])}


def _covers(meaning: Meaning, other: Understood) -> bool:
    """It has the other's commands, perhaps with more values."""
    requests = meaning.requests if isinstance(meaning, Understood | Unsure) else ()
    return len(requests) == len(other.requests) and all(
        one.intent == part.intent and all(_has(one.slots.get(name), value) for name, value in part.slots.items())
        for one, part in zip(map(_gist, requests), map(_gist, other.requests), strict=True)
    )


def _has(value: object, part: object) -> bool:
    return value[: len(part)] == part if isinstance(value, list) and isinstance(part, list) else value == part


def _if_unclear(meaning: Meaning, heard: Utterance, situation: Situation) -> Meaning:
    """Where the ear is unsure, it asks. An exact phrase has been weighed against the audio already."""
    if not isinstance(meaning, Understood) or meaning.why.rule == "x_card":
        return meaning
    # A name or a title that was asked for is unfamiliar to the ear, and no less right for that.
    if meaning.why.rule == "dictation":
        heard = replace(heard, sureness=1.0)
    is_loose = not all(one.is_verbatim for one in meaning.requests)
    dictated = [len(str(one.command.slots.get(slot, "")).split()) for one in meaning.requests for slot in DICTATED]
    least = _SURE_OF_DICTATION if max(dictated) > _A_NAME else GARBLED
    is_shaky = heard.unchecked or (any(dictated) and heard.sureness < least)
    is_shaky |= is_loose and (1 - heard.sureness) * len(plain_words(heard.text)) > _MOST_WORDS_WRONG
    is_doubtful = heard.doubtful or (is_loose and heard.sureness < GARBLED)
    # A guess at poorly read words is too often another question than the one that was put.
    is_doubtful |= heard.unchecked and is_loose and (any(dictated) or any(one.is_guess for one in meaning.requests))
    if is_doubtful or (is_shaky and changes_game(meaning.requests, situation)):
        return Unsure(meaning.requests, replace(meaning.why, rule="misheard"))
    return meaning

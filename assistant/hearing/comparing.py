"""How one match stands to another, and to the words that were read."""

from collections.abc import Sequence

from assistant.hearing.candidates import best_span, meaning
from assistant.hearing.reports import Attention
from assistant.language.matcher import Match
from assistant.language.numbers import NUMBER_WORDS
from assistant.language.words import plain_words

_LIKE_WAKE_WORD = 0.7


def value_likeness(wanted: Match, heard: Sequence[str], attention: Attention) -> float:
    """How much the reading sounds like what sets the phrase apart from its neighbours, by the worst part."""
    values = [one for value in meaning(wanted)[1].values() for one in (value if isinstance(value, list) else [value])]
    spoken = [plain_words(str(value)) for value in values if not isinstance(value, bool)]
    if wanted.woken:
        # Every command shares the wake word, so it says nothing about which was meant.
        wake_word = plain_words(attention.arming.wake_word)
        alike, _, after = best_span(wake_word, heard)
        spoken.append(wanted.said[len(wake_word) :])
        heard = heard[after:] if alike > _LIKE_WAKE_WORD else heard
    return min((best_span(words, heard)[0] for words in spoken if set(words) <= set(wanted.said)), default=1.0)


def has_other_number(said: list[str], heard: list[str]) -> bool:
    return bool(NUMBER_WORDS.intersection(said) - set(heard)) and bool(NUMBER_WORDS.intersection(heard) - set(said))


def overlap(one: Match, other: Match) -> bool:
    return extends(one, other) or extends(other, one)


def extends(match: Match, wanted: Match) -> bool:
    """The same command, or the same with an ending or another name in its list."""
    (intent, slots), (wanted_intent, wanted_slots) = meaning(match), meaning(wanted)

    def covers(value: object, part: object) -> bool:
        return value[: len(part)] == part if isinstance(value, list) and isinstance(part, list) else value == part

    same_actor = slots.get("player") == wanted_slots.get("player")
    return (
        intent == wanted_intent
        and same_actor
        and all(covers(slots.get(name), part) for name, part in wanted_slots.items())
    )

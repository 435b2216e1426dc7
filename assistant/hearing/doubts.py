"""Signs that noise or another voice has taken part of what was said. It then asks, and does not guess."""

from assistant.hearing.candidates import is_noise
from assistant.hearing.common_words import set_of
from assistant.hearing.endpoints import OPENS_MORE, has_second_thoughts
from assistant.hearing.reports import Attention
from assistant.hearing.stretches import Stretch
from assistant.hearing.terms import ending_words, terms_of
from assistant.language.grammar.matcher import Match
from assistant.language.text.english import COURTESIES, NEGATIONS
from assistant.language.text.numbers import NUMBER_WORDS
from assistant.language.text.sounds import blurred_likeness, likeness
from assistant.language.text.words import plain_words, split_words

# In decibels above the room's noise. With less, words are often lost.
_LOUD = 13.5
# In nats: in noise, a phrase that suits the audio this much worse than other words is as often another phrase.
_FAR_SHORT, _FAR_SHORT_A_LETTER = 5.0, 0.18
# Unless those words sound this like it, and Vosk heard it too.
_A_RESPELLING = 0.85
_SURE_IN_NOISE, _SURE_OF_WHAT_FOLLOWS = 0.8, 0.7
_SURE_WHEN_LOUD = 0.75
# A shorter word sounds like too many others.
_LIKE_AN_ENDING, _LONG_WORD = 0.55, 8
_WORDS_THAT_FOLLOW, _SHORT_DICTATION = 3, 7
_EASILY_SWAPPED = set_of("thirteen fourteen fifteen sixteen seventeen eighteen nineteen") | set_of(
    "thirty forty fifty sixty seventy eighty ninety"
)
# A word with less than this chance, that begins within so many seconds of the end, was probably never said.
_A_GUESS, _LAST_SOUND = 0.5, 0.4
_DANGLING, _FILLERS = set_of("and or a an the my with of for"), set_of("um uh er")


def sureness_in_room(stretch: Stretch) -> float:
    """In a loud room an engine is sure of words that it has made up, so its word is not taken."""
    return min(stretch.decision.reading.sureness_of(), _SURE_WHEN_LOUD if stretch.clarity < _LOUD else 1)


def has_lost_words(stretch: Stretch) -> bool:
    return _is_cut_off(stretch) or _may_be_part_of_a_phrase(stretch)


def needs_a_better_ear(match: Match, stretch: Stretch, attention: Attention) -> bool:
    """Without Parakeet, an exact phrase is not enough if it may be only the start of a request, or has a weak spot."""
    words, free = plain_words(stretch.decision.reading.text), stretch.readings.free[0]
    rest = words[match.end :]
    if match.dictated:
        return len(words) - match.dictated_from > _SHORT_DICTATION and match.form != "answer"
    if not _EASILY_SWAPPED.isdisjoint(match.said):
        return True
    if match.form == "answer" and match.slots and free.text and is_noise(free):
        return True  # A grammar of the answers makes one of any "yeah".
    if match.woken:
        return len(rest) > 1 and rest not in COURTESIES
    if not (OPENS_MORE.isdisjoint(rest[:1]) or terms_of(attention.book, attention.arming).isdisjoint(rest)):
        return True  # "I will help, and I use Genius".
    telling = ending_words(attention.book, match.intent)
    return match.open_ended and ("with" in rest[:2] or _may_hold_an_ending(rest, telling))


def _may_hold_an_ending(rest: tuple[str, ...], telling: frozenset[str]) -> bool:
    """ "…and add one to it", or "…and the script or" for "descriptor"."""
    runs = [rest[at:][:length] for at in range(len(rest)) for length in (1, 2, 3)]
    long_words = (word for word in telling if len(word) >= _LONG_WORD)
    is_garbled = any(blurred_likeness((word,), run) >= _LIKE_AN_ENDING for word in long_words for run in runs)
    return is_garbled or (bool(telling) and not (telling | NUMBER_WORDS).isdisjoint(rest))


def _is_cut_off(stretch: Stretch) -> bool:
    reading, match = stretch.decision.reading, stretch.decision.match
    rest = split_words(reading.text)[match.end if match else 0 :]
    last = [word.text for word in rest if word.text not in _FILLERS][-1:]
    # Once it has guessed a "for", the engine is sure of the "the" that would follow.
    is_heard = reading.ends_surely and without_guessed_end(stretch) == reading.text
    return (
        stretch.is_whole
        and is_heard
        and not _DANGLING.isdisjoint(last)
        and not (match and (len(rest) < 2 or any(one.gap for one in rest)))
    )


def _may_be_part_of_a_phrase(stretch: Stretch) -> bool:
    reading, match, is_noisy = stretch.decision.reading, stretch.decision.match, stretch.is_noisy
    if match is None or match.form == "answer" or not reading.sureness:
        return False
    if is_noisy and _may_be_another_phrase(stretch, match):
        return True
    if match.dictated or not match.open_ended:
        return False
    following = split_words(reading.text)[match.end :][:_WORDS_THAT_FOLLOW]
    runs_on = bool(following) and following[0].gap < 2
    may_be_taken_back = has_second_thoughts(plain_words(reading.text), match)
    both_agree = _is_seconded(stretch, match) and _shortfall(stretch) < _FAR_SHORT / 2
    is_unsure = reading.sureness_of() < _SURE_IN_NOISE and not both_agree
    if is_noisy and (is_unsure or (runs_on and not following[0].gap) or may_be_taken_back):
        return True
    return (
        runs_on
        and len(following) > 1
        and reading.sureness_of(slice(match.end, match.end + len(following))) < _SURE_OF_WHAT_FOLLOWS
    )


def _may_be_another_phrase(stretch: Stretch, match: Match) -> bool:
    """Vosk heard more of it, or other words suit the audio far better."""
    proposed = stretch.proposal.match
    if proposed and proposed.intent == match.intent and proposed.slots.keys() > match.slots.keys():
        return True
    if _shortfall(stretch) <= max(_FAR_SHORT, _FAR_SHORT_A_LETTER * len("".join(match.said))):
        return False
    free, read = plain_words(stretch.readings.free[0].text), plain_words(stretch.decision.reading.text)
    return not (_is_seconded(stretch, match) and likeness(free, read) >= _A_RESPELLING)


def _is_seconded(stretch: Stretch, match: Match) -> bool:
    return stretch.proposal.match is not None and stretch.proposal.match.slots == match.slots


def _shortfall(stretch: Stretch) -> float:
    return stretch.readings.free[0].fit - stretch.decision.reading.fit


def without_guessed_end(stretch: Stretch) -> str:
    """From the last sound of a line, the engine may guess how a book would go on: "Yes, please, she said"."""
    reading, words = stretch.decision.reading, split_words(stretch.decision.reading.text)
    chances = reading.chances
    if stretch.is_noisy or len(chances) != len(words):
        return reading.text
    for at in range(1, len(words)):
        is_guessed = chances[at] < _A_GUESS and stretch.end - stretch.time_at(words[at].start) < _LAST_SOUND
        if is_guessed and NEGATIONS.isdisjoint(word.text for word in words[at:]):
            return reading.text[: words[at - 1].end]
    return reading.text

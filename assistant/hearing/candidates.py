"""The readings of a clip that hold a phrase or a call, each with the scores that the decision goes by."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from assistant.hearing.common_words import set_of
from assistant.hearing.evidence import differences, is_held
from assistant.hearing.finding import phrase_finder
from assistant.hearing.readings import Proposed, Reading, Readings
from assistant.hearing.reports import Attention
from assistant.hearing.sound_alikes import written_into
from assistant.hearing.terms import terms_of
from assistant.hearing.word_graph import armed_graph
from assistant.language.grammar.matcher import Match
from assistant.language.text.english import SAME_SOUND, SMALL_WORDS
from assistant.language.text.numbers import NUMBER_WORDS
from assistant.language.text.sounds import likeness
from assistant.language.text.words import UNKNOWN, plain_words, split_words

# What Parakeet and Whisper make of a cough or a chair.
_NOISES = set_of("yeah okay mm hmm uh huh oh you thank bye the")
_TURNS_THE_SENSE = set_of("not never if should sorry wait no mean uh er")
_LIKE_WAKE_WORD, _SURE = 0.8, 0.6
# In nats: a reading that is this much better has plainly been heard.
_PLAINLY = 1.0
# The model seldom met the wake word in training, and the table says it all evening.
_A_CALL_IS_LIKELIER = 5.0
# On one word in noise, Vosk's grammar of the answers is right far more often than any free reading.
_VOTES_FOR_AN_ANSWER = 4
# With this many words, it was more than one.
_A_SENTENCE = 5
# A phrase of this many letters needs no proposal, and is itself even with a word wrong.
SPEAKS_FOR_ITSELF = 26


@dataclass(frozen=True)
class Candidate:
    reading: Reading
    # None for the wake word with a request in other words.
    match: Match | None
    letters: int
    # In nats, how much worse it suits the audio than the free reading does.
    shortfall: float
    # One if Vosk heard this command too, and two if with the same ending.
    votes: int
    # More of the phrase was begun, and not made out. Half of it would be the wrong command.
    trails_off: bool = False
    # From 0 to 1, how like the free reading it sounds. Only a sound-alike has this, and it has no shortfall.
    likeness: float = 0.0
    # The free reading has cut its sounds into more words or fewer.
    is_recut: bool = False

    @property
    def is_bare_answer(self) -> bool:
        return self.match is not None and self.match.form == "answer" and not self.match.woken

    def agrees_with(self, other: Match | None) -> bool:
        return self.match is not None and other is not None and self.match.agrees_with(other)


def candidates_in(readings: Readings, attention: Attention, is_whole: bool, proposed: Proposed) -> Iterator[Candidate]:
    free, matcher = readings.free[0], phrase_finder(attention.book, attention.arming)
    matches = {one: matcher.find(one.text, whole=is_whole) for one in (*readings.armed, free)}
    wake_word = plain_words(attention.arming.wake_word)
    story = [one for one, match in matches.items() if match is None]
    for reading, match in matches.items():
        shortfall = max(free.fit - reading.fit, 0)
        # An answer in any words is no phrase: every reading would be one.
        if match is None or (match.dictated and match.form == "answer"):
            if _is_a_call(reading, wake_word):
                # Where the free reading has "the narrator", Vosk's wake word says nothing new.
                is_backed = (proposed.call or opens_like(free, wake_word)) and not free.holds(wake_word)
                yield Candidate(reading, None, len("".join(wake_word)), shortfall, int(is_backed))
            continue
        votes = _votes(match, proposed, free)
        is_heard = is_held(reading, readings.free, shortfall, _soft_opening(match, attention)) or (
            votes and match.form == "answer" and not match.woken
        )
        if is_heard and (votes or not is_noise(reading)) and not _bends_the_sense(reading, match, free, story):
            yield Candidate(
                reading, match, len("".join(match.said)), shortfall, votes, _trails_off(reading, match, attention)
            )


def sound_alikes_in(free: Reading, attention: Attention, is_whole: bool, proposed: Proposed) -> Iterator[Candidate]:
    """Vosk's phrases, where the free reading may only have spelt them as other words: "then has the fullest glass"."""
    matcher = phrase_finder(attention.book, attention.arming)
    telling = terms_of(attention.book, attention.arming) | NUMBER_WORDS | _TURNS_THE_SENSE
    for one in proposed.phrases:
        said = tuple(takewhile(UNKNOWN.__ne__, one.said))
        line, likeness, dropped, swapped = written_into(free.text, said, one.woken)
        letters = len("".join(said))
        # "Are tired" is no spelling of "are tied": one plain word for another makes a short phrase another sentence.
        if len(set(swapped or ()) - telling - SMALL_WORDS) == 1 and not one.woken and letters < SPEAKS_FOR_ITSELF:
            continue
        reading, match = replace(free, text=line), matcher.find(line, whole=is_whole)
        if not is_held(reading, [free], math.inf) or _has_other_name(free, reading, attention):
            continue
        if match and match.agrees_with(one) and telling.isdisjoint(dropped) and _has_its_numbers(free, said):
            trails_off = _trails_off(reading, match, attention)
            yield Candidate(reading, match, letters, 0.0, 1, trails_off, likeness, swapped is None)


def _has_other_name(free: Reading, written: Reading, attention: Attention) -> bool:
    """The wake word stands where the engine is sure of another word, as in "the curator"."""
    wake_word = plain_words(attention.arming.wake_word)
    replaced = {word for said, heard in differences(written.text, free.text) if wake_word[0] in said for word in heard}
    return any(word in replaced - SMALL_WORDS and chance > _SURE for word, chance in free.sureness)


def calls_in(readings: Readings, attention: Attention) -> Iterator[Reading]:
    """The wake word in place of words that sound like it. Each counts only if it makes a request of the rest."""
    free, wake_word = readings.free[0], plain_words(attention.arming.wake_word)
    words = split_words(free.text)
    after = words[1 + len(wake_word) :][:1]
    if plain_words(free.text)[1 : 1 + len(wake_word)] == wake_word and words[0].text in SMALL_WORDS and after:
        # "A narrator, undo": a breath or a neighbour's last sound has been read as a word.
        yield from [replace(free, text=free.text[words[1].start :], fit=free.fit - _PLAINLY)] * bool(after[0].gap)
    for one in readings.armed if not free.holds(wake_word) else ():
        if [said for said, heard in differences(one.text, free.text) if heard] == [wake_word]:
            yield replace(one, fit=min(one.fit + _A_CALL_IS_LIKELIER, free.fit))


def opens_like(reading: Reading, wake_word: Sequence[str]) -> bool:
    return likeness(wake_word, plain_words(reading.text)[: len(wake_word)]) >= _LIKE_WAKE_WORD


def is_noise(reading: Reading) -> bool:
    return _NOISES.issuperset(plain_words(reading.text))


def _soft_opening(match: Match, attention: Attention) -> tuple[str, ...]:
    """Noise often takes the first word of a long phrase or an ending, whose other words still say all that it means."""
    is_telling = match.woken or not (terms_of(attention.book, attention.arming) | NUMBER_WORDS).isdisjoint(
        match.said[:1]
    )
    return match.said[:1] * (
        (len("".join(match.said)) >= SPEAKS_FOR_ITSELF or match.form == "ending") and not is_telling
    )


def _votes(match: Match, proposed: Proposed, free: Reading) -> int:
    alike = [one for one in proposed.phrases if match.agrees_with(one)]
    if match.form == "answer" and any(len(one.said) == len(match.said) == 1 for one in alike):
        return _VOTES_FOR_AN_ANSWER if len(plain_words(free.text)) < _A_SENTENCE else 0
    return bool(alike) + any(len(one.slots) == len(match.slots) for one in alike) or (
        proposed.call and match.woken and not proposed.phrases
    )


def _has_its_numbers(free: Reading, said: Sequence[str]) -> bool:
    """A "to" or a "for" that leads on to other words is no number at a phrase's end: "forward to the captain"."""
    words = split_words(free.text)
    heard = {word.text for word in words}
    for at, word in enumerate(words):
        leads_on = at + 1 < len(words) and not words[at + 1].gap
        heard.update(one for one in SAME_SOUND.get(word.text, ()) if not (leads_on and one == said[-1]))
    return NUMBER_WORDS.intersection(said) <= heard


def _is_a_call(reading: Reading, wake_word: Sequence[str]) -> bool:
    """The wake word opens a clause."""
    words, first = split_words(reading.text), wake_word[0]
    return any(
        word.text == first and (at == 0 or word.gap or words[at - 1].text == "hey") for at, word in enumerate(words)
    )


def _bends_the_sense(reading: Reading, match: Match, free: Reading, story: Sequence[Reading]) -> bool:
    """It drops a "not", an "if" or a change of mind, or its words fit better in a question or a quotation."""
    words = plain_words(reading.text)
    dropped = (_TURNS_THE_SENSE & set(plain_words(free.text))) - set(words)
    if dropped and len(words) > 2 and not match.woken and free.fit - reading.fit > _PLAINLY:
        return True
    return any(one.holds(match.said) and one.fit > reading.fit + _PLAINLY for one in story if not match.woken)


def _trails_off(reading: Reading, match: Match, attention: Attention) -> bool:
    following = plain_words(reading.text)[match.end :][:1]
    step = armed_graph(attention.book, attention.arming).in_talk.after((*match.said, *following))
    return bool(following and match.slots and step) and not attention.book.phrases[match.intent].endings

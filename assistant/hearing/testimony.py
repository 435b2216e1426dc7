"""What one free reading of a clip has to say about one phrase.

A free reading often garbles a phrase that was really said. So the phrase is written into it, where it fits
best. The reading's words around it then show denials and questions, by the same rules as for typed lines.
"""

import re
from dataclasses import dataclass
from itertools import pairwise

from assistant.hearing.candidates import best_span, known
from assistant.hearing.comparing import extends, has_other_number, value_likeness
from assistant.hearing.readings import Reading
from assistant.hearing.reports import Attention
from assistant.hearing.rewriting import rewritten
from assistant.language import context, echoes
from assistant.language.matcher import Match, matcher_for
from assistant.language.sounds import SAME_SOUND, likeness, sound_of
from assistant.language.words import plain_words, split_words

# In letters of the spelling by sound.
_SYLLABLE = 3


@dataclass(frozen=True)
class Testimony:
    # How much the words sound like the phrase, and like the worst of its names, numbers and words after the wake word.
    likeness: float
    value_likeness: float
    # The same for its wake word; 1 if it needs none.
    wake_likeness: float
    # They are this very command, or another one.
    agreed: bool
    rival: bool
    # There is a "not" or an "if" inside the phrase; the words around it make it story; they are our own.
    denied: bool
    in_story: bool
    own_line: bool
    words_before: int
    words_after: int
    # How many of the phrase's two ends fall at a break.
    breaks: int
    # It lies in a sentence that was read as a question.
    question: bool
    # The words that were read in the place of the phrase's own.
    other_words: frozenset[str]


@dataclass(frozen=True)
class Account:
    testimony: Testimony
    # The reading with the phrase written into it, and the phrase's place there unless that makes it story.
    line: str
    match: Match | None
    reading: Reading


def account_of(wanted: Match, reading: Reading, whole: bool, attention: Attention) -> Account:
    said, words = known(wanted.said), split_words(reading.text)
    texts = [word.text for word in words]
    alike, start, end = (likeness(said, texts), 0, len(texts)) if whole else best_span(said, texts)
    if wanted.woken and start and texts[start - 1] in ("the", "a") and texts[start] != said[0]:
        start -= 1  # "The ranger" is a garbled wake word, and no narrator in the story.
    start = _back_over_denial(texts, start, said[0])
    own = _match_over(reading.text, start, end, wanted, whole, attention)
    agreed = own is not None and extends(own, wanted) and (not whole or extends(wanted, own))
    line = reading.text if agreed else rewritten(reading.text, words, start, end, said)
    match = own if agreed else _match_over(line, start, start + len(said), wanted, whole, attention)
    match = match if match and extends(match, wanted) else None
    around = split_words(line)
    first, last = (match.start, match.end) if match else (start, min(start + len(said), len(around)))
    testimony = Testimony(
        1.0 if agreed else alike,
        1.0 if agreed else value_likeness(wanted, texts[max(0, start - 1) : end + 1], attention),
        best_span(plain_words(attention.arming.wake_word), texts)[0] if wanted.woken else 1.0,
        agreed,
        rival=not agreed and (bool(own and not extends(wanted, own)) or has_other_number(said, texts[start:end])),
        denied=not agreed and bool((set(texts[start:end]) - set(said)) & context.MEANING_CHANGERS),
        in_story=match is None,
        own_line=echoes.is_inside_own_line(plain_words(line), first, last, attention.own_lines),
        words_before=first,
        words_after=len(around) - last,
        breaks=sum(at in (0, len(around)) or around[at].gap > 0 for at in (first, last)),
        question=bool(words) and re.match(r"[^.!?]*\?", reading.text[words[max(end, 1) - 1].end :]) is not None,
        other_words=frozenset(word for word in texts[start:end] if not _belongs(word, said)),
    )
    return Account(testimony, line, match, reading)


def _belongs(word: str, said: list[str]) -> bool:
    """It is one of the phrase's words, a piece of a long one ("apple log" for "epilogue"), or one with its "is"."""
    if (word.removesuffix("s"), "is") in pairwise(said):
        return True
    piece, wholes = sound_of([word]), (sound_of([one]) for one in said)
    is_piece = len(piece) >= _SYLLABLE and any(piece in one and len(one) - len(piece) >= _SYLLABLE for one in wholes)
    return is_piece or bool({word, *SAME_SOUND.get(word, ())} & set(said))


def _back_over_denial(texts: list[str], start: int, opening: str) -> int:
    """In "I can not put forward a four", the likest run leaves the subject out, and the denial with it."""
    if texts[start : start + 1] != [opening]:
        for at in range(start - 2, max(start - 4, -1), -1):
            if texts[at] == opening and context.MEANING_CHANGERS.intersection(texts[at:start]):
                return at
    return start


def _match_over(line: str, start: int, end: int, wanted: Match, whole: bool, attention: Attention) -> Match | None:
    """The phrase that the ordinary matcher finds over those words, the words around them considered."""
    matcher = matcher_for(attention.book, attention.arming)
    match = matcher.find(line, start if wanted.form == "ending" and not wanted.woken else 0, whole)
    while match and match.end <= start:
        match = matcher.find(line, match.end)
    return match if match and match.start < max(end, 1) and not (whole and match.dictated) else None

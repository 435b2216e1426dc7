"""The armed phrases that a garbled line sounds like."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

from rapidfuzz import fuzz, process

from assistant.hearing.reports import Attention
from assistant.language import sayings
from assistant.language.book import Entries, PhraseBook
from assistant.language.matcher import Match, matcher_for
from assistant.language.sounds import sound_of
from assistant.language.words import UNKNOWN, plain_words

# A wording with more values than this is not spelt out. It is still found when an engine has it nearly right.
_MOST_AFTER_WAKE_WORD = 40
_MOST_PER_PATTERN = 200
_LIKE_WAKE_WORD = 50
# Padding keeps a long phrase from matching a short line by a part of itself alone.
_PADDING = "#" * 12


def known(words: Sequence[str]) -> list[str]:
    return [word for word in words if word != UNKNOWN]


def best_span(said: Sequence[str], words: Sequence[str]) -> tuple[float, int, int]:
    """The run of words that sounds most like `said`: its likeness from 0 to 1, its start and its end."""
    wanted, sounds = sound_of(known(said)), [sound_of([word]) if word != UNKNOWN else "##" for word in words]
    best = (0.0, 0, 0)
    for start in range(len(words)):
        for end in range(start + 1, min(len(words), start + len(said) + 3) + 1):
            # Of two alike, the later: a clip ends with its phrase.
            best = max(best, (fuzz.ratio(wanted, "".join(sounds[start:end])) / 100, start, end))
    return best


def alike(
    attention: Attention, words: Sequence[str], least: int, most: int, whole: bool = False, wake: bool = True
) -> Iterator[Match]:
    """Up to `most` phrases, with different meanings, whose likeness is `least` percent or more."""
    book, arming, sound = attention.book, attention.arming, sound_of(known(words))
    if whole:
        pool = _spelt_out(book, arming.answers, "answer", arming.lists, "")
        hits = [(text, score) for text, score, _ in _search(sound, pool, fuzz.ratio, least)]
    else:
        pools = [_spelt_out(book, arming.intents if arming.dictation != "only" else (), "say", arming.lists, "")]
        pools.append(_spelt_out(book, (arming.amendable,) if arming.amendable else (), "ending", arming.lists, ""))
        if wake and best_span(plain_words(arming.wake_word), words)[0] * 100 >= _LIKE_WAKE_WORD:
            pools.append(_spelt_out(book, arming.only or tuple(book.phrases), "wake", arming.lists, arming.wake_word))
            pools.append(_spelt_out(book, arming.answers, "answer", arming.lists, arming.wake_word))
        padded = _PADDING + sound + _PADDING
        # A long phrase that is as alike as a short one is the better guess.
        hits = [
            (text, (score - 55) * length**0.5)
            for pool in pools
            for text, score, length in _search(padded, pool, fuzz.partial_ratio, least)
        ]
    found: list[tuple[str, dict[str, object]]] = []
    for text, _ in sorted(hits, key=lambda hit: -hit[1]):
        match = matcher_for(book, arming).find(text, whole=whole)
        if match and meaning(match) not in found and not (whole and match.dictated):
            found.append(meaning(match))
            yield match
            if len(found) == most:
                return


def endings(attention: Attention, match: Match) -> list[str]:
    return list(_spelt_out(attention.book, (match.intent,), "ending", attention.arming.lists, "").values())


def meaning(match: Match) -> tuple[str, dict[str, object]]:
    return match.intent, {name: value for name, value in match.slots.items() if name != match.dictated}


def _search(sound: str, pool: dict[str, str], scorer: Any, least: int) -> list[tuple[str, float, int]]:
    hits = process.extract(sound, pool.keys(), scorer=scorer, score_cutoff=least, limit=40)
    return [(pool[found], score, len(found)) for found, score, _ in hits if len(found) <= len(sound)]


@lru_cache(maxsize=64)
def _spelt_out(
    book: PhraseBook,
    intents: tuple[str, ...],
    form: str,
    lists: tuple[tuple[str, Entries], ...],
    wake_word: str,
) -> dict[str, str]:
    """Sentences by their sound."""
    pool: dict[str, str] = {}
    for intent in reversed(intents):
        used = tuple(one for one in lists if one[0] in sayings.sources(book, intent))
        pool |= _of_intent(book, intent, form, used, wake_word)
    return pool


@lru_cache(maxsize=1500)
def _of_intent(
    book: PhraseBook, intent: str, form: str, lists: tuple[tuple[str, Entries], ...], wake_word: str
) -> dict[str, str]:
    # One name for each player. The others are still matched, when they are heard as they are.
    players = {name: (name, name) for _, name in dict(lists).get("player", ())}
    values = dict(lists) | {"player": tuple(players.values())}
    sentences = {}
    for pattern in (one for one in sayings.patterns(book, intent) if one.form == form):
        places = sayings.choices(pattern, book, values)
        if form != "wake" or math.prod(map(len, places)) <= _MOST_AFTER_WAKE_WORD:
            for sentence in sayings.every(places, _MOST_PER_PATTERN):
                if parts := known(sentence.split()):
                    parts = [*wake_word.split(), *parts]
                    sentences[sound_of(word for part in parts for word in plain_words(part))] = " ".join(parts)
    return sentences

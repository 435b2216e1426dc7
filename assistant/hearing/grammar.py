"""The Vosk grammar for an arming.

Vosk makes a bigram model of the sentences that it is given. So each pair of words needs to appear only
once, repeating a sentence makes it likelier, and loose words give the rest of the talk somewhere to go.
"""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from assistant.hearing.readings import TimedWord
from assistant.hearing.reports import Attention
from assistant.language import context, sayings
from assistant.language.arming import Arming
from assistant.language.book import Entries, PhraseBook
from assistant.language.sounds import readings_of_name
from assistant.language.words import UNKNOWN, plain_words

_COMMON_WORDS = Path(__file__).with_name("common_words.txt").read_text(encoding="utf-8").split()
_LOOSE_WORDS = [
    *_COMMON_WORDS,
    *sorted(context.NEGATIONS | context.HELPERS | context.SUPPOSING | context.QUOTING),
]
# How many sentences, at least, stand for each thing.
_STEP_PHRASE, _WAKE_PHRASE, _DECOY, _UNKNOWN = 50, 20, 20, 200
_MOST_STAND_INS = 6


@dataclass(frozen=True)
class Grammar:
    json: str
    # Runs of known words that stand for a word that the model lacks.
    stand_ins: tuple[tuple[tuple[str, ...], str], ...]

    def restored(self, words: list[TimedWord]) -> list[TimedWord]:
        for run, original in self.stand_ins:
            at = 0
            while at < len(words):
                found = words[at : at + len(run)]
                if found[0].text == run[0] and tuple(word.text for word in found) == run:
                    whole = TimedWord(original, found[0].start, found[-1].end)
                    words = [*words[:at], whole, *words[at + len(run) :]]
                at += 1
        return words


class GrammarMaker:
    def __init__(self, knows: Callable[[str], bool]) -> None:
        self._knows = knows
        self._stand_ins = lru_cache(maxsize=2000)(self._find_stand_ins)
        self._sentences = lru_cache(maxsize=2000)(self._spell_out)

    def for_talk(self, attention: Attention) -> Grammar:
        book, arming = attention.book, attention.arming
        wake = arming.wake_word + " "
        groups: list[tuple[Iterable[str], int]] = [
            ([UNKNOWN], _UNKNOWN),
            (filter(self._knows, _LOOSE_WORDS), 1),
        ]
        for intent in arming.intents if arming.dictation != "only" else ():
            groups.append((self._of(book, arming, intent, "say"), _STEP_PHRASE))
            groups.append((self._of(book, arming, intent, "ending"), _DECOY))
            groups.append((self._usual(book, arming, intent), _STEP_PHRASE))
            groups.append((_asked_and_denied(self._usual(book, arming, intent)), _STEP_PHRASE))
            groups += [([decoy], _DECOY) for decoy in book.phrases[intent].decoys]
        if arming.amendable:
            groups.append((self._of(book, arming, arming.amendable, "ending"), _STEP_PHRASE))
        for intent in arming.only or book.phrases:
            forms = ("wake", "answer") if intent in arming.answers else ("wake",)
            woken = [wake + one for form in forms for one in self._of(book, arming, intent, form) if one != UNKNOWN]
            groups.append((woken, _WAKE_PHRASE))
            if woken and book.phrases[intent].endings:
                groups.append((self._of(book, arming, intent, "ending"), 1))
        groups.append(([wake + UNKNOWN], _WAKE_PHRASE))
        return self._grammar(groups)

    def for_answer(self, attention: Attention) -> Grammar:
        book, arming = attention.book, attention.arming
        answers = [
            [one for one in self._of(book, arming, intent, "answer") if UNKNOWN not in one] for intent in arming.answers
        ]
        # A short answer is the likely one, however many longer wordings there are.
        groups = [([one], _STEP_PHRASE if " " not in one else 1) for each in answers for one in each]
        return self._grammar([*groups, ([UNKNOWN], 1)])

    def _usual(self, book: PhraseBook, arming: Arming, intent: str) -> list[str]:
        """A phrase's first wording is far likelier than all its others."""
        return list(sayings.covering(sayings.choices(sayings.patterns(book, intent)[0], book, dict(arming.lists))))

    def _of(self, book: PhraseBook, arming: Arming, intent: str, form: str) -> tuple[str, ...]:
        # Keyed by the lists that this phrase uses, so that a new Clue doesn't mean spelling out everything.
        return self._sentences(
            book, intent, form, tuple(one for one in arming.lists if one[0] in sayings.sources(book, intent))
        )

    def _spell_out(
        self, book: PhraseBook, intent: str, form: str, lists: tuple[tuple[str, Entries], ...]
    ) -> tuple[str, ...]:
        seen: set[tuple[str, str]] = set()
        kept = []
        for pattern in sayings.patterns(book, intent):
            if pattern.form == form:
                for sentence in sayings.covering(sayings.choices(pattern, book, dict(lists))):
                    pairs = set(pairwise(("", *sentence.split(), "")))
                    if not pairs <= seen:
                        seen |= pairs
                        kept.append(sentence)
        return tuple(kept)

    def _grammar(self, groups: Iterable[tuple[Iterable[str], int]]) -> Grammar:
        sentences: list[str] = []
        stand_ins: dict[tuple[str, ...], str] = {}
        for group, weight in groups:
            known = []
            for sentence in group:
                words = sentence.split()
                if all(map(self._knows, words)):
                    known.append(sentence)
                    continue
                runs = [self._stand_ins(word) for word in words]
                known += sayings.covering([[" ".join(run) for run in each] for each in runs])
                for word, each in zip(words, runs, strict=True):
                    stand_ins |= {run: word for run in each if plain_words(" ".join(run)) != plain_words(word)}
            sentences += known * -(-weight // len(known)) if known else []
        longest_first = sorted(stand_ins.items(), key=lambda item: -len(item[0]))
        return Grammar(json.dumps(sentences), tuple(longest_first))

    def _find_stand_ins(self, word: str) -> tuple[tuple[str, ...], ...]:
        """Ways to say a word with words that the model has: "xiadani" as "shia dani"."""
        if self._knows(word):
            return ((word,),)
        plain = plain_words(word)
        if all(map(self._knows, plain)):
            return (plain,)
        runs = [run for reading in readings_of_name("".join(plain)) if (run := self._pieces(reading))]
        return tuple(dict.fromkeys(runs))[:_MOST_STAND_INS]

    def _pieces(self, spelling: str) -> tuple[str, ...]:
        """The fewest known words that spell it, none of them without a vowel."""
        best: dict[int, tuple[str, ...]] = {0: ()}
        for end in range(2, len(spelling) + 1):
            ways = [
                (*best[start], piece)
                for start in list(best)
                if len(piece := spelling[start:end]) > 1 and set(piece) & set("aeiouy") and self._knows(piece)
            ]
            if ways:
                best[end] = min(ways, key=lambda way: (len(way), -min(map(len, way))))
        return best.get(len(spelling), ())


def _asked_and_denied(sentences: list[str]) -> list[str]:
    """The openings of a phrase as a question and as a denial, so that those have somewhere to go."""
    decoys = []
    for subject, verb, *_ in (sentence.split() for sentence in sentences[:1] if " " in sentence):
        if subject in ("i", "we"):
            decoys += [f"{word} {subject} {verb}" for word in ("should", "do", "can", "if")]
            decoys += [f"{subject} {word} {verb}" for word in ("won't", "can't", "don't", "never")]
    return decoys

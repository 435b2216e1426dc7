"""A line made ready for reading: its terms, its clauses, and the words that say nothing."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise, takewhile

import snowballstemmer

from assistant.language.text import english
from assistant.language.text.words import Word, split_words

# The term for the verb that opens a yes-or-no question.
WHETHER = "whether"
_LONGEST_IDIOM, _LONGEST_SELF_TALK = 8, 5
# PyStemmer does the work where it is installed, many times faster.
_STEMMER = snowballstemmer.stemmer("english")
_LEADS_ON = english.ASKING | english.INVERTING | english.GLUE_WHEN_CALLED | english.CONDITIONS | {"do", "have"}


@lru_cache(maxsize=3000)
def stem(word: str) -> str:
    return str(_STEMMER.stemWord(word))


def term_of(word: str) -> str:
    """A past tense stays apart from its verb, since "I used my Gear" only tells the story."""
    return word if word.endswith(("ed", "ly")) or word in english.GLUE or word in english.MULTIPLES else stem(word)


def idiom_term(word: str) -> str:
    """Within an idiom, "one" is the same whether it counts or stands for a thing."""
    return "one" if word == "ones" else term_of(word)


def is_past(word: str) -> bool:
    return word in english.PAST or (word.endswith("ed") and not word.endswith("eed") and len(word) > 4)


class Line:
    def __init__(
        self, text: str, words: Sequence[Word] | None = None, called: bool = False, ignored: Collection[int] = ()
    ) -> None:
        """`called` says that it is meant for the assistant, and `ignored` where the wake word stands."""
        self.text, self.called, self.ignored = text, called, ignored
        self.words = split_words(text) if words is None else words
        self.as_said = [word.text for word in self.words]
        # The same, with a "one" that stands for a thing as "ones".
        self.texts = list(self.as_said)
        for at in [at for at, word in enumerate(self.texts) if word == "one" and self._is_pronoun_one(at)]:
            self.texts[at] = "ones"
        self.is_punctuated = any(word.gap for word in self.words)
        self.whole = range(len(self.words))

    def __len__(self) -> int:
        return len(self.words)

    def part(self, start: int, stop: int) -> "Line":
        return Line(self.before(stop), self.words[start:stop], self.called)

    def as_request(self, ignored: Collection[int] = ()) -> "Line":
        return Line(self.text, self.words, True, ignored)

    def word(self, at: int) -> str:
        return self.texts[at] if 0 <= at < len(self.texts) else ""

    def gap(self, at: int) -> int:
        return self.words[at].gap if 0 < at < len(self.words) else 2

    def quote(self, start: int, end: int) -> str:
        return self.text[self.words[start].start : self.words[end - 1].end] if start < end else ""

    def written(self, words: range) -> str:
        """Like `quote`, with the punctuation after them."""
        return self.before(words.stop)[self.words[words.start].start :]

    def has(self, places: Iterable[int], wanted: Collection[str]) -> bool:
        return any(self.word(at) in wanted for at in places)

    def has_a_subject(self, places: Iterable[int]) -> bool:
        return any(map(self.has_subject_at, places))

    def has_a_capital(self, places: Iterable[int]) -> bool:
        return any(map(self.is_capitalised, places))

    def first_said(self, words: range) -> int:
        """The first word that is no padding, or else where the words end."""
        return next((at for at in words if at not in self.padding), words.stop)

    def before(self, end: int) -> str:
        return self.text[: self.words[end].start] if end < len(self) else self.text

    def is_capitalised(self, at: int) -> bool:
        """With a capital that the start of a sentence doesn't explain."""
        is_own_word = self.gap(at) < 2 and self.words[at].start != self.words[at - 1].start
        return is_own_word and self.word(at) != "i" and self.text[self.words[at].start].isupper()

    def sentence_around(self, at: int) -> range:
        start = next(index for index in range(at, -1, -1) if self.gap(index) == 2)
        return range(start, next(index for index in range(at + 1, len(self) + 2) if self.gap(index) == 2))

    def has_question_mark(self, at: int) -> bool:
        end = self.sentence_around(at).stop
        return "?" in self.before(end)[self.words[end - 1].end :]

    def idioms(self, idioms: english.Idioms, start: int = 0, end: int | None = None) -> Iterator[range]:
        end, firsts = len(self) if end is None else end, _first_words(idioms)
        for at in (at for at in range(start, end) if self.word(at) in firsts):
            for stop in range(at + 1, min(at + _LONGEST_IDIOM, end) + 1):
                if tuple(self.texts[at:stop]) in idioms:
                    yield range(at, stop)

    @cached_property
    def courtesies(self) -> frozenset[int]:
        tags = (one for one in self.idioms(english.TAGS) if one.start > 1 and one.start - 1 not in self.ignored)
        found = (*self.idioms(english.COURTESIES), *(one for one in tags if self._is_a_tag(one)))
        return frozenset(at for one in found for at in one).union(self.ignored, self.curiosity, self.self_talk)

    @cached_property
    def curiosity(self) -> frozenset[int]:
        """The words of "roll a die to see who goes" that ask for nothing."""
        found = (
            one.start for one in self.idioms(english.CURIOSITY) if self.called and one.start - 1 not in self.ignored
        )
        starts = (at for at in found if self.word(at - 1) not in english.BEFORE_AN_INFINITIVE | english.GLUE)
        return frozenset().union(*(takewhile(lambda at: not self.gap(at), self.whole[start:]) for start in starts))

    @cached_property
    def self_talk(self) -> frozenset[int]:
        """A question to oneself that breaks into a sentence: "a five and, where's it gone, a two"."""
        words: set[int] = set()
        for start, stop in pairwise(at for at in self.whole if self.gap(at)):
            is_broken_off = self.word(start - 1) in english.UNFINISHED and self.gap(start) == self.gap(stop) == 1
            if is_broken_off and self.word(start) in english.ASKING and 1 < stop - start <= _LONGEST_SELF_TALK:
                is_last = self.word(stop) in english.JOINERS | english.ASKING | english.FILLERS or stop in self.ignored
                words.update(() if is_last else range(start, stop))
        return frozenset(words)

    def _is_a_tag(self, words: range) -> bool:
        return self.gap(words.stop) == 2 or words.stop in self.ignored

    @cached_property
    def corrections(self) -> frozenset[int]:
        found = self.idioms(english.CORRECTIONS)
        return frozenset(at for one in found if one.start - 1 not in self.purposes for at in one)

    @cached_property
    def purposes(self) -> frozenset[int]:
        """Where "…to make that a twelve" begins."""
        starts = (found.start for found in self.idioms(english.PURPOSES))
        return frozenset(at for at in starts if at and self.word(at - 1) not in english.BEFORE_AN_INFINITIVE)

    @cached_property
    def terms(self) -> list[str]:
        terms = [WHETHER if self._is_inverted(at) else term_of(word) for at, word in enumerate(self.texts)]
        for words in self.idioms(english.IDLE_WORDS):
            terms[words.start] = terms[words[-1]]
        return terms

    @cached_property
    def glue(self) -> frozenset[int]:
        words = english.GLUE | english.GLUE_WHEN_CALLED if self.called else english.GLUE
        plain = (at for at, word in enumerate(self.texts) if word in words and self.terms[at] != WHETHER)
        idle = (
            *(one.start for one in self.idioms(english.IDLE_WORDS)),
            *(one[-1] for one in self.idioms(english.WRITING)),
        )
        return self.courtesies.union(plain, idle if self.called else ()).difference(*self.idioms(english.EXCEPTIONS))

    @cached_property
    def padding(self) -> frozenset[int]:
        return self.glue | self.corrections

    def names_next(self, at: int) -> bool:
        """A name comes after this word."""
        return self.word(at) in english.NAME_LEADS or (self.word(at - 1), self.word(at)) == ("call", "it")

    def is_hedge(self, at: int) -> bool:
        word = self.texts[at]
        hedges = word in english.HEDGES or self.terms[at] == WHETHER or (word in english.MODALS and not self.called)
        return (hedges or (word == "no" and not self._stands_alone(at))) and at not in self.courtesies

    def is_present_verb(self, at: int) -> bool:
        """A guess by its place and ending: "I resort", "I'm altering", "Marcus risks"."""
        word, before = self.texts[at], at - 1
        if at in self.glue or self.is_hedge(at) or word in english.NO_ACTION or word.endswith("ed") or self.gap(at):
            return False
        while self.word(before) in english.BEFORE_A_VERB and not self.gap(before):
            before -= 1
        is_inflected = word.endswith(("s", "ing")) and word not in english.QUOTING
        return self.word(before) in ("i", "we") or (is_inflected and self.opens_clause(before))

    def _stands_alone(self, at: int) -> bool:
        return self.opens_clause(at + 1) or at + 1 in self.padding

    def opens_clause(self, at: int) -> bool:
        return at in self._clause_starts or at >= len(self)

    def has_subject_at(self, at: int) -> bool:
        word, following = self.word(at), self.word(at + 1)
        if word in english.SUBJECTS or (word, following) == ("let", "us"):
            return True
        noun = at + (word in english.DETERMINERS)
        after_is = english.AFTER_IS | english.PREPOSITIONS if word == "the" and self.gap(at) else english.AFTER_IS
        is_a_noun = noun < len(self) and self.words[noun].contracted and self.word(noun + 1) in after_is
        is_impersonal = word in english.IMPERSONAL and following in english.BEING
        return is_impersonal or (is_a_noun and self.word(at - 1) not in english.DETERMINERS)

    def clauses(self, words: range) -> list[range]:
        starts = [words.start, *(at for at in words[1:] if at in self._clause_starts)]
        return [range(first, stop) for first, stop in pairwise((*starts, words.stop))]

    @cached_property
    def _clause_starts(self) -> frozenset[int]:
        return frozenset(at for at in range(len(self)) if self._opens_clause(at)) | self.purposes

    def _opens_clause(self, at: int) -> bool:
        word, previous = self.word(at), self.word(at - 1)
        gives_a_reason = word in english.REASONS and previous not in ("everyone", "all")
        if self.gap(at) or at - 1 in self.ignored or word in english.JOINERS or gives_a_reason:
            return True
        if at in self.corrections and at - 1 not in self.corrections and not self.is_punctuated:
            return True
        is_object = word == "you" and self.word(at + 1) not in english.BEING | {"can", "get"}
        return self.has_subject_at(at) and not (is_object or previous in _LEADS_ON)

    def _is_inverted(self, at: int) -> bool:
        word, following = self.word(at), self.word(at + 1)
        for_us = word in ("do", "have", "should") or (word in ("can", "shall") and not self.called)
        is_supposed = word in ("would", "could", "will") and following in ("that", "this", "it")
        if not (is_supposed or word in english.INVERTING or (for_us and following in ("i", "we"))):
            return False
        while not self.gap(at) and self.word(at - 1) in english.INTERJECTIONS:
            at -= 1
        return self.gap(at) > 0 or at - 1 in self.ignored

    def _is_pronoun_one(self, at: int) -> bool:
        previous, following = self.word(at - 1), self.word(at + 1)
        if self.quote(at, at + 1) == "1" or self.gap(at):
            return following == "of" and self.quote(at, at + 1) != "1"
        ends = self.gap(at + 1) or following in english.INTERJECTIONS or self.has_subject_at(at + 1)
        described = self.word(at - 2) in ("the", "a") and bool(ends)
        points = following in english.AFTER_PRONOUN_ONE and (previous == "the" or following == "of")
        return (previous in english.BEFORE_PRONOUN_ONE or described or points) and previous not in english.LABELS


@lru_cache(maxsize=1000)
def _first_words(idioms: english.Idioms) -> frozenset[str]:
    return frozenset(idiom[0] for idiom in idioms)

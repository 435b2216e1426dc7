"""The Vosk grammar for an arming.

Vosk makes a bigram model of the sentences that it is given. So each pair of words in the graph needs to appear only
once, repeating a sentence makes it likelier, and loose words give the rest of the talk somewhere to go.
"""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import lru_cache

from assistant.hearing.common_words import COMMON_WORDS
from assistant.hearing.reports import Attention
from assistant.hearing.vosk.covering import covering, lists_used
from assistant.hearing.vosk.engine import TimedWord
from assistant.hearing.word_graph import Place, WordGraph
from assistant.language.grammar.arming import Arming
from assistant.language.grammar.book import Entries, Form, PhraseBook
from assistant.language.grammar.graph import graph_of
from assistant.language.grammar.notation import Choice, Series, Tree
from assistant.language.text import english
from assistant.language.text.numbers import in_words
from assistant.language.text.sounds import readings_of_name
from assistant.language.text.words import UNKNOWN, plain_words

_LOOSE_WORDS = sorted(
    COMMON_WORDS | english.NEGATIONS | english.HELPERS | english.SUPPOSING | english.QUOTING | english.NAMING
)
# How many sentences, at least, stand for each thing.
_STEP_PHRASE, _WAKE_PHRASE, _DECOY, _UNKNOWN = 50, 20, 20, 200
_MOST_STAND_INS = 6
# What else people say by itself. Without these, any one word would be heard as the nearest answer.
_LONE_WORDS = (
    *map(in_words, range(11)),
    *plain_words("yes yeah no okay wait what sorry right well oh huh wow thanks nice good"),
)
_OTHER_WORD = 10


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
        self._sentences = lru_cache(maxsize=2000)(self._cover)
        self._graphs = lru_cache(maxsize=16)(lambda book, lists: WordGraph(book, lists, with_endings=False))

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
            forms: tuple[Form, ...] = ("wake", "answer") if intent in arming.answers else ("wake",)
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
        # A short answer is the likely one, however many longer wordings there are, and "three" likelier than "thirty".
        groups = [
            ([one], 1 if " " in one or one.endswith(("teen", "ty", "ly")) else _STEP_PHRASE)
            for each in answers
            for one in each
        ]
        listed = {one for each in answers for one in each}
        others = [([one], _OTHER_WORD) for one in _LONE_WORDS if one not in listed]
        return self._grammar([*groups, *others, ([UNKNOWN], 1)])

    def _usual(self, book: PhraseBook, arming: Arming, intent: str) -> tuple[str, ...]:
        """A phrase's first wording is far likelier than all its others."""
        return self._of(book, arming, intent, "say", is_usual=True)

    def _of(self, book: PhraseBook, arming: Arming, intent: str, form: Form, is_usual: bool = False) -> tuple[str, ...]:
        # Keyed by the lists that this phrase uses, so that a new Clue doesn't mean going through everything again.
        lists = tuple(one for one in arming.lists if one[0] in lists_used(book, intent))
        return self._sentences(book, intent, form, lists, is_usual) if book.trees[intent][form] else ()

    def _cover(
        self, book: PhraseBook, intent: str, form: Form, lists: tuple[tuple[str, Entries], ...], is_usual: bool
    ) -> tuple[str, ...]:
        graph, trees = self._graphs(book, lists), book.trees[intent][form]
        node = graph_of((intent, tree) for tree in ([_usual_wording(trees[0])] if is_usual else trees))
        return tuple(covering(graph.step([Place(node, frozenset([intent]), form)]), self._knows))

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
                turns = range(max(map(len, runs)) if all(runs) else 0)
                known += [" ".join(" ".join(each[turn % len(each)]) for each in runs) for turn in turns]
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


def _asked_and_denied(sentences: tuple[str, ...]) -> list[str]:
    """The openings of a phrase as a question and as a denial, so that those have somewhere to go."""
    decoys = []
    for subject, verb, *_ in (sentence.split() for sentence in sentences[:1] if " " in sentence):
        if subject in ("i", "we"):
            decoys += [f"{word} {subject} {verb}" for word in ("should", "do", "can", "if")]
            decoys += [f"{subject} {word} {verb}" for word in ("won't", "can't", "don't", "never")]
    return decoys


def _usual_wording(tree: Tree) -> Tree:
    if isinstance(tree, Choice):
        return _usual_wording(tree.options[0])
    return Series(tuple(map(_usual_wording, tree.parts))) if isinstance(tree, Series) else tree

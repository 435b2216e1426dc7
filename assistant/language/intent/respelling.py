"""Taking a word that no phrase has for one that it sounds like or shortens: "the metal move", "a fore", "dex"."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from assistant.language.grammar.book import Entries, PhraseBook
from assistant.language.grammar.notation import leaves
from assistant.language.intent.examples import examples_of
from assistant.language.text import english
from assistant.language.text.line import Line, term_of
from assistant.language.text.numbers import NUMBER_WORDS
from assistant.language.text.sounds import sound_key
from assistant.language.text.words import Word, plain_words

_NEAR, _SHORTEST, _SUPPORT_IN_TALK, _SHORT_ANSWER = 4, 3, 2, 2
_EVERYDAY = english.GLUE | english.GLUE_WHEN_CALLED | english.HEDGES | english.PAST | english.HELPERS | NUMBER_WORDS


class Vocabulary:
    """The words of a game's exact wordings, and of this table's names."""

    def __init__(self, book: PhraseBook, lists: tuple[tuple[str, Entries], ...]) -> None:
        def words_in(*names: str) -> set[str]:
            return {word for name in names for said, _ in entries.get(name, ()) for word in plain_words(said)}

        entries, self._examples = book.lists | book.loose_lists | dict(lists), examples_of(book).known
        self._names, self._counted = words_in("player"), english.COUNTED | words_in("track")
        self._listed = words_in(*entries).union(*(plain_words(said) for one in book.lists.values() for said, _ in one))
        self.words = (_wordings(book) | self._listed) - _EVERYDAY
        by_sound: dict[str, set[str]] = {}
        for word in (word for word in self.words if len(word) >= _SHORTEST):
            by_sound.setdefault(sound_key(word), set()).add(word)
        self._by_sound = {key: min(alike) for key, alike in by_sound.items() if len(set(map(term_of, alike))) == 1}
        self._by_start = _by_start(entries.get("ability", ()))

    def respelt(self, line: Line, is_called: bool) -> list[Word]:
        """In talk a word is respelt only among the game's own, since a short phrase is always near some other words."""
        words, changes = list(line.words), dict(self._alike(line, is_called))
        for at, text in changes.items():
            near = (one for one in range(at - _NEAR, at + _NEAR + 1) if one != at)
            support = sum(one in changes or line.word(one) in self.words for one in near)
            is_an_answer = len(line) <= _SHORT_ANSWER and line.word(at) in self._by_start
            if is_called or is_an_answer or support >= _SUPPORT_IN_TALK - (line.word(at - 1) in english.LABELS):
                is_possessive = words[at].contracted and sound_key(text) == sound_key(words[at].text)
                words[at] = words[at]._replace(text=text, contracted=is_possessive, by_sound=True)
        return words

    def _alike(self, line: Line, is_called: bool) -> Iterator[tuple[int, str]]:
        for at, (word, _, _, _, contracted, _) in enumerate(line.words):
            if word in english.NUMBER_SOUNDS:
                yield from [(at, english.NUMBER_SOUNDS[word])] * self._is_a_number(line, at)
            elif not (
                word in self.words or at in line.corrections or word in _EVERYDAY or line.terms[at] in self._examples
            ):
                spellings = (word, f"{word}s") if contracted else (word,)
                alike = next(filter(None, (self._by_sound.get(sound_key(one)) for one in spellings)), "")
                alike = self._by_start[word] if self._is_shortened(line, at, is_called) else alike
                # A capital is somebody's own name for something.
                if alike and alike not in line.texts and (alike in self._listed or not line.is_capitalised(at)):
                    yield at, alike

    def _is_shortened(self, line: Line, at: int, is_called: bool) -> bool:
        """Only where an ability fits. "Ben rolls the log" is story at a table with Logic, and Dex may be a newcomer."""
        before, after = line.word(at - 1), line.word(at + 1)
        is_owned = is_called and (before in english.DETERMINERS or (before in self._names and not line.gap(at)))
        fits = before in english.BEFORE_AN_ABILITY or after in english.AFTER_AN_ABILITY | NUMBER_WORDS
        return line.word(at) in self._by_start and (fits or is_owned or len(line) <= _SHORT_ANSWER)

    def _is_a_number(self, line: Line, at: int) -> bool:
        """Where a number fits and none is: "give Ben too XP", "a fore"."""
        before, after = ("" if line.gap(gap) else line.word(one) for one, gap in ((at - 1, at), (at + 1, at + 1)))
        is_a_word = line.word(at) in english.PREPOSITIONS | {"won", "too", "ate"}
        counts = after in self._counted and (not is_a_word or before in self._names | english.BEFORE_A_COUNT)
        is_last = not after or after in english.JOINERS or (not is_a_word and after in english.PREPOSITIONS)
        is_labelled = before in english.LABELS and line.word(at) not in english.PREPOSITIONS
        labels = is_last and (is_labelled or before in ("a", "an") or (not is_a_word and before in ("the", "my")))
        is_asked = not english.ASKING.isdisjoint(line.texts[max(0, at - 2 * _NEAR) : at])
        return (counts or labels) and not (is_asked and is_a_word)


def _by_start(entries: Entries) -> dict[str, str]:
    """Each one-word name, by the starts that are no other's."""
    names = {words for said, _ in entries if (words := plain_words(said))}
    starts = [(words[0][:end], words) for words in names for end in range(_SHORTEST, len(words[0]) + 1)]
    counts = Counter(start for start, _ in starts)
    return {start: words[0] for start, words in starts if counts[start] == 1 and not words[1:]}


@lru_cache(maxsize=8)
def _wordings(book: PhraseBook) -> set[str]:
    details = (leaf for template in book.details.values() for leaf in leaves(book.notation.parse(template)))
    parts = set(details).union(*map(book.parts, book.phrases))
    return {word for part in parts if isinstance(part, str) for word in plain_words(part)}


@lru_cache(maxsize=32)
def vocabulary_of(book: PhraseBook, lists: tuple[tuple[str, Entries], ...]) -> Vocabulary:
    return Vocabulary(book, lists)

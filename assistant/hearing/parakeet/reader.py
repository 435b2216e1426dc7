"""Parakeet as a reader: a clip is encoded once, and searched."""

from functools import lru_cache
from itertools import accumulate, takewhile

from assistant.audio.samples import Samples, at_peak
from assistant.hearing.parakeet.lattice import Lattice
from assistant.hearing.parakeet.network import Network
from assistant.hearing.parakeet.search import CAREFUL, FORCED, QUICK, Path, Search
from assistant.hearing.parakeet.spelling import Favoured, Speller
from assistant.hearing.parakeet.voice_space import VoiceSpace
from assistant.hearing.readings import Proposed, Reading, Readings, Tolerance
from assistant.hearing.reports import Attention
from assistant.hearing.terms import names_of, terms_of
from assistant.hearing.word_graph import armed_graph, graph_of_one
from assistant.language.grammar.arming import Arming
from assistant.language.grammar.book import PhraseBook
from assistant.language.text.words import UNKNOWN, plain_words
from assistant.speech_models.parakeet_layout import FRAME_SECONDS

# In nats a letter.
_TERM_BONUS, _NAME_BONUS = 0.3, 0.5
_MOST_FREE, _MOST_ARMED = 4, 8


class ParakeetReader:
    tolerance = Tolerance(at_least=3.5, per_letter=0.25, long_per_letter=0.6)
    is_fluent = True

    def __init__(self, network: Network) -> None:
        self._network, self._speller = network, Speller(network.pieces)
        self.voices = VoiceSpace(network)

    def read(self, clip: Samples, attention: Attention, proposed: Proposed, with_care: bool) -> Readings:
        book, arming = attention.book, attention.arming
        lattice = Lattice(self._network, self._network.encode(at_peak(clip, 0.5)))
        favoured = _favoured(book, arming)
        beam = CAREFUL if with_care else QUICK
        paths = Search(self._speller, armed_graph(book, arming), favoured, beam).run(lattice)
        free = [self._reading(path, lattice) for path in paths[0][:_MOST_FREE]] or [Reading("")]
        armed, wake_word = (
            [self._reading(path, lattice) for path in paths[1][:_MOST_ARMED]],
            plain_words(arming.wake_word),
        )

        def with_words(words: tuple[str, ...], is_answer: bool = False) -> list[Reading]:
            search = Search(self._speller, graph_of_one(book, arming, words, is_answer), favoured, FORCED)
            return [self._reading(path, lattice) for path in search.run(lattice)[1][:1]]

        # The beam can lose the very words that Vosk heard, on a short clip in noise, and they must be scored.
        wanted = [
            (tuple(takewhile(UNKNOWN.__ne__, one.said)), one.form == "answer" and not one.woken)
            for one in proposed.phrases
        ]
        wanted += [(wake_word, False)] * (proposed.call or free[0].sounds_like(wake_word))
        for words, is_answer in wanted:
            armed += [] if any(one.holds(words) for one in armed) else with_words(words, is_answer)
        return Readings(tuple(free), tuple(armed))

    def _reading(self, path: Path, lattice: Lattice) -> Reading:
        if not path.tokens:
            return Reading("", path.score)
        pieces = [self._network.pieces[token] for token in path.tokens]
        text = "".join(pieces)
        places = accumulate(map(len, pieces), initial=len(text.lstrip()) - len(text))
        # A piece's mark is at its first letter, past the space that opens a word.
        marks = [
            (place + piece.startswith(" "), frame * FRAME_SECONDS)
            for place, piece, frame in zip(places, pieces, path.frames, strict=False)
        ]
        sureness = self._speller.sureness(path.tokens, lattice.chances(path.tokens, path.frames))
        return Reading(text.strip(), path.score, tuple(marks), sureness)


@lru_cache(maxsize=16)
def _favoured(book: PhraseBook, arming: Arming) -> Favoured:
    return Favoured(dict.fromkeys(terms_of(book, arming), _TERM_BONUS) | dict.fromkeys(names_of(arming), _NAME_BONUS))

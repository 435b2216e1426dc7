"""Parakeet as a reader: a clip is encoded once, and searched."""

from functools import lru_cache
from itertools import accumulate, takewhile

from assistant.audio.samples import Samples, at_peak
from assistant.hearing.candidates import opens_like
from assistant.hearing.parakeet.lattice import Lattice
from assistant.hearing.parakeet.network import Network
from assistant.hearing.parakeet.search import CAREFUL, FORCED, QUICK, Path, Search
from assistant.hearing.parakeet.spelling import Favoured, Speller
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
_MOST_FREE, _MOST_ARMED = 3, 8


class ParakeetReader:
    tolerance = Tolerance(at_least=3.5, per_letter=0.25, long_per_letter=0.6)
    is_fluent = True

    def __init__(self, network: Network) -> None:
        self._network, self._speller = network, Speller(network.pieces)

    def read(self, clip: Samples, attention: Attention, proposed: Proposed, with_care: bool) -> Readings:
        book, arming = attention.book, attention.arming
        lattice = Lattice(self._network, self._network.encode(at_peak(clip, 0.5)))
        favoured = _favoured(book, arming)
        beam = CAREFUL if with_care else QUICK
        paths = Search(self._speller, armed_graph(book, arming), favoured, beam).run(lattice)
        free, armed = (
            [self._reading(path) for path in each[:most]]
            for each, most in zip(paths, (_MOST_FREE, _MOST_ARMED), strict=True)
        )
        free, wake_word = free or [Reading("")], plain_words(arming.wake_word)
        # The beam can lose the very words that Vosk heard, on a short clip in noise, and they must be scored.
        wanted = [
            (tuple(takewhile(UNKNOWN.__ne__, one.said)), one.form == "answer" and not one.woken)
            for one in proposed.phrases
        ]
        wanted += [(wake_word, False)] * (proposed.call or opens_like(free[0], wake_word))
        for words, is_answer in wanted:
            if not any(one.holds(words) for one in armed):
                search = Search(self._speller, graph_of_one(book, arming, words, is_answer), favoured, FORCED)
                armed += map(self._reading, search.run(lattice)[1][:1])
        return Readings(tuple(free), tuple(armed))

    def _reading(self, path: Path) -> Reading:
        pieces = [self._network.pieces[token] for token in path.tokens]
        text = "".join(pieces)
        places = accumulate(map(len, pieces), initial=len(text.lstrip()) - len(text))
        # A piece's mark is at its first letter, past the space that opens a word.
        marks = [
            (place + piece.startswith(" "), frame * FRAME_SECONDS)
            for place, piece, frame in zip(places, pieces, path.frames, strict=False)
        ]
        return Reading(text.strip(), path.score, tuple(marks) or ((0, 0.0),))


@lru_cache(maxsize=16)
def _favoured(book: PhraseBook, arming: Arming) -> Favoured:
    return Favoured(dict.fromkeys(terms_of(book, arming), _TERM_BONUS) | dict.fromkeys(names_of(arming), _NAME_BONUS))

"""Parakeet as a reader: a clip is encoded once, and searched."""

from itertools import accumulate, takewhile

from assistant.audio.samples import Samples, at_peak
from assistant.hearing.parakeet.lattice import Lattice
from assistant.hearing.parakeet.layout import FRAME_SECONDS
from assistant.hearing.parakeet.network import Network
from assistant.hearing.parakeet.search import CAREFUL, FORCED, QUICK, Path, Search
from assistant.hearing.parakeet.spelling import Speller
from assistant.hearing.readings import Reading, Readings, Tolerance
from assistant.hearing.reports import Attention
from assistant.hearing.terms import names_of, terms_of
from assistant.language.matcher import Match
from assistant.language.word_graph import armed_graph, graph_of_one
from assistant.language.words import UNKNOWN, plain_words

# In nats, for a whole word.
_TERM_BONUS, _NAME_BONUS = 1.0, 2.0
_MOST_FREE, _MOST_ARMED = 3, 6


class ParakeetReader:
    tolerance = Tolerance(at_least=3.5, per_letter=0.25, long_per_letter=0.6)
    is_fluent = True

    def __init__(self, network: Network) -> None:
        self._network, self._speller = network, Speller(network.pieces)

    def read(self, clip: Samples, attention: Attention, proposal: Match | None, with_care: bool) -> Readings:
        book, arming = attention.book, attention.arming
        lattice = Lattice(self._network, self._network.encode(at_peak(clip, 0.5)))
        favoured = dict.fromkeys(terms_of(book, arming), _TERM_BONUS) | dict.fromkeys(names_of(arming), _NAME_BONUS)
        beam = CAREFUL if with_care else QUICK
        free, armed = Search(self._speller, armed_graph(book, arming), favoured, beam).run(lattice)
        phrases = [self._reading(path) for path in armed[:_MOST_ARMED]]
        said = tuple(takewhile(UNKNOWN.__ne__, proposal.said)) if proposal else ()
        # On a short clip in noise the beam can lose the very phrase that Vosk heard.
        if proposal and not any(f" {' '.join(said)} " in f" {' '.join(plain_words(one.text))} " for one in phrases):
            graph = graph_of_one(book, arming, said, is_answer=proposal.form == "answer" and not proposal.woken)
            phrases += map(self._reading, Search(self._speller, graph, favoured, FORCED).run(lattice)[1][:1])
        return Readings(tuple(map(self._reading, free[:_MOST_FREE])) or (Reading(""),), tuple(phrases))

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

"""Reading without Parakeet. Vosk or Whisper reads freely; the proposed phrase is written in, and scored again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from assistant.audio.samples import Samples
from assistant.hearing.finding import phrase_finder
from assistant.hearing.readings import Proposed, Reading, Readings, Tolerance
from assistant.hearing.reports import Attention
from assistant.hearing.sound_alikes import written_into
from assistant.language.text.numbers import NUMBER_WORDS
from assistant.language.text.words import UNKNOWN, plain_words

_TOLERANCE = Tolerance(at_least=4.0, per_letter=0.6, long_per_letter=0.6)
# The decision is stricter with a phrase that no grammar proposed. For Whisper alone, that is every phrase.
_TOLERANCE_UNPROPOSED = Tolerance(at_least=7.0, per_letter=0.9, long_per_letter=0.6)
# In nats: a free reading that holds a number has seldom made it up.
_OTHER_NUMBER = 10.0
_WORTH_SCORING = 0.65


class Scores(Protocol):
    """One engine's view of one clip."""

    reading: Reading

    def shortfall(self, line: str) -> float:
        """In nats, how much worse than its own reading a line suits the audio."""
        ...


class LightEngine(Protocol):
    def score(self, clip: Samples, attention: Attention, proposed: Proposed) -> Scores: ...


@dataclass
class LightReader:
    # The one that spells best comes last.
    engines: Sequence[LightEngine]
    has_grammar: bool
    is_fluent: bool = False
    voices: None = None

    @property
    def tolerance(self) -> Tolerance:
        return _TOLERANCE if self.has_grammar else _TOLERANCE_UNPROPOSED

    def read(self, clip: Samples, attention: Attention, proposed: Proposed, with_care: bool) -> Readings:
        views = [engine.score(clip, attention, proposed) for engine in self.engines]
        free, matcher = views[-1].reading, phrase_finder(attention.book, attention.arming, lenient=True)
        texts = [view.reading.text for view in views]
        found = [*proposed.phrases, *map(matcher.find, texts if self.has_grammar else _mended(free.text, attention))]
        phrases = {tuple(word for word in one.said if word != UNKNOWN): one for one in found if one and one.said}
        armed = []
        for said, match in phrases.items():
            written = [written_into(text, said, match.woken) for text in texts]
            lines = [" ".join(said) if match.form == "answer" and not match.woken else one.line for one in written]
            shortfall = sum(view.shortfall(line) for view, line in zip(views, lines, strict=True)) / len(views)
            shortfall += _OTHER_NUMBER * bool(written[-1].dropped & NUMBER_WORDS)
            armed.append(Reading(lines[-1], -shortfall, free.marks))
        return Readings((free,), tuple(armed))


def _mended(text: str, attention: Attention) -> list[str]:
    """With no grammar to propose, the wake word and the step's usual phrases are tried wherever they sound likely."""
    arming, wake_word = attention.arming, plain_words(attention.arming.wake_word)
    usual = [plain_words(attention.book.phrases[one].example) for one in arming.intents if one in arming.legal]
    tries = [written_into(text, said, said == wake_word) for said in (wake_word, *usual)]
    return [text, *(one.line for one in tries if one.likeness >= _WORTH_SCORING)]

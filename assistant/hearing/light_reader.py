"""Reading without Parakeet. Vosk or Whisper reads freely; the proposed phrase is written in, and scored again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from assistant.audio.samples import Samples
from assistant.hearing.readings import Proposed, Reading, Readings, Tolerance
from assistant.hearing.reports import Attention
from assistant.hearing.sound_alikes import written_into
from assistant.language.matcher import matcher_for
from assistant.language.words import UNKNOWN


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
    tolerance: Tolerance
    is_fluent: bool = False

    def read(self, clip: Samples, attention: Attention, proposed: Proposed, with_care: bool) -> Readings:
        views = [engine.score(clip, attention, proposed) for engine in self.engines]
        free, matcher = views[-1].reading, matcher_for(attention.book, attention.arming, lenient=True)
        found = [*proposed.phrases, *(matcher.find(view.reading.text) for view in views)]
        phrases = {tuple(word for word in one.said if word != UNKNOWN): one for one in found if one and one.said}
        armed = []
        for said, match in phrases.items():
            is_answer = match.form == "answer" and not match.woken
            texts = (view.reading.text for view in views)
            lines = [" ".join(said) if is_answer else written_into(text, said, match.woken).line for text in texts]
            shortfall = sum(view.shortfall(line) for view, line in zip(views, lines, strict=True)) / len(views)
            armed.append(Reading(lines[-1], -shortfall, free.marks))
        return Readings((free,), tuple(armed))

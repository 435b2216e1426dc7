"""Reading without Parakeet. Vosk or Whisper reads freely; the proposed phrase is written in, and scored again."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from rapidfuzz import fuzz

from assistant.audio.samples import Samples
from assistant.hearing.readings import Proposed, Reading, Readings, Tolerance
from assistant.hearing.reports import Attention
from assistant.language import context
from assistant.language.matcher import matcher_for
from assistant.language.sounds import sound_of
from assistant.language.words import UNKNOWN, plain_words, split_words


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
            lines = [" ".join(said) if is_answer else written_into(view.reading.text, said) for view in views]
            shortfall = sum(view.shortfall(line) for view, line in zip(views, lines, strict=True)) / len(views)
            armed.append(Reading(lines[-1], -shortfall, free.marks))
        return Readings((free,), tuple(armed))


def written_into(text: str, said: tuple[str, ...]) -> str:
    """The phrase takes the place of the run of words that sounds most like it, unless that run denies it."""
    words, wanted = split_words(text), sound_of(said)
    texts = tuple(word.text for word in words)
    runs = [
        (start, end)
        for start in range(len(words))
        for end in range(start + 1, min(len(words), start + len(said) + 3) + 1)
    ]
    if not runs:
        return " ".join(said)
    start, end = max(runs, key=lambda run: (fuzz.ratio(wanted, sound_of(texts[run[0] : run[1]])), run))
    if texts[start:end] == said or (set(texts[start:end]) - set(said)) & context.NEGATIONS:
        return text
    line = f"{text[: words[start].start]}{' '.join(said)}{text[words[end - 1].end :]}"
    return line if plain_words(line) else text

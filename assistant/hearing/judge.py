"""Checking a proposed phrase against a free reading of the same audio.

A grammar hears its phrases everywhere. The reading has no such bias, but often garbles a phrase that
was really said. So the phrase is written into the reading, where it sounds most alike, and the engine
is asked how much worse that text fits the audio. The words around it then show denials and questions.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from rapidfuzz.distance import Indel

from assistant.audio.samples import Samples
from assistant.hearing.engines import Reader, Reading
from assistant.hearing.evidence import Evidence
from assistant.hearing.reports import Attention
from assistant.phrases import context, echoes
from assistant.phrases.matcher import Match, matcher_for
from assistant.phrases.sounds import likeness, sound_of
from assistant.phrases.words import UNKNOWN, Word, plain_words, split_words


@dataclass(frozen=True)
class Proposal:
    match: Match
    started: float
    ended: float
    # The grammar's confidence in its least sure word, and how far the sound stood above the noise.
    confidence: float = 1.0
    clarity: float = 20.0
    # It must be the whole clip, as a bare answer must.
    whole: bool = False


@dataclass(frozen=True)
class Verdict:
    match: Match
    # The reading with the phrase in it.
    line: str
    evidence: Evidence


def meaning(match: Match) -> tuple[str, dict[str, object]]:
    return match.intent, {name: value for name, value in match.slots.items() if name != match.dictated}


def hint_for(attention: Attention) -> str:
    """Names and the game's own words, which Whisper would not expect. No phrases: it would echo those."""
    lists = dict(attention.arming.lists)
    names = [said for said, _ in lists.get("player", ()) if not said.startswith("player ")]
    return (
        ", ".join([attention.book.pieces.get("hint", ""), *names[:12], attention.arming.wake_word.title()])
        + "."
    )


class Judge:
    def __init__(self, reader: Reader, alone: bool = False) -> None:
        """`alone` says that the proposals come from this same reader, and not from a grammar."""
        self.reader = reader
        self._setup = "whisper" if alone else {"Vosk": "vosk", "Whisper": "both"}[reader.name]
        # The benchmark listens in here, to plot misses against false actions.
        self.observer: Callable[[Proposal, Verdict | None, str], None] = lambda proposal, verdict, reading: (
            None
        )

    def check(self, proposal: Proposal, clip: Samples, attention: Attention) -> Verdict | None:
        return self.weigh(proposal, self.reader.read(clip, hint_for(attention)), attention)

    def weigh(self, proposal: Proposal, reading: Reading, attention: Attention) -> Verdict | None:
        verdict = self._weigh(proposal, reading, attention)
        if verdict:
            match, words = verdict.match, plain_words(verdict.line)
            if echoes.is_inside_own_line(words, match.start, match.end, attention.own_lines):
                verdict = None
        self.observer(proposal, verdict, reading.text)
        return verdict

    def _weigh(self, proposal: Proposal, reading: Reading, attention: Attention) -> Verdict | None:
        wanted, words = proposal.match, split_words(reading.text)
        said = [word for word in wanted.said if word != UNKNOWN]
        start, end = (0, len(words)) if proposal.whole else _likeliest_span(said, words)
        heard = [word.text for word in words[start:end]]
        evidence = Evidence(
            setup=self._setup,
            sounds=len(sound_of(said)),
            likeness=likeness(said, heard),
            confidence=proposal.confidence,
            clarity=proposal.clarity,
            errors=wanted.errors,
            woken=wanted.woken,
            whole=proposal.whole,
        )
        own = _match_over(reading.text, start, end, wanted, proposal.whole, attention)
        if own and _extends(own, wanted):
            return Verdict(own, reading.text, replace(evidence, agreed=True))
        if (
            (set(heard) - set(said)) & context.MEANING_CHANGERS
            and evidence.likeness > 0.7
            and not proposal.whole
        ):
            evidence = replace(evidence, denied=True)
        line = _rewritten(reading.text, words, start, end, said)
        match = _match_over(line, start, start + len(said), wanted, proposal.whole, attention)
        if match is None or not _extends(match, wanted):
            return None
        (cost,) = self.reader.costs(reading, [line])
        return Verdict(match, line, replace(evidence, cost=cost, rival=own is not None))


def _extends(match: Match, wanted: Match) -> bool:
    """The same command, or the same with an ending that the grammar missed."""
    (intent, slots), (wanted_intent, wanted_slots) = meaning(match), meaning(wanted)
    return intent == wanted_intent and all(slots.get(name) == value for name, value in wanted_slots.items())


def _match_over(
    line: str, start: int, end: int, wanted: Match, whole: bool, attention: Attention
) -> Match | None:
    """The phrase that the ordinary matcher finds over those words, the words around them considered."""
    matcher = matcher_for(attention.book, attention.arming)
    match = matcher.find(line, start if wanted.form == "ending" and not wanted.woken else 0, whole)
    while match and match.end <= start:
        match = matcher.find(line, match.end)
    return match if match and match.start < max(end, 1) and not (whole and match.dictated) else None


def _likeliest_span(said: list[str], words: list[Word]) -> tuple[int, int]:
    texts = [word.text for word in words]
    spans = [
        (start, end)
        for start in range(len(texts))
        for end in range(start + 1, min(len(texts), start + len(said) + 3) + 1)
    ]
    # Of two alike, the later: the clip ends with the phrase.
    return max(spans, key=lambda span: (likeness(said, texts[span[0] : span[1]]), span[1]), default=(0, 0))


def _rewritten(text: str, words: list[Word], start: int, end: int, said: list[str]) -> str:
    """Only the words that differ are changed, so that the cost is theirs and not the punctuation's."""
    if start == end:
        return " ".join(said).capitalize() + "."
    span = words[start:end]
    same = {
        block.b + offset: span[block.a + offset]
        for block in Indel.opcodes([word.text for word in span], said).as_matching_blocks()
        for offset in range(block.size)
    }
    pieces = ""
    for index, plain in enumerate(said):
        word, before = same.get(index), same.get(index - 1)
        raw = text[word.start : word.end] if word else ""
        kept = plain_words(raw) == (plain,)
        follows = word and before and span.index(word) == span.index(before) + 1 and before.end <= word.start
        pieces += text[before.end : word.start] if word and before and follows else " " * bool(index)
        pieces += raw if kept else "I" if plain == "i" else plain
    opening = text[: span[0].start]
    if not opening.strip() or span[0].gap == 2:
        pieces = pieces[0].upper() + pieces[1:]
    return opening + pieces + text[span[-1].end :]

"""Deciding which phrase a clip holds, if any, from a grammar's guess and a free reading.

A grammar hears its phrases everywhere. A free reading has no such bias, but often garbles a phrase that
was really said. So each phrase that sounds like either is written into the reading, where it fits best,
and the engine is asked how much worse that text suits the audio. The reading's words around it then
show denials and questions, by the same rules as for typed lines.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from assistant.audio.samples import Samples
from assistant.hearing import candidates
from assistant.hearing.candidates import best_span, known
from assistant.hearing.comparing import extends, has_other_number, overlap, value_likeness
from assistant.hearing.engines import Reader, Reading, Referee
from assistant.hearing.evidence import Decision, Evidence, decide, score
from assistant.hearing.reports import Attention
from assistant.hearing.rewriting import rewritten
from assistant.hearing.shortlist import Clip, shortlist
from assistant.phrases import context, echoes
from assistant.phrases.matcher import Match, matcher_for
from assistant.phrases.sounds import likeness, sound_of
from assistant.phrases.words import plain_words, split_words

_MOST_HINTED = 5
# How much less alike a longer phrase may be than one that it contains, and still be preferred.
_LONGER_ALLOWANCE = 0.06
_ENDING_ALIKE, _PLAINLY_ALIKE = 0.68, 0.8
_SHORT_ENDING, _SHORT_ENDING_ALIKE = 9, 0.82
_DENIALS = {"not", "never"}


@dataclass(frozen=True)
class Verdict:
    # Its places are in `line`: the reading, with the phrase written into it.
    match: Match
    line: str
    evidence: Evidence
    decision: Decision
    reading: Reading


class Judge:
    def __init__(self, reader: Reader, referee: Referee | None = None) -> None:
        self.reader, self._referee = reader, referee
        # The benchmark listens in here.
        self.observer: Callable[[list[Verdict], Clip, str], None] = lambda verdicts, clip, reading: None

    def read(self, samples: Samples, attention: Attention, prompted: bool = False, guess: str = "") -> Reading:
        names = dict.fromkeys(name for _, name in dict(attention.arming.lists).get("player", ()))
        # Whisper echoes its hint, so it gets only the names that the grammar has heard or could not hear.
        referee, guessed = self._referee, set(plain_words(guess))
        unusual = [name for name in names if not referee or referee.lacks(name) or guessed & set(plain_words(name))]
        hint = f"With {' and '.join(unusual)}." if unusual else ""
        if self._referee is None and prompted:
            # With no grammar to propose them, the phrases have to be put into Whisper's mind.
            arming, phrases = attention.arming, attention.book.phrases
            examples = [phrases[intent].example for intent in arming.intents if intent in arming.legal][:_MOST_HINTED]
            wake_word = arming.wake_word.title()
            hint = " ".join(
                [hint, f"{wake_word}, listen.", *(f"{one}." for one in examples), f"Thank you, {wake_word}."]
            )
        return self.reader.read(samples, hint)

    def judge(self, clip: Clip, attention: Attention) -> Verdict | None:
        reading = self.read(clip.samples, attention, prompted=not clip.whole, guess=clip.guess or "")
        weighed = (self._weigh(match, clip, reading, attention) for match in shortlist(clip, reading.text, attention))
        verdicts = []
        for verdict in filter(None, weighed):
            verdicts.append(verdict)
            if verdict.evidence.agreed and verdict.evidence.guessed and not verdict.match.open_ended:
                break
        verdicts = self._decided(verdicts, clip, attention.sensitivity)
        self.observer(verdicts, clip, reading.text)
        best = _best(verdicts, attention.sensitivity)
        return best and (best if clip.whole else self._with_endings(best, clip, attention))

    def _decided(self, verdicts: list[Verdict], clip: Clip, sensitivity: str) -> list[Verdict]:
        """Where the engines disagree, the texts meet in a duel: Vosk hears the clip with only them to choose from."""
        disputed = any(not one.evidence.agreed for one in verdicts[:1])
        if disputed and self._referee:
            reading = plain_words(verdicts[0].reading.text)
            chosen = self._referee.choose(clip.samples, [reading, *(plain_words(one.line) for one in verdicts)])
            for at, verdict in enumerate(verdicts):
                said = known(verdict.match.said)
                alike = likeness(said, known(chosen)) if clip.whole else best_span(said, chosen)[0]
                if not verdict.evidence.agreed:
                    verdicts[at] = replace(verdict, evidence=replace(verdict.evidence, duel_likeness=alike))
        elif self._referee:
            verdicts = [
                replace(one, evidence=replace(one.evidence, duel_likeness=one.evidence.likeness)) for one in verdicts
            ]
        return [replace(one, decision=decide(score(one.evidence), sensitivity)) for one in verdicts]

    def _weigh(self, wanted: Match, clip: Clip, reading: Reading, attention: Attention) -> Verdict | None:
        said, words = known(wanted.said), split_words(reading.text)
        texts = [word.text for word in words]
        alike, start, end = (likeness(said, texts), 0, len(texts)) if clip.whole else best_span(said, texts)
        if wanted.woken and start and texts[start - 1] in ("the", "a") and texts[start] != said[0]:
            start -= 1  # "The ranger" is a garbled wake word, and no narrator in the story.
        own = _match_over(reading.text, start, end, wanted, clip.whole, attention)
        agreed = own is not None and extends(own, wanted)
        line = reading.text if agreed else rewritten(reading.text, words, start, end, said)
        match = own if agreed else _match_over(line, start, start + len(said), wanted, clip.whole, attention)
        if match is None or not extends(match, wanted):
            return None
        if echoes.is_inside_own_line(plain_words(line), match.start, match.end, attention.own_lines):
            return None
        guess, around = plain_words(clip.guess or ""), split_words(line)
        guess_likeness, guess_start, guess_end = best_span(said, guess)
        if echoes.is_inside_own_line(guess, guess_start, guess_end, attention.own_lines) and not clip.whole:
            return None
        guessed, in_story = _guess_says(wanted, clip, attention)
        inserted = set(texts[start:end]) - set(said)
        if not (wanted.woken or clip.whole):
            # Either engine's plain "not", or a question word that opens the grammar's guess, settles it.
            denied = not agreed and alike > _PLAINLY_ALIKE and inserted & _DENIALS
            guess_denied = guess_likeness > _PLAINLY_ALIKE and set(guess[guess_start:guess_end]) & _DENIALS - set(said)
            if denied or guess_denied or (in_story and guess_start == 1 and not agreed):
                return None
        breaks = [at in (0, len(around)) or around[at].gap > 0 for at in (match.start, match.end)]
        evidence = Evidence(
            setup="whisper" if clip.guess is None else {"Vosk": "vosk", "Whisper": "both"}[self.reader.name],
            sounds=len(sound_of(said)),
            woken=wanted.woken,
            whole=clip.whole,
            clarity=clip.clarity,
            guess_likeness=likeness(said, known(guess)) if clip.whole else guess_likeness,
            guessed=guessed,
            guessed_in_story=in_story,
            likeness=1.0 if agreed else alike,
            agreed=agreed,
            rival=not agreed and (bool(own and not extends(wanted, own)) or has_other_number(said, texts[start:end])),
            denied=not agreed and bool(inserted & context.MEANING_CHANGERS),
            words_before=match.start,
            words_after=len(around) - match.end,
            breaks=sum(breaks),
            value_likeness=1.0 if agreed else value_likeness(wanted, texts[max(0, start - 1) : end + 1]),
        )
        if not agreed:
            evidence = replace(evidence, **self.reader.doubts(reading, line))
        return Verdict(match, line, evidence, Decision.IGNORE, reading)

    def _with_endings(self, verdict: Verdict, clip: Clip, attention: Attention) -> Verdict:
        """An ending that was garbled is looked for by sound, in the words after the phrase."""
        match, guess = verdict.match, plain_words(clip.guess or "")
        rests = [plain_words(verdict.line)[match.end :]]
        rests += [guess[best_span(match.said, guess)[2] :]] if clip.guess is not None else []
        if match.dictated or not any(rests):
            return verdict

        def fit(ending: str) -> tuple[float, int]:
            words = plain_words(ending)
            each = [max(likeness(words, rest[:length]) for length in range(len(words) + 3)) for rest in rests]
            # Both engines should hear something like it, but one that is sure counts for more.
            return (2 * max(each) + min(each)) / 3 + 0.004 * len(ending), len(words)

        ending = max(candidates.endings(attention, match), key=fit, default="")
        matcher = matcher_for(attention.book, attention.arming)
        longer = matcher.find(f"{match.text} {ending}", whole=False) if ending else None
        # Plenty of talk sounds a little like a short ending such as "plus one".
        needed = _ENDING_ALIKE if len(sound_of(plain_words(ending))) > _SHORT_ENDING else _SHORT_ENDING_ALIKE
        if longer is None or fit(ending)[0] - 0.004 * len(ending) < needed or longer.slots == match.slots:
            return verdict
        if not extends(longer, match):
            return verdict
        line = " ".join([longer.text, *rests[0][best_span(plain_words(ending), rests[0])[2] :]])
        return self._with_endings(replace(verdict, match=longer, line=line), clip, attention)


def _guess_says(wanted: Match, clip: Clip, attention: Attention) -> tuple[bool, bool]:
    """Whether the grammar's own words are this command, and whether its words around them make it story."""
    lenient, strict = (
        matcher_for(attention.book, attention.arming, forgiving).find(clip.guess or "", whole=clip.whole)
        for forgiving in (True, False)
    )
    exact = lenient is not None and (not lenient.errors or strict is not None)
    guessed = exact and lenient is not None and extends(lenient, wanted)
    return guessed, guessed and strict is None


def _best(verdicts: Sequence[Verdict], sensitivity: str) -> Verdict | None:
    passed = [verdict for verdict in verdicts if verdict.decision is not Decision.IGNORE]
    if not passed:
        return None
    best = max(passed, key=lambda verdict: score(verdict.evidence))
    for other in passed:
        contains = " ".join(best.match.said) in " ".join(other.match.said) or extends(other.match, best.match)
        is_longer = contains and len(other.match.said) > len(best.match.said)
        as_alike = other.evidence.mean_likeness >= best.evidence.mean_likeness - _LONGER_ALLOWANCE
        if is_longer and (other.evidence.guessed or as_alike):
            best = replace(other, decision=best.decision, evidence=best.evidence)
    # A four or a five: when it is that close, ask.
    rivals = [one for one in passed if one.match.intent == best.match.intent and not overlap(one.match, best.match)]
    if any(score(best.evidence) - score(one.evidence) < 0.5 for one in rivals):
        return replace(best, decision=Decision.ASK)
    return best


def _match_over(line: str, start: int, end: int, wanted: Match, whole: bool, attention: Attention) -> Match | None:
    """The phrase that the ordinary matcher finds over those words, the words around them considered."""
    matcher = matcher_for(attention.book, attention.arming)
    match = matcher.find(line, start if wanted.form == "ending" and not wanted.woken else 0, whole)
    while match and match.end <= start:
        match = matcher.find(line, match.end)
    return match if match and match.start < max(end, 1) and not (whole and match.dictated) else None

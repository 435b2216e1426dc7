"""Choosing among the phrases that were weighed for a clip, and finding the winner's ending."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from assistant.hearing import candidates
from assistant.hearing.candidates import best_span
from assistant.hearing.comparing import extends, overlap
from assistant.hearing.evidence import Decision, Evidence, score
from assistant.hearing.readings import Reading
from assistant.hearing.reports import Attention
from assistant.language.matcher import Match, matcher_for
from assistant.language.sounds import likeness, sound_of
from assistant.language.words import plain_words

# How much less alike a longer phrase may be than one that it contains, and still be preferred.
_LONGER_ALLOWANCE = 0.06
# In log odds: two values this close are asked about.
_TOO_CLOSE = 0.5
_ENDING_ALIKE = 0.68
# Plenty of talk sounds a little like a short ending such as "plus one".
_SHORT_ENDING, _SHORT_ENDING_ALIKE = 9, 0.82


@dataclass(frozen=True)
class Verdict:
    # Its places are in `line`: the reading, with the phrase written into it.
    match: Match
    line: str
    reading: Reading
    evidence: Evidence
    decision: Decision
    # What each engine made of the clip.
    texts: tuple[str, ...]


def chosen(verdicts: Sequence[Verdict], attention: Attention) -> Verdict | None:
    passed = [verdict for verdict in verdicts if verdict.decision is not Decision.IGNORE]
    if not passed:
        return None
    best = max(passed, key=lambda verdict: score(verdict.evidence))
    for other in passed:
        contains = " ".join(best.match.said) in " ".join(other.match.said) or extends(other.match, best.match)
        is_longer = contains and _size(other.match) > _size(best.match)
        as_alike = other.evidence.mean_likeness >= best.evidence.mean_likeness - _LONGER_ALLOWANCE
        # A whole utterance has no talk after it that could hide an ending.
        if is_longer and (other.evidence.guessed or (as_alike and not other.evidence.whole)):
            best = replace(other, decision=best.decision, evidence=best.evidence)
    rivals = [one for one in passed if one.match.intent == best.match.intent and not overlap(one.match, best.match)]
    if any(score(best.evidence) - score(one.evidence) < _TOO_CLOSE for one in rivals):
        best = replace(best, decision=Decision.ASK)
    return best if best.evidence.whole else _with_endings(best, attention)


def _size(match: Match) -> tuple[int, int]:
    return len(match.said), len(match.slots)


def _with_endings(verdict: Verdict, attention: Attention) -> Verdict:
    """An ending that was garbled is looked for by sound, in the words after the phrase."""
    match = verdict.match
    rests = [words[best_span(match.said, words)[2] :] for words in map(plain_words, verdict.texts)]
    if match.dictated or not any(rests):
        return verdict

    def fit(ending: str) -> float:
        words = plain_words(ending)
        each = [max(likeness(words, rest[:length]) for length in range(len(words) + 3)) for rest in rests]
        # Every engine should hear something like it, but one that is sure counts for more.
        return (max(each) + 2 * sum(each) / len(each)) / 3

    ending = max(candidates.endings(attention, match), key=lambda one: fit(one) + 0.004 * len(one), default="")
    matcher = matcher_for(attention.book, attention.arming)
    longer = matcher.find(f"{match.text} {ending}", whole=False) if ending else None
    needed = _ENDING_ALIKE if len(sound_of(plain_words(ending))) > _SHORT_ENDING else _SHORT_ENDING_ALIKE
    if longer is None or fit(ending) < needed or longer.slots == match.slots or not extends(longer, match):
        return verdict
    rest = plain_words(verdict.line)[match.end :]
    line = " ".join([longer.text, *rest[best_span(plain_words(ending), rest)[2] :]])
    return _with_endings(replace(verdict, match=longer, line=line), attention)

"""Weighing the phrases that a clip may hold.

A grammar hears its phrases everywhere, and a free reading has no such bias. So each engine reads the clip
freely, and each phrase that sounds like any of those texts is weighed against them all.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from assistant.audio.samples import Samples
from assistant.hearing.candidates import known
from assistant.hearing.comparing import extends
from assistant.hearing.engines import Reader, Reading
from assistant.hearing.evidence import GRAMMAR, Evidence, decide, score
from assistant.hearing.hints import hint_for
from assistant.hearing.reports import Attention
from assistant.hearing.shortlist import Clip, shortlist
from assistant.hearing.testimony import Account, account_of
from assistant.hearing.verdicts import Verdict, chosen
from assistant.phrases.matcher import Match, matcher_for
from assistant.phrases.sounds import sound_of
from assistant.phrases.words import plain_words


class Judge:
    def __init__(self, readers: Sequence[Reader], lacks: Callable[[str], bool] | None = None) -> None:
        """The best reader comes last. `lacks` says which names the grammar can't hear, if there is a grammar."""
        self._readers, self._lacks = readers, lacks
        self.reader = readers[-1]
        # Both engines let go of Python's lock, so the best one works here while the other does.
        self._beside = ThreadPoolExecutor(1, thread_name_prefix="reader")
        # The benchmark listens in here.
        self.observer: Callable[[list[Verdict], Sequence[str]], None] = lambda verdicts, texts: None

    def read(self, samples: Samples, attention: Attention) -> Reading:
        return self.reader.read(samples, hint_for(attention, self._lacks))

    def judge(self, clip: Clip, attention: Attention) -> Verdict | None:
        return chosen(self.weigh(clip, attention), attention)

    def weigh(self, clip: Clip, attention: Attention) -> list[Verdict]:
        readings = self._readings(clip, attention)
        texts = tuple(text for text in (clip.guess, *(one.text for _, one in readings)) if text is not None)
        verdicts: list[Verdict] = []
        for wanted in shortlist(clip, texts, attention):
            if verdict := self._verdict(wanted, clip, readings, texts, attention):
                verdicts.append(verdict)
                if verdict.evidence.agreed and verdict.evidence.guessed and not verdict.match.open_ended:
                    break
        self.observer(verdicts, texts)
        return verdicts

    def _readings(self, clip: Clip, attention: Attention) -> list[tuple[Reader, Reading]]:
        hint = hint_for(attention, self._lacks, clip.guess or "")
        best = self._beside.submit(self.reader.read, clip.samples, hint)
        readings = [(reader, reader.read(clip.samples, "")) for reader in self._readers[:-1]]
        if readings and _is_beyond_doubt(clip, readings[0][1].text, attention):
            return readings
        return [*readings, (self.reader, best.result())]

    def _verdict(
        self,
        wanted: Match,
        clip: Clip,
        readings: Sequence[tuple[Reader, Reading]],
        texts: tuple[str, ...],
        attention: Attention,
    ) -> Verdict | None:
        *others, (best_reader, best_reading) = readings
        pending = [self._beside.submit(account_of, wanted, one, clip.whole, attention, by) for by, one in others]
        best = account_of(wanted, best_reading, clip.whole, attention, best_reader)
        accounts: list[Account] = [*(one.result() for one in pending), best]
        testimonies = {reader.name: one.testimony for (reader, _), one in zip(readings, accounts, strict=True)}
        if clip.guess is not None:
            guess = account_of(wanted, Reading(clip.guess), clip.whole, attention, None)
            testimonies = {GRAMMAR: guess.testimony} | testimonies
        if any(one.own_line for one in testimonies.values()):
            return None
        sounds = len(sound_of(known(wanted.said)))
        evidence = Evidence(
            sounds, wanted.woken, clip.whole, clip.clarity, testimonies, _is_guessed(wanted, clip, attention)
        )
        shown = next((one for one in reversed(accounts) if one.match), best)
        decision = decide(score(evidence), attention.sensitivity)
        return Verdict(shown.match or wanted, shown.line, shown.reading, evidence, decision, texts)


def _is_beyond_doubt(clip: Clip, text: str, attention: Attention) -> bool:
    """The grammar and a free reading have one command, word for word, and nothing else."""
    words = plain_words(text)
    match = matcher_for(attention.book, attention.arming).find(text, whole=clip.whole)
    if match is None or match.dictated or match.errors or match.end - match.start < len(words):
        return False
    return words == plain_words(clip.guess or "")


def _is_guessed(wanted: Match, clip: Clip, attention: Attention) -> bool:
    lenient, strict = (
        matcher_for(attention.book, attention.arming, forgiving).find(clip.guess or "", whole=clip.whole)
        for forgiving in (True, False)
    )
    return lenient is not None and (not lenient.errors or strict is not None) and extends(lenient, wanted)

"""Weighing the phrases that a clip may hold.

A grammar hears its phrases everywhere, and a free reading has no such bias. So each engine reads the clip
freely, and each phrase that sounds like any of those texts is weighed against them all.
"""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from assistant.audio.samples import Samples
from assistant.hearing.candidates import best_span, known
from assistant.hearing.comparing import extends
from assistant.hearing.evidence import GRAMMAR, LIKE_WAKE_WORD, Evidence, decide, score
from assistant.hearing.hints import hint_for
from assistant.hearing.readings import VOSK, WHISPER, Reading, Referee, Scorer
from assistant.hearing.reports import Attention
from assistant.hearing.shortlist import Clip, shortlist
from assistant.hearing.testimony import Account, account_of
from assistant.hearing.verdicts import Verdict, chosen
from assistant.language.matcher import Match, matcher_for
from assistant.language.sounds import sound_of
from assistant.language.words import plain_words

# In log odds, by the words alone: below this, going back to the audio would not save a phrase.
_HOPELESS = -4.0


class Judge:
    def __init__(self, vosk: Referee | None, whisper: Scorer | None) -> None:
        self._vosk, self._whisper = vosk, whisper
        best = whisper or vosk
        assert best is not None
        self.reader, self._lacks = best, vosk.lacks if vosk else None
        # Both engines let go of Python's lock, so Whisper works here while Vosk does.
        self._beside = ThreadPoolExecutor(1, thread_name_prefix="reader")
        # The benchmark listens in here.
        self.observer: Callable[[list[Verdict], Sequence[str]], None] = lambda verdicts, texts: None

    def read(self, samples: Samples, attention: Attention) -> Reading:
        return self.reader.read(samples, hint_for(attention, self._lacks))

    def read_call(self, samples: Samples, attention: Attention) -> str:
        """Whisper needs the wake word hinted and then hears it anywhere, so Vosk must vouch for it first."""
        wake_word = attention.arming.wake_word
        opening = plain_words(self._vosk.read(samples, "").text)[:3] if self._vosk else ()
        vouched = best_span(plain_words(wake_word), opening)[0] >= LIKE_WAKE_WORD
        return self.reader.read(samples, hint_for(attention, self._lacks, wake_word if vouched else "")).text

    def judge(self, clip: Clip, attention: Attention) -> Verdict | None:
        return chosen(self.weigh(clip, attention), attention)

    def weigh(self, clip: Clip, attention: Attention) -> list[Verdict]:
        readings = self._readings(clip, attention)
        texts = tuple(text for text in (clip.guess, *(one.text for one in readings.values())) if text is not None)
        guessed = _guessed(clip, attention)
        verdicts: list[Verdict] = []
        for wanted in shortlist(clip, texts, attention):
            accounts = {name: account_of(wanted, one, clip.whole, attention) for name, one in readings.items()}
            evidence = _evidence(wanted, accounts, clip, guessed, attention)
            if any(one.own_line for one in evidence.testimonies.values()):
                continue
            if not evidence.agreed and score(evidence) > _HOPELESS:
                evidence = self._with_costs(evidence, accounts)
            *_, best = accounts.values()
            shown = next((one for one in reversed(accounts.values()) if one.match), best)
            decision = decide(score(evidence), attention.sensitivity)
            verdicts.append(Verdict(shown.match or wanted, shown.line, shown.reading, evidence, decision, texts))
            if evidence.agreed and evidence.guessed and not verdicts[-1].match.open_ended:
                break
        self.observer(verdicts, texts)
        return verdicts

    def _readings(self, clip: Clip, attention: Attention) -> dict[str, Reading]:
        """By engine, the best last. Whisper starts at once, though it may not be needed: to wait would add delay."""
        hint = hint_for(attention, self._lacks, clip.guess or "")
        pending = self._beside.submit(self._whisper.read, clip.samples, hint) if self._whisper else None
        readings = {VOSK: self._vosk.read(clip.samples, "")} if self._vosk else {}
        if pending is None or (readings and _is_beyond_doubt(clip, readings[VOSK].text, attention)):
            return readings
        best = pending.result()
        return readings if readings and _gave_up(best, readings[VOSK]) else readings | {WHISPER: best}

    def _with_costs(self, evidence: Evidence, accounts: Mapping[str, Account]) -> Evidence:
        """Go back to the audio: how much worse does it suit the phrase than what was read?"""
        pending = self._beside.submit(self._whisper_costs, accounts.get(WHISPER))
        if self._vosk:
            heard, each = accounts[VOSK].reading, accounts.values()
            as_read = self._vosk.fit(heard, [one.reading.text for one in each])
            evidence = replace(evidence, sound_cost=as_read - self._vosk.fit(heard, [one.line for one in each]))
        cost, doubt = pending.result()
        if self._whisper and not self._vosk:
            # A game's phrases are odd sentences, and that is no reason to doubt them.
            account = accounts[WHISPER]
            evidence = replace(evidence, sound_cost=cost - self._whisper.cost_by_sense(account.reading, account.line))
        return replace(evidence, text_cost=cost, doubt=doubt)

    def _whisper_costs(self, account: Account | None) -> tuple[float, float]:
        if self._whisper is None or account is None:
            return 0.0, 0.0
        return self._whisper.cost(account.reading, account.line), self._whisper.doubt(account.reading)


def _evidence(
    wanted: Match, accounts: Mapping[str, Account], clip: Clip, guessed: Match | None, attention: Attention
) -> Evidence:
    if clip.guess is not None:
        accounts = {GRAMMAR: account_of(wanted, Reading(clip.guess), clip.whole, attention), **accounts}
    testimonies = {name: one.testimony for name, one in accounts.items()}
    sounds, is_guessed = len(sound_of(known(wanted.said))), guessed is not None and extends(guessed, wanted)
    return Evidence(sounds, wanted.woken, clip.whole, clip.clarity, testimonies, is_guessed, clip.mid_talk)


def _is_beyond_doubt(clip: Clip, text: str, attention: Attention) -> bool:
    """The grammar and a free reading have one command, word for word, and nothing else."""
    words = plain_words(text)
    match = matcher_for(attention.book, attention.arming).find(text, whole=clip.whole)
    if match is None or match.dictated or match.errors or match.end - match.start < len(words):
        return False
    return words == plain_words(clip.guess or "")


def _gave_up(whisper: Reading, vosk: Reading) -> bool:
    """In noise Whisper sometimes stops after one word of a whole sentence, which is no evidence against it."""
    return len(plain_words(whisper.text)) <= 1 and len(vosk.text.split()) >= 5


def _guessed(clip: Clip, attention: Attention) -> Match | None:
    """The command that the grammar's words are, give or take a word that sounds the same."""
    lenient, strict = (
        matcher_for(attention.book, attention.arming, forgiving).find(clip.guess or "", whole=clip.whole)
        for forgiving in (True, False)
    )
    return lenient if lenient and (not lenient.errors or strict) else None

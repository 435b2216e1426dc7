"""The end of `check --save`: learning the voice of each player who says yes."""

from collections.abc import Callable, Iterator
from typing import Any

from assistant.audio.samples import Samples
from assistant.conversation.gameless import Gameless
from assistant.conversation.voice_book import VoiceBook, called
from assistant.errors import Problem
from assistant.files.preferences import Preferences
from assistant.hearing.engines import Engines
from assistant.hearing.reports import UNDECIDED_IN_SILENCE
from assistant.hearing.voice_learning import ENOUGH, Gathering
from assistant.hearing.voiceprints import KnownVoices, Voiceprint
from assistant.language.grammar.book import PhraseBook
from assistant.language.text.utterance import Utterance

_ANSWERS = {
    "yes": ["(yes|yeah|yep|sure|okay|certainly) [please]", "[yes] (go ahead|learn my voice)"],
    "no": ["(no|nope) [thanks|thank you]", "(not now|skip|cancel|stop)"],
}
# In seconds: the quiet that ends a wait, and the longest wait in a room that is never quiet.
_QUIET, _LONGEST = 6.0, 40.0


class VoiceCheck:
    def __init__(self, engines: Engines, blocks: Iterator[Samples], ask: Callable[[str], None]) -> None:
        if engines.reader.voices is None:
            raise Problem("I need Parakeet, the better ear, to learn voices; table-narrator models download gets it.")
        engines.reader.voices.prepare()
        self._blocks, self._ask = blocks, ask
        phrases: dict[str, Any] = {
            name: {"example": name, "about": "", "answer": said} for name, said in _ANSWERS.items()
        }
        self._table = Gameless(PhraseBook({"phrases": phrases}), Preferences(), KnownVoices(is_learning=True))
        self._engines = engines

    def learn(self, book: VoiceBook, seat: str) -> str:
        """Gives what came of it."""
        who = called(seat)
        self._ask(f"Shall I learn {who}'s voice, and keep its print in the save? Only {who} should answer, yes or no.")
        if next((answer for _, answer in self._heard() if answer), "no") == "no":
            return f"I have not learnt {who}'s voice."
        gathering = Gathering()
        for request in (f"Talk about anything for ten seconds, {who}, while the others keep quiet.", "A little more."):
            self._ask(request)
            for heard, answer in self._heard():
                if answer == "no":
                    return f"I have stopped, and have not learnt {who}'s voice."
                gathering.add(map(Voiceprint, heard.voiceprints))
                if gathering.seconds >= ENOUGH:
                    return _kept(book, seat, gathering.voiceprint())
        return f"I didn't hear enough of {who}, and have not learnt that voice."

    def _heard(self) -> Iterator[tuple[Utterance, str]]:
        """Each utterance, and the answer that it was, until the room falls quiet."""
        listener, last = self._engines.listener(self._table.attention()), 0.0
        while (now := listener.buffer.now) < _LONGEST and now - last < _QUIET:
            last = now if now - listener.undecided_since() > UNDECIDED_IN_SILENCE else last
            for report in listener.feed(next(self._blocks)):
                if isinstance(report, Utterance):
                    last, records = now, self._table.take(report, now)
                    yield report, next((one["intent"] for one in records if one["type"] == "heard"), "")


def _kept(book: VoiceBook, seat: str, learnt: Voiceprint) -> str:
    like = book.learn(seat, learnt)
    if book.ledger.trouble:
        raise Problem(f"I can't keep that voice in the save ({book.ledger.trouble}).")
    warning = f" It is very like {called(like)}'s, so I may not tell the two apart." if like else ""
    return f"Thank you. I know {called(seat)}'s voice now.{warning}"

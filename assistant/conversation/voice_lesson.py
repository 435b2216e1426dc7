"""The seconds in which one player talks so that their voice is learnt. None of that talk is a command, or story."""

import math
from dataclasses import dataclass

from assistant.conversation import echoes, situation
from assistant.conversation.commands import Cancel, Stop
from assistant.conversation.conversation import Conversation, is_x_card
from assistant.conversation.meanings import requests_in
from assistant.conversation.voice_book import VoiceBook, called
from assistant.conversation.voice_messages import VoiceLessonIsOn
from assistant.hearing.voice_learning import ENOUGH, Gathering
from assistant.hearing.voiceprints import Voiceprint
from assistant.language.intent.meaning import Meaning, Request, Understood
from assistant.language.intent.understanding import understand
from assistant.language.text.utterance import Utterance
from assistant.language.text.words import plain_words
from state_machine.messages import Query, Refusal
from state_machine.time_commands import Pause

# In seconds of listening: the quiet before it asks for more, the wait for anything of use, and the whole.
_STOPPED, _PATIENCE, _LONGEST = 2.0, 15.0, 60.0
# Talk that begins this soon after it has said thank you is still the lesson's.
_RUNS_ON = 1.0
_LONGEST_WAY_OUT = 3
_WAYS_OUT = (Stop.intent, Cancel.intent)


@dataclass
class _Pupil:
    seat: str
    book: VoiceBook
    gathering: Gathering
    began: float
    # When some of their voice last came, and whether it has asked for more since.
    heard_at: float
    may_urge: bool = False


class VoiceLesson:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation, self._narration = conversation, conversation.narration
        self._pupil: _Pupil | None = None
        self._runs_on_until = -math.inf

    @property
    def is_on(self) -> bool:
        return self._pupil is not None

    def start(self, seat: str, book: VoiceBook, asker: Voiceprint | None) -> None:
        now = self._conversation.now
        self._pupil = _Pupil(seat, book, Gathering(asker), now, now)
        self._narration.say(self._narration.words("voice_lesson", who=called(seat)))

    def holds(self, heard: Utterance) -> bool:
        return self.is_on or (heard.started is not None and heard.started < self._runs_on_until)

    def takes(self, heard: Utterance) -> bool:
        """False if the line is to go its usual way."""
        if not self.holds(heard):
            return False
        words, pupil = plain_words(heard.text), self._pupil
        if echoes.repeats(words, self._narration.own_lines()):
            return True
        meaning = self._meaning_of(heard)
        requests, is_called = requests_in(meaning), "name" in dict(meaning.why.words).values()
        if any(is_x_card(one.command) for one in requests):
            return False
        if pupil is None:
            return not is_called
        if self._is_a_way_out(heard, requests):
            self._narration.voice.stop()
            self._narration.tone("heard")
            self.end("voice_lesson_ended")
        elif heard.started is None or (is_called and self._leaves_the_game_alone(meaning)):
            return False
        elif is_called and requests:
            self._conversation.refuse(Refusal(VoiceLessonIsOn(called(pupil.seat))))
        else:
            self._gather(pupil, heard)
        return True

    def _meaning_of(self, heard: Utterance) -> Meaning:
        return understand(heard, situation.situation(self._conversation))

    def _is_a_way_out(self, heard: Utterance, requests: tuple[Request, ...]) -> bool:
        """A word or two need no wake word."""
        if heard.whole and 0 < len(plain_words(heard.text)) <= _LONGEST_WAY_OUT:
            as_a_call = self._meaning_of(Utterance(f"{self._narration.preferences.wake_word}, {heard.text}"))
            requests += tuple(one for one in requests_in(as_a_call) if one.is_exact)
        return any(one.command.intent in _WAYS_OUT for one in requests)

    def _leaves_the_game_alone(self, meaning: Meaning) -> bool:
        conversation = self._conversation
        return isinstance(meaning, Understood) and all(
            one.command.intent in (*conversation.controls, Pause.intent)
            or issubclass(conversation.kind_of(one.command), Query)
            for one in meaning.requests
        )

    def _gather(self, pupil: _Pupil, heard: Utterance) -> None:
        before = pupil.gathering.seconds
        pupil.gathering.add(map(Voiceprint, heard.voiceprints))
        if pupil.gathering.seconds >= ENOUGH:
            self._finish(pupil)
        elif pupil.gathering.seconds > before:
            pupil.heard_at, pupil.may_urge = self._conversation.now, True

    def _finish(self, pupil: _Pupil) -> None:
        like = pupil.book.learn(pupil.seat, pupil.gathering.voiceprint())
        self._runs_on_until = self._narration.now + _RUNS_ON
        self._narration.tone("heard")
        self.end("voice_learnt", like=called(like))
        self._conversation.report_saving()

    def end(self, sentence: str, **facts: str) -> None:
        """The game's own question is put again."""
        pupil, self._pupil, conversation = self._pupil, None, self._conversation
        if pupil:
            news = self._narration.words(sentence, who=called(pupil.seat), **facts)
            self._narration.say(news, conversation.ask() if conversation.prompt().answers else "")

    def end_if_overtaken(self) -> None:
        pupil, conversation, state = self._pupil, self._conversation, self._conversation.ledger.state
        if pupil is None:
            return
        has_gone = pupil.book.ledger is not conversation.ledger or pupil.seat not in pupil.book.seats()
        if has_gone or state.is_under_card or state.clock.running or conversation.asleep:
            self.end("voice_lesson_ended")

    def tick(self, is_anyone_talking: bool) -> None:
        pupil, now = self._pupil, self._conversation.now
        if pupil is None or self._narration.voice.is_busy():
            return
        if now - pupil.began > _LONGEST or (now - pupil.heard_at > _PATIENCE and not is_anyone_talking):
            self.end("voice_lesson_lapsed")
        elif pupil.may_urge and now - pupil.heard_at > _STOPPED and not is_anyone_talking:
            pupil.may_urge = False
            self._narration.say(self._narration.words("voice_more", who=called(pupil.seat)))

"""The one short loop that joins the stages. Only this thread touches the game."""

import math
import queue
import time
from collections.abc import Callable, Iterable
from itertools import chain

from assistant.conversation.clerk import Clerk
from assistant.conversation.inbox import Heard, Inbox, InputEnded, Message, Notice, TalkButton, Tap, Typed
from assistant.conversation.live_listening import LiveListening
from assistant.conversation.power import BatteryWatch
from assistant.conversation.situation import attention, is_stale
from assistant.conversation.typed import take_line
from assistant.errors import Problem
from assistant.files import fault_log
from assistant.hearing.reports import Attention
from assistant.hearing.sources.microphones import Microphones
from assistant.hearing.sources.sound import Sound
from assistant.language.text.utterance import Utterance

_TICK_SECONDS = 0.05
# A longer gap between two ticks means that the computer was asleep, or the process stopped.
_SUSPENDED_SECONDS = 5.0
_TALK_BUTTON_SECONDS = 12.0


class Loop:
    def __init__(self, clerk: Clerk, inbox: Inbox) -> None:
        self._clerk, self._inbox, self._narration = clerk, inbox, clerk.narration
        self.stopping = False
        # Called whenever the game may have changed, with whether it is listening.
        self.on_tick: Callable[[bool], None] = lambda listening: None
        # Called in live play, where the assistant may speak of its own accord.
        self.on_live_tick: Callable[[], None] = lambda: None
        # It has a message in hand. Other threads may put off work that can wait.
        self.is_busy = False
        self._talk_until = -math.inf

    def play_typed(self) -> None:
        """Lines from a file or a pipe: the clock moves only on @wait."""
        while self._goes_on():
            self.on_tick(False)
            if message := self._next_message(_TICK_SECONDS):
                if seconds := self._deal_with(message, strict=True):
                    self._clerk.hourglass.run_until(self._narration.now + seconds)
                self._let_voice_finish(listening=False)

    def play_recording(self, microphones: Microphones, sounds: Iterable[Sound]) -> None:
        clerk, conversation = self._clerk, self._clerk.conversation
        for sound in chain(sounds, [None]):
            if not self._goes_on():
                return
            # The silence that flushes the listener at the end is no part of the recording's time.
            read = microphones.now if sound is None else math.inf
            for report in microphones.finish() if sound is None else microphones.feed(sound):
                began = (isinstance(report, Utterance) and report.started) or microphones.undecided_since()
                clerk.hourglass.run_until(min(microphones.now, read), undecided_since=began)
                clerk.receive(report)
                microphones.attend(attention(conversation))
                self._let_voice_finish(listening=True)
                if clerk.has_quit:
                    return
            before = conversation.ledger.state
            undecided = math.inf if sound is None else microphones.undecided_since()
            clerk.hourglass.run_until(min(microphones.now, read), undecided_since=undecided)
            if message := self._next_message(0):
                self._deal_with(message, strict=False)
            if message or conversation.ledger.state is not before or self._is_stale(microphones.attention):
                microphones.attend(attention(conversation))
            self.on_tick(True)

    def play_live(self, listening: LiveListening | None, clock: Callable[[], float]) -> None:
        clerk, battery, last_wall = self._clerk, BatteryWatch(self._inbox), time.time()
        undecided_since = listening.undecided_since if listening else lambda: math.inf
        clerk.hourglass.run_until(clock(), True, undecided_since())
        while self._goes_on():
            message, state = self._next_message(_TICK_SECONDS), clerk.conversation.ledger.state
            slept = max(time.time() - last_wall, clock() - self._narration.now) > _SUSPENDED_SECONDS
            last_wall = time.time()
            if slept:
                self._inbox.put(Notice("was_suspended"))
                clerk.conversation.awaiting_first_words = True
            cannot_hear = bool(listening and (listening.is_deaf() or listening.is_late()))
            held = slept or self._narration.voice.is_busy() or cannot_hear
            clerk.hourglass.run_until(clock(), held, undecided_since())
            self._narration.heard_until = clock() - listening.behind if listening else math.inf
            if message:
                self._deal_with(message, strict=False)
            if clerk.has_quit:
                continue
            battery.check(clock())
            self.on_live_tick()
            if listening:
                listening.check(slept)
                listening.muted = self._narration.preferences.push_to_talk and clock() > self._talk_until
                conversation = clerk.conversation
                has_spoken = listening.attention.own_lines != self._narration.own_lines()
                has_changed = message or has_spoken or conversation.ledger.state is not state
                if has_changed or self._is_stale(listening.attention):
                    listening.attend(attention(conversation), answering=isinstance(message, Heard))
            self.on_tick(bool(listening and not (listening.muted or listening.is_deaf())))

    def _goes_on(self) -> bool:
        if self._clerk.has_quit:
            self._let_voice_finish(listening=False)
        return not (self.stopping or self._clerk.has_quit)

    def _is_stale(self, attended: Attention) -> bool:
        return is_stale(self._clerk.conversation, attended.arming)

    def _next_message(self, seconds: float) -> Message | None:
        self.is_busy = not self._inbox.empty()
        try:
            message = self._inbox.get(timeout=seconds)
        except queue.Empty:
            return None
        self.is_busy = True
        return message

    def _deal_with(self, message: Message, strict: bool) -> float:
        """Gives the seconds that a typed line asks to let pass."""
        narration = self._narration
        match message:
            case Heard(report):
                self._clerk.receive(report)
            case Tap():
                self._clerk.receive_tap(message)
            case Typed(line, "", seat):
                self._clerk.receive_from_page(line, seat)
            case Typed(line, place):
                try:
                    return take_line(self._clerk, line)
                except ValueError as error:
                    if strict:
                        raise Problem(f"In {place}, {error}.") from error
                    narration.trouble(f"{error}.")
            case Notice(name, facts):
                fault_log.note(line := narration.words(name, **facts))
                narration.trouble(line)
            case TalkButton():
                self._talk_until = narration.now + _TALK_BUTTON_SECONDS
                narration.voice.stop()
                narration.tone("question")
            case InputEnded():
                self.stopping = True
        return 0

    def _let_voice_finish(self, listening: bool) -> None:
        while self._narration.voice.is_busy() and not self.stopping:
            self.on_tick(listening)
            self.is_busy = False
            time.sleep(_TICK_SECONDS)

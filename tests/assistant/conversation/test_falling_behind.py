"""Live play with a stand-in listener that hears only as much as the test lets it, on a clock that the test moves."""

import threading
from collections import deque
from types import SimpleNamespace

import numpy as np
import pytest

from assistant.audio.samples import RATE
from assistant.conversation.inbox import Inbox, Typed
from assistant.conversation.live_listening import LiveListening
from assistant.conversation.loop import Loop
from assistant.conversation.situation import attention
from assistant.files import folders
from assistant.language.text.utterance import Utterance
from assistant.speaking.playlist import Sentence
from assistant.speaking.voice import Priority
from tests.support.program import wait_for
from tests.support.table import IN_HAZARD, Table, of_type

BLOCK_SECONDS = 0.5


class SlowListener:
    def __init__(self, room, attention):
        self.room, self.attention = room, attention
        self.buffer, self.played, self.behind = SimpleNamespace(now=0.0), deque(maxlen=40), 0.0
        self.levels = []

    def attend(self, attention):
        self.attention = attention

    def feed(self, samples):
        self.room.fed += 1
        self.room.allowance.acquire()
        if self.room.is_broken:
            raise RuntimeError("the engine broke")
        self.buffer.now += len(samples) / RATE
        self.levels.append(float(samples.max()))
        if text := self.room.phrases.pop(self.buffer.now, ""):
            yield Utterance(text, self.buffer.now - 1, self.buffer.now)

    def undecided_since(self):
        return self.buffer.now - 1


class Room:
    """The test's thread runs the game's loop, a tick at a time."""

    def __init__(self):
        self.table, self.inbox, self.now = Table(), Inbox(), 0.0
        self.table.type(*IN_HAZARD)
        self.allowance, self.fed, self.allowed, self.is_broken = threading.Semaphore(0), 0, 0, False
        # What the listener reports, by its own clock.
        self.phrases, self.listeners = {}, []
        self.loop = Loop(self.table.clerk, self.inbox)
        self.loop._next_message = lambda seconds: None if self.inbox.empty() else self.inbox.get()
        self.loop.on_tick = lambda listening: setattr(self.loop, "stopping", self.inbox.empty())
        self.live = LiveListening("", self.inbox, lambda: self.now)
        self.live.microphone.is_alive = lambda: True
        self.live.start(SimpleNamespace(listener=self._listener), attention(self.table.clerk.conversation), False)

    def _listener(self, attention):
        self.listeners.append(SlowListener(self, attention))
        return self.listeners[-1]

    def tick(self, seconds=0.0):
        # The loop holds the time before its first tick, so the clock moves only once it has begun.
        times = iter([self.now])
        self.now, self.loop.stopping = self.now + seconds, False
        self.loop.play_live(self.live, lambda: next(times, self.now))

    def pass_time(self, seconds, speed, level=0.1):
        """The listener gets through `speed` seconds of sound in each second, if there is that much."""
        for step in range(1, round(seconds / BLOCK_SECONDS) + 1):
            self.tick(BLOCK_SECONDS)
            self.live.capture(np.full((int(BLOCK_SECONDS * RATE), 1), level, np.float32), RATE)
            for _ in range(int(step * speed) - int((step - 1) * speed)):
                self._settle()
                if self.fed > self.allowed:
                    self.allowed += 1
                    self.allowance.release()
            self._settle()
            self.tick()

    def _settle(self):
        """Until the listener waits for leave or for sound, or has died."""
        thread = self.live._thread
        while thread.is_alive() and self.fed == self.allowed and not thread.backlog._changed._waiters:
            if not self.inbox.empty():
                self.tick()
            threading.Event().wait(0.0002)

    def times_said(self, words):
        return sum(words in line for line in of_type(self.table.records, "said", "text"))

    @property
    def sand(self):
        return self.table.state.clock.sand


@pytest.fixture
def room():
    room = Room()
    yield room
    room.allowance.release(1000)
    room.live.stop()


def test_far_behind_it_says_so_once_holds_the_sand_and_catches_up(room):
    room.pass_time(36, speed=0.25)
    assert room.listeners[0].behind > 20
    held_at = room.sand
    assert 174 < held_at < 178
    room.pass_time(8, speed=3)
    assert room.sand == held_at
    room.pass_time(10, speed=3)
    assert room.sand < held_at and room.listeners[0].behind == 0
    room.pass_time(10, speed=0.25)
    room.pass_time(10, speed=3)
    assert [room.times_said(one) for one in ("fallen behind", "caught up", "only silence", "skipped")] == [1, 1, 0, 0]
    assert room.listeners[0].buffer.now == room.now


def test_when_that_is_not_enough_the_oldest_sound_is_dropped(room):
    room.pass_time(90, speed=0.25)
    assert room.live.behind <= 30 and len(room.listeners) == 3
    assert [room.times_said(one) for one in ("fallen behind", "skipped", "only silence")] == [1, 1, 0]


def test_real_silence_is_noticed_on_time_though_it_is_behind(room):
    room.pass_time(10, speed=0.25)
    room.pass_time(21, speed=0.25, level=0)
    assert room.times_said("only silence") == 1


@pytest.mark.parametrize("lag_seconds", [2, 24, 44], ids=["on time", "behind", "after a gap"])
def test_its_own_sentence_is_timed_by_the_sound_that_holds_it(room, lag_seconds):
    room.pass_time(lag_seconds, speed=0.25)
    sentence = Sentence('Say "Narrator, undo".', Priority.NEWS)
    for _ in range(3):
        room.live.playing(sentence)
        room.pass_time(BLOCK_SECONDS, speed=0, level=0.9)
    room.live.playing(sentence)
    room.pass_time(10, speed=4)
    listener = room.listeners[-1]
    (played,) = listener.played
    assert played.start == BLOCK_SECONDS * [level > 0.5 for level in listener.levels].index(True)
    assert played.end - played.start == pytest.approx(1.5, abs=0.3)


def test_its_own_line_is_known_however_much_it_has_said_since(room):
    room.inbox.put(Typed("I put forward a six"))
    room.pass_time(10, speed=0.25)
    room.table.clerk.narration.say('If that was a mistake, say "Narrator, undo" and go on.')
    room.phrases[12.0] = "was a mistake say narrator undo and go on"
    room.pass_time(2, speed=0.25)
    for line in ("what are my dice", "what's the score", "who is playing", "how much time is left"):
        room.inbox.put(Typed(f"Narrator, {line}"))
    room.pass_time(10, speed=0.25)
    assert any("mistake" in line for line in room.listeners[0].attention.own_lines)
    room.pass_time(10, speed=4)
    assert not room.phrases and "undo" not in of_type(room.table.records, "heard", "intent")
    assert len(room.listeners[0].attention.own_lines) == 3


def test_a_phrase_begun_before_the_last_grain_counts_however_late(room):
    room.table.type("Narrator, set the target to six", "I put forward a six", "Narrator, set the time to two seconds")
    room.phrases[2.5] = "And so I prevailed"
    room.pass_time(26, speed=0.1)
    assert (room.phrases, room.times_said("finished?"), room.table.public["players"]["Alice"]["acclaim"]) == ({}, 0, 4)


def test_push_to_talk_goes_by_when_the_words_were_spoken(room):
    room.table.clerk.narration.preferences.push_to_talk = True
    room.loop._talk_until = 2.0
    room.pass_time(6, speed=0.1)
    room.pass_time(6, speed=4)
    assert [level > 0 for level in room.listeners[0].levels[:8]] == [True] * 4 + [False] * 4


def test_new_engines_are_taken_up_without_a_restart(room):
    room.pass_time(1, speed=1)
    room.live.use(SimpleNamespace(listener=room._listener))
    wait_for(lambda: len(room.listeners) == 2)
    room.pass_time(2, speed=1)
    assert ([one.buffer.now for one in room.listeners], room.times_said("restarted")) == ([1, 2], 0)


def test_a_fault_is_logged_and_not_told_again_and_again(room):
    room.is_broken = True
    room.pass_time(12, speed=1)
    assert len(room.listeners) > 3 and room.sand > 175
    assert [room.times_said(one) for one in ("have restarted it", "keeps failing")] == [1, 1]
    log = folders.fault_log().read_text()
    assert "Listening failed" in log and 'raise RuntimeError("the engine broke")\nRuntimeError\n' in log

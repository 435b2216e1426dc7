"""What happens when things fall in the same instant, and when the machine falters."""

import threading
from types import SimpleNamespace

import numpy as np
import psutil
import pytest

from assistant.conversation.inbox import Inbox, Notice
from assistant.conversation.live_listening import LiveListening
from assistant.conversation.power import BatteryWatch
from assistant.conversation.situation import attention
from assistant.language.text.utterance import Utterance
from tests.support.program import wait_for
from tests.support.table import IN_HAZARD, Table, of_type


@pytest.fixture
def table():
    table = Table()
    table.type(*IN_HAZARD)
    return table


def speak(table, text, started, recognised, **how):
    table.clerk.hourglass.run_until(recognised, undecided_since=started)
    table.clerk.receive(Utterance(text, started, recognised - 0.3, **how))
    table.clerk.hourglass.run_until(recognised)
    return " ".join(of_type(table.records, "said", "text"))


def test_a_die_begun_before_the_last_grain_counts(table):
    table.type("I put forward a six", "I put forward a four", "I put forward a three")
    assert speak(table, "I put forward a two", 179.5, 183).endswith("had you finished?")


def test_a_victory_begun_before_the_last_grain_counts(table):
    table.type("Narrator, set the target to six", "I put forward a six")
    assert "Time is up" not in speak(table, "And so I prevailed", 179.9, 186)
    assert table.public["players"]["Alice"]["acclaim"] == 4


def test_a_die_begun_after_the_last_grain_is_too_late(table):
    table.clerk.hourglass.run_until(182, undecided_since=179)
    speak(table, "I put forward a six", 181, 183)
    assert (table.public["step"], table.public["hazard"]["total"]) == ("no_consequence", 0)


@pytest.mark.parametrize("line", ["Narrator, what are my dice", "I put forward a five", "I put forward a six"])
@pytest.mark.parametrize("instant", [120, 170, 180])
def test_a_line_in_the_same_instant_loses_no_warning_and_no_time_out(table, line, instant):
    speak(table, line, instant - 1, instant)
    table.type("@wait 100")
    said = of_type(table.records, "said", "text")
    assert of_type(table.records, "heard", "text")[-1] == line
    assert [said.count(one) for one in ("One minute.", "Thirty seconds.", "Ten seconds.")] == [1, 1, 1]
    assert sum("Time is up" in one for one in said) == 1


def test_a_phrase_repeated_before_any_reply_is_one_command(table):
    for started in (1, 3.2, 9):
        speak(table, "Narrator, Acclaim for Ben", started, started + 2)
    assert table.public["players"]["Ben"]["acclaim"] == 5


@pytest.mark.parametrize(("answer", "total"), [("yes", 4), ("no", 0), ("I put forward a six", 6)])
def test_when_unsure_it_asks(table, answer, total):
    assert speak(table, "I put forward a four", 1, 3, doubtful=True).endswith('Did you say "I put forward a four"?')
    table.type(answer)
    assert table.public["hazard"]["total"] == total


@pytest.mark.parametrize(
    ("text", "seconds", "total"),
    [("", 0.5, 4), ("Yes, please, replied.", 0.8, 4), ("", 2.5, 0)],
    ids=["a missed word", "a word misread as more", "a sentence of talk"],
)
def test_an_answer_that_was_not_made_out_may_be_said_again(table, text, seconds, total):
    speak(table, "I put forward a four", 1, 3, doubtful=True)
    table.clerk.receive(Utterance(text, 5, 5 + seconds))
    table.type("yes")
    assert table.public["hazard"]["total"] == total


def test_the_sand_is_noted_every_two_seconds(tmp_path):
    from assistant.saves import save_folder

    table = Table(path=tmp_path / "game.save")
    table.type(*IN_HAZARD, *["@wait 0.1"] * 77)
    assert 0 <= save_folder.open_game(table.path, read_only=True).state.clock.sand - table.state.clock.sand <= 2.1


def test_a_low_battery_is_told_once_at_each_mark(monkeypatch):
    inbox = Inbox()
    watch = BatteryWatch(inbox)
    for minute, percent in enumerate([40, 15, 14, 9, 5, 4]):
        monkeypatch.setattr(
            psutil, "sensors_battery", lambda left=percent: SimpleNamespace(percent=left, power_plugged=False)
        )
        watch.check(60 * minute)
    assert list(inbox.queue) == [
        Notice("battery_low", {"percent": 15}),
        Notice("battery_low", {"percent": 5}),
    ]


def test_the_game_begins_only_once_its_listener_is_built_and_with_no_sound_waiting(table):
    ears, has_begun, built = LiveListening("", Inbox(), lambda: 0.0), threading.Event(), []

    def listener(attention):
        ears.capture(np.ones((16000, 1), np.float32), 16000)
        built.append((has_begun.wait(0.1), ears.behind))
        return SimpleNamespace(buffer=SimpleNamespace())

    ears.start(SimpleNamespace(listener=listener), attention(table.clerk.conversation), cancel_echo=False)
    has_begun.set()
    assert built == [(False, 0)] and ears.listener
    ears.stop()


@pytest.mark.parametrize("fault", ["dies", "hangs"])
def test_a_recogniser_that_fails_is_replaced(table, engines, fault):
    inbox, now, release, made = Inbox(), [0.0], threading.Event(), []

    def fail(samples):
        now[0] += 100
        if fault == "hangs":
            release.wait()
        raise RuntimeError

    def listener(attention):
        made.append(engines.listener(attention))
        made[0].feed = fail
        return made[-1]

    ears = LiveListening("", inbox, lambda: now[0])
    ears.microphone.is_alive = lambda: True
    ears.start(SimpleNamespace(listener=listener), attention(table.clerk.conversation), cancel_echo=False)
    ears.capture(np.ones((640, 1), np.float32), 16000)
    wait_for(lambda: ears.check(just_woke=False) or len(made) == 2)
    for _ in range(30):
        ears.capture(np.ones((640, 1), np.float32), 16000)
    wait_for(lambda: made[1].buffer.now > 1)
    release.set()
    ears.stop()
    assert list(inbox.queue).count(Notice("ears_restarted")) == 1

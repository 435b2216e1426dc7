"""The whole program on virtual sound devices. The players' voices are synthetic."""

import signal
import time

import numpy as np
import psutil
import pytest

from assistant.audio.samples import RATE
from assistant.files import folders, preferences
from tests.support.jack import Jack
from tests.support.program import Running, assert_one_sentence, play, run, wait_for
from tests.support.pulse import Pulse
from tests.support.replies import share_played, were_played
from tests.support.table import CHALLENGE, IN_HAZARD, SAMPLES, of_type

TABLE = ("--table", SAMPLES / "committee.toml")


@pytest.fixture
def pulse():
    server = Pulse()
    yield server
    server.close()


@pytest.fixture
def jack(tmp_path):
    server = Jack(tmp_path)
    yield server
    server.close()


@pytest.fixture
def in_hazard(tmp_path):
    play(*TABLE, "--save", tmp_path / "game.save", lines=IN_HAZARD)
    return "--save", tmp_path / "game.save"


def wait_for_silence(played, seconds=1):
    """Until the speaker has said something more, and stopped."""
    start = len(played()) - RATE // 2

    def is_over():
        sound = played()[max(0, start) :]
        return np.abs(sound).max(initial=0) > 0.02 and np.abs(sound[-seconds * RATE :]).max() < 0.002

    wait_for(is_over, "the reply to end")


def expect_in_any_order(program, *notices):
    def missing():
        said = " ".join(of_type(program.records, "said", "text"))
        return [notice for notice in notices if notice not in said]

    wait_for(lambda: not missing(), missing)


def helper_of(program, *words):
    children = psutil.Process(program.process.pid).children()
    (helper,) = [child for child in children if all(word in " ".join(child.cmdline()) for word in words)]
    return helper


def test_a_whole_hazard_with_its_own_sound_in_the_microphone(pulse, with_models):
    pulse.loop_back()
    pulse.hiss()
    played = pulse.listen_to("speaker")
    script = [
        (f"The mast creaked. {CHALLENGE}.", "what difficulty"),
        ("Difficulty two.", "Nine to beat"),
        ("I use Daring.", "Six, four, three"),
        ("I climbed higher, and I put forward a six.", "Need three more"),
        ("I put forward a four.", "Target reached"),
        ("And so I prevailed.", "Alice has five"),
        ("That ends my scene.", "Ben's scene"),
    ]
    with Running(*TABLE, "--rolls", "5,4,6,4,3,2,1", env=pulse.env) as program:
        program.expect("Vosk and Parakeet")
        for line, reply in script:
            # On a busy machine a second can pass between the tone and the voice, and the line would be said over it.
            wait_for_silence(played, seconds=3)
            pulse.say(line)
            program.expect(reply)
        wait_for_silence(played)
        state = program.stop()
    # Its hints quoted the toast, the challenge and more. None of that was obeyed.
    intents = [
        "challenge",
        "difficulty",
        "use_attribute",
        "put_forward",
        "put_forward",
        "prevailed",
        "end_scene",
    ]
    assert of_type(program.records, "heard", "intent") == intents
    assert (state["turn"], state["hazard"], state["players"]["Alice"]["acclaim"]) == ("Ben", None, 5)
    replies = of_type(program.records, "said", "text")
    assert len(replies) > len(script)
    assert were_played(played(), *replies), share_played(played(), *replies)
    assert not were_played(played(), "Clara loses her Gear, and the expedition goes on.")


def test_stop_silences_it_in_mid_reply_with_its_own_sound_in_the_microphone(pulse, with_models, in_hazard):
    pulse.loop_back()
    pulse.hiss()
    played = pulse.listen_to("speaker")
    with Running(*in_hazard, env=pulse.env) as program:
        program.expect("sand waits")
        program.type("Narrator, set the rate to 100", "Narrator, house rules")
        program.expect("not the book's")
        start = len(played())
        wait_for(lambda: len(played()) > start + 8 * RATE)
        pulse.say("Narrator, stop.")
        program.expect("top", kind="heard")
        stopped = len(played())
        wait_for(lambda: len(played()) > stopped + 3 * RATE)
        state = program.stop()
    assert np.abs(played()[stopped - 2 * RATE : stopped]).max() > 0.05
    assert np.abs(played()[stopped + 2 * RATE :]).max() < 0.002
    assert of_type(program.records, "heard", "intent") == ["set_rate", "house_rules", "stop"]
    assert state["hazard"]["seconds_left"] > 174, "the sand ran while it spoke"


def test_devices_unplugged_and_plugged_in_again(pulse, with_models, in_hazard):
    pulse.hiss()
    with Running(*in_hazard, "--microphone", "desk", env=pulse.env) as program:
        program.expect("sand waits")
        program.type("Narrator, stop")
        program.expect("stop", kind="heard")
        pulse.unplug()
        expect_in_any_order(program, "lost the microphone", "lost the speaker")
        program.type("Narrator, how much time is left")
        before = program.expect("left")["text"]
        time.sleep(4)
        program.type("Narrator, how much time is left")
        assert program.expect("left")["text"] == before
        pulse.start()
        pulse.hiss()
        expect_in_any_order(program, "microphone is back", "speaker is back")
        program.type("Narrator, stop")
        pulse.say("I put forward a six.")
        program.expect("Need nine more")
    assert sum("lost the microphone" in text for text in of_type(program.records, "said", "text")) == 1
    assert preferences.load().microphone == "desk"


def test_a_microphone_that_gives_only_48_khz_stereo(jack, with_models, in_hazard):
    jack.wait_until_up()
    assert not jack.takes(RATE) and not jack.takes(44100)
    with Running(*in_hazard, "--silent", "--microphone", "studio", env=jack.env) as program:
        program.expect("sand waits")
        jack.say("I put forward a six.")
        program.expect("Need nine more")


@pytest.mark.parametrize("asleep", [15, pytest.param(60, marks=pytest.mark.thorough)])
def test_a_microphone_of_zeros_and_a_suspended_process_hold_the_sand(pulse, with_models, in_hazard, asleep):
    with Running(*in_hazard, "--silent", env=pulse.env) as program:
        program.expect("only silence")
        program.type("I put forward a one")
        time.sleep(3)
        program.type("Narrator, how much time is left")
        assert program.expect("left")["text"] == "Three minutes left."
        pulse.hiss()
        program.expect("microphone is back")
        program.process.send_signal(signal.SIGSTOP)
        time.sleep(asleep)
        program.process.send_signal(signal.SIGCONT)
        program.expect("was asleep")
        time.sleep(3)
        pulse.say("I put forward a six.")
        program.expect("Need eight more")
        assert program.stop()["hazard"]["seconds_left"] > 170


@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP], ids=["dies", "hangs"])
def test_a_voice_that_fails_is_restarted(pulse, in_hazard, fault):
    played = pulse.listen_to("speaker")
    with Running(*in_hazard, "--text", "-", env=pulse.env) as program:
        program.expect("sand waits")
        program.type("Narrator, stop")
        program.expect("stop", kind="heard")
        helper_of(program, "render_process").send_signal(fault)
        program.type("Narrator, what are my dice")
        dice = program.expect("ix, four, three")["text"]
        program.expect("I have restarted it")
        wait_for_silence(played)
    assert were_played(played(), dice)


@pytest.mark.parametrize(
    "fault", [pytest.param(signal.SIGABRT, marks=pytest.mark.thorough), signal.SIGSTOP], ids=["aborts", "hangs"]
)
def test_a_sound_driver_that_fails_is_restarted_and_ends_with_the_game(pulse, in_hazard, fault):
    played = pulse.listen_to("speaker")
    with Running(*in_hazard, "--text", "-", env=pulse.env) as program:
        program.expect("sand waits")
        helper_of(program, "stream_process").send_signal(fault)
        program.expect("speaker is back")
        program.type("Narrator, stop", "Narrator, what are my dice")
        dice = program.expect("ix, four, three")["text"]
        wait_for(lambda: were_played(played(), dice), "the reply to be played")
        helper = helper_of(program, "stream_process")
    wait_for(lambda: not helper.is_running() or helper.status() == psutil.STATUS_ZOMBIE, "the helper to end")


def test_the_keepers_text_goes_to_the_earphone_alone(pulse):
    speaker, ear = pulse.listen_to("speaker"), pulse.listen_to("ear")
    table = ("--table", SAMPLES / "public-access.toml")
    with Running(*table, "--text", "-", "--earphone", "earphone", env=pulse.env) as program:
        program.type("Narrator, stop", "Narrator, whisper secret one")
        program.expect("whisper", kind="heard")
        start = len(speaker()) + RATE
        wait_for_silence(ear)
    assert were_played(ear(), "What sleeps in the filter?")
    assert np.abs(speaker()[start:]).max() < 0.002
    assert "filter" not in str(program.records)


def test_a_sound_servers_device_is_chosen_by_name_and_a_lost_earphone_stays_silent(pulse):
    buds = pulse.plug_in_speaker("Pixel Buds")
    assert "Speaker: Pixel Buds\n" in run("devices", env=pulse.env).stdout
    speaker, ear = pulse.listen_to("speaker"), pulse.listen_to("bluez_sink")
    with Running(
        "--table", SAMPLES / "public-access.toml", "--text", "-", "--earphone", "buds", env=pulse.env
    ) as program:
        program.type("Narrator, stop", "Narrator, whisper secret one")
        wait_for_silence(ear)
        assert were_played(ear(), "What sleeps in the filter?")
        pulse.control("unload-module", buds)
        program.type("Narrator, whisper secret one")
        program.expect("lost the Keeper's earphone")
        wait_for_silence(speaker)
    assert not were_played(speaker(), "What sleeps in the filter?")
    assert preferences.load().earphone == "Pixel Buds"


def test_without_the_echo_canceller_it_says_so_and_still_hears(pulse, with_models, in_hazard, tmp_path):
    (tmp_path / "pyaec.py").write_text("print('Error loading shared library')\nNone.AecNew")
    pulse.hiss()
    microphone = "--microphone", "monitor of room"
    pulse.control("set-default-source", "ear.monitor")
    with Running(*in_hazard, *microphone, env=pulse.env | {"PYTHONPATH": str(tmp_path)}) as program:
        program.expect("let me finish before you speak")
        program.type("Narrator, stop")
        program.expect("stop", kind="heard")
        pulse.say("I put forward a six.")
        program.expect("Need nine more")
    assert "Loading pyaec failed" in folders.fault_log().read_text(encoding="utf-8")


def test_push_to_talk_listens_only_after_enter(pulse, with_models, in_hazard):
    pulse.hiss()
    with Running(*in_hazard, "--silent", "--push-to-talk", env=pulse.env) as program:
        program.expect("sand waits")
        pulse.say("I put forward a four.")
        time.sleep(1)
        program.type("")
        wait_for(lambda: "question" in of_type(program.records, "tone", "name"))
        pulse.say("I put forward a six.")
        program.expect("Need nine more")
    assert of_type(program.records, "heard", "slots") == [{"face": 6}]


def test_devices_are_listed_and_an_unknown_one_is_refused(pulse):
    assert "Microphone: desk\n" in run("devices", env=pulse.env).stdout
    assert_one_sentence(
        run("play", "committee", "--silent", "--microphone", "kazoo", env=pulse.env), "kazoo", "devices"
    )

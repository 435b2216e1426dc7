"""Our use of pyttsx3's drivers for Windows and macOS, through its own engine and proxy. espeak's is tested for real."""

import base64
import json
import sys
from functools import partial
from unittest.mock import Mock

import pytest
import pyttsx3

from assistant.audio.samples import RATE
from assistant.errors import Problem
from assistant.files import folders
from assistant.speaking import render_process, system_voice
from assistant.speaking.renderer import Renderer
from assistant.speaking.system_voice import SystemVoice
from assistant.speech_models import catalogue
from tests.support import systems

LINES = ["Fifteen to beat.", "Six, four, three.", "Three minutes."]


@pytest.fixture
def voice_of(monkeypatch):
    def opened(driver):
        for name, module in {"sapi5": systems.windows, "nsss": systems.mac}[driver]().items():
            monkeypatch.setitem(sys.modules, name, module)
        monkeypatch.delitem(sys.modules, f"pyttsx3.drivers.{driver}", raising=False)
        # Any waiting of our own would hold up every sentence.
        monkeypatch.setattr(system_voice, "time", Mock(spec=[]))
        return SystemVoice(pyttsx3.Engine(driver))

    return opened


@pytest.mark.parametrize(
    ("driver", "names"), [("sapi5", ["Zira", "Anna", "Broken"]), ("nsss", ["Samantha", "Albert", "Tessa"])]
)
def test_the_english_voices_are_listed_with_a_plain_one_first(voice_of, driver, names):
    assert list(voice_of(driver).voices) == names


@pytest.mark.parametrize(("driver", "name"), [("sapi5", "Anna"), ("nsss", "Tessa")])
def test_every_sentence_is_rendered_in_its_voice_and_at_its_rate(voice_of, tmp_path, driver, name):
    voice = voice_of(driver)
    said = [
        json.loads(voice.render(line, name, rate, tmp_path)) for line, rate in zip(LINES, (120, 180, 300), strict=True)
    ]
    assert [one[:2] for one in said] == [[line, name] for line in LINES]
    assert said[0][2] < said[1][2] < said[2][2]


def test_a_voice_that_is_listed_and_cannot_speak_gives_way_to_another(voice_of, tmp_path):
    system = voice_of("sapi5")
    voices = {name: partial(system.render, voice=name, folder=tmp_path) for name in system.voices}
    answers = [render_process._answer(voices, line, "Broken", 180) for line in LINES]
    assert [json.loads(base64.b64decode(one["sound"]))[:2] for one in answers] == [[line, "Zira"] for line in LINES]
    assert ["Class not registered" in one["fault"] for one in answers] == [True, False, False]


def test_a_piper_that_will_not_load_costs_only_itself(tmp_path, monkeypatch):
    (tmp_path / "piper.py").write_text("raise OSError('no such DLL')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    (folders.models() / catalogue.PIPER).mkdir(parents=True)
    (folders.models() / catalogue.PIPER / "voice.onnx").touch()
    renderer = Renderer()
    renderer.on_other_voice = Mock()
    lengths = [len(renderer.render(line, "Piper", 180, RATE)) for line in LINES]
    renderer.close()
    assert min(lengths) > RATE / 2 and renderer.on_other_voice.call_count == 1
    assert "no such DLL" in folders.fault_log().read_text(encoding="utf-8")


def test_with_no_voice_at_all_the_cause_is_logged(tmp_path, monkeypatch):
    (tmp_path / "pyttsx3.py").write_text("raise OSError('no speech engine')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(Problem, match="no voice"):
        Renderer()
    assert "no speech engine" in folders.fault_log().read_text(encoding="utf-8")

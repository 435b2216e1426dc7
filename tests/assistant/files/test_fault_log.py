"""A fault that the program goes on from leaves a line in the log."""

import re
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import psutil
import pytest

from assistant.audio import sound_server
from assistant.audio.watch import DeviceWatch
from assistant.conversation import power
from assistant.display import tokens
from assistant.errors import Problem
from assistant.files import fault_log, folders
from assistant.saves import save_folder
from assistant.speaking.system_voice import SystemVoice


def logged():
    """The first line of each entry, without its time."""
    text = folders.fault_log().read_text(encoding="utf-8") if folders.fault_log().exists() else ""
    return re.findall(r"^\d{4}-\S+ \S+ (.*)", text, re.MULTILINE)


def test_only_the_kinds_that_are_named_are_passed_over():
    with fault_log.noting("Counting", KeyError):
        raise KeyError("seven")
    with pytest.raises(ValueError, match="eight"), fault_log.noting("Adding", KeyError):
        raise ValueError("eight")
    assert logged() == ["Counting failed."]
    assert "KeyError" in folders.fault_log().read_text(encoding="utf-8")


def test_an_errors_message_is_logged_only_if_it_is_about_the_machine():
    secret, clocks = "the Betrayal".upper(), {}
    with fault_log.noting("Ticking", KeyError):
        clocks[secret] += 1
    with fault_log.noting("Saving", OSError):
        raise OSError(28, "no room".upper())
    log = folders.fault_log().read_text(encoding="utf-8")
    assert "clocks[secret] += 1" in log and "KeyError" in log and secret not in log
    assert "NO ROOM" in log


@pytest.mark.linux
def test_a_full_disk_makes_no_traceback_of_a_line_for_the_log(capsys):
    folders.fault_log().parent.mkdir(parents=True)
    folders.fault_log().symlink_to("/dev/full")
    fault_log.note("Saving failed.")
    assert capsys.readouterr().err == ""


def test_a_sound_server_that_does_not_answer(monkeypatch):
    monkeypatch.setitem(sys.modules, "pulsectl", SimpleNamespace(Pulse=Mock(side_effect=OSError("no libpulse"))))
    assert sound_server.devices("input") == {}
    sound_server.when_gone("output", "earphone", then := Mock())
    assert then.call_count == 1
    assert logged() == ["Listing the sound server's devices failed.", "Watching a sound server's device failed."]


def test_windows_voices_that_cannot_be_read():
    no_language = Mock(GetAttribute=Mock(side_effect=OSError), GetDescription=lambda: "Anna", Id="anna")
    no_name = Mock(GetAttribute=lambda name: "409", GetDescription=Mock(side_effect=OSError))
    engine = Mock()
    engine.proxy._driver._tts.GetVoices.return_value = [no_language, no_name]
    assert SystemVoice(engine).voices == {"Anna": "anna"}
    assert logged() == ["Reading a voice's languages failed.", "Reading a voice's name failed."]


def test_a_device_that_stays_lost_is_logged_once():
    watch = DeviceWatch({"speaker": Mock(is_alive=lambda: False, open=Mock(side_effect=Problem("Gone.")))}, Mock())
    watch.stop()
    watch._report()
    for _ in range(3):
        watch._reopen()
    assert logged() == ["Opening the speaker again failed."]


def test_a_battery_that_cannot_be_read_is_logged_once(monkeypatch):
    monkeypatch.setattr(psutil, "sensors_battery", Mock(side_effect=OSError), raising=False)
    battery = power.BatteryWatch(Mock())
    for now in (0, 1000, 2000):
        battery.check(now)
    assert logged() == ["Reading the battery failed."]


def test_damaged_tokens_are_logged_and_absent_ones_are_not(tmp_path):
    tokens.keep(tokens.load(tmp_path / "a.save"), tmp_path / "a.save")
    assert logged() == []
    next(folders.display_tokens().iterdir()).write_text("{")
    tokens.load(tmp_path / "a.save")
    assert logged() == ["Reading the display's tokens failed."]


def test_a_last_save_that_cannot_be_remembered():
    folders.last_save_note().mkdir(parents=True)
    save_folder.remember(Path("a.save"))
    assert logged() == ["Remembering the last save failed."]

"""Which engines are opened and which models fetched, with stand-ins for both."""

import sys
from types import SimpleNamespace

import pytest

from assistant.cli import engine_choice, startup
from assistant.cli.main import _parse
from assistant.cli.output import Terminal
from assistant.errors import Problem
from assistant.files import folders, preferences
from assistant.hearing.engines import Engines
from assistant.speaking.voice import Voice
from assistant.speech_models import catalogue, finding, speed

NAMES = {"V": catalogue.VOSK, "P": catalogue.PARAKEET, "W": "whisper-base.en", "T": "whisper-tiny"}
LETTERS = {name: letter for letter, name in NAMES.items()}


@pytest.fixture
def machine(home, monkeypatch):
    machine = SimpleNamespace(
        fetched="", unreachable="", is_damaged=False, broken="", seconds=0.1, share=1.0, wall=0.0, work=0.0
    )

    def install(letters):
        for letter in letters:
            (home / "models" / NAMES[letter]).mkdir(parents=True)

    def download(name, announce):
        machine.fetched += LETTERS[name]
        (home / "models").mkdir(parents=True, exist_ok=True)
        if LETTERS[name] in machine.unreachable:
            raise Problem("the server could not be reached.")
        install(LETTERS[name])
        return catalogue.installed(name)

    def seconds_a_second():
        machine.wall += 1
        machine.work += 2 * machine.share
        return machine.seconds

    def open_engines(models, threads):
        if models.parakeet and machine.is_damaged:
            raise Problem("The Parakeet model is damaged.")
        folders = models.vosk, models.parakeet, models.whisper
        if any(LETTERS[one.name] in machine.broken for one in folders if one):
            raise Problem("It won't load.")
        return Engines(
            *(one and SimpleNamespace(letter=LETTERS[one.name], seconds_a_second=seconds_a_second) for one in folders)
        )

    def choose(*options):
        options = _parse(["demo", *options])
        choice = engine_choice.choose(options, startup.preferences_for(options), lambda text: None)
        engines, machine.trouble = choice.engines, choice.trouble
        return "".join(one.letter for one in (engines.vosk, engines.parakeet, engines.whisper) if one)

    monkeypatch.setattr(finding, "_download", download)
    monkeypatch.setattr(engine_choice, "open_engines", open_engines)
    monkeypatch.setattr(
        speed, "time", SimpleNamespace(perf_counter=lambda: machine.wall, process_time=lambda: machine.work)
    )
    monkeypatch.setattr(speed.os, "cpu_count", lambda: 2)
    machine.install, machine.choose = install, choose
    return machine


@pytest.mark.parametrize(
    ("installed", "unreachable", "options", "opened", "fetched"),
    [
        ("", "", "", "V", "V"),
        ("V", "", "", "V", ""),
        ("VW", "", "", "VW", ""),
        ("VT", "", "", "VT", ""),
        ("VPW", "", "", "VP", ""),
        ("P", "V", "", "P", "V"),
        ("W", "V", "", "W", "V"),
        ("", "V", "", "W", "VW"),
        ("VPW", "", "--engine vosk", "V", ""),
        ("VP", "", "--engine whisper", "W", "W"),
        ("VPW", "", "--whisper tiny", "VT", "T"),
        ("VP", "", "--whisper base.en", "VW", "W"),
        ("VW", "", "--engine parakeet", "VP", "P"),
        ("P", "", "--engine parakeet", "P", ""),
    ],
)
def test_what_is_opened_and_fetched(machine, installed, unreachable, options, opened, fetched):
    machine.install(installed)
    machine.unreachable = unreachable
    assert [machine.choose(*options.split()) for _ in range(2)] == [opened, opened]
    assert (machine.fetched, machine.trouble) == (fetched, "")


@pytest.mark.parametrize(("installed", "opened"), [("VP", "V"), ("VPW", "VW")])
@pytest.mark.parametrize("options", [[], ["--engine", "parakeet"]])
def test_a_parakeet_that_fails_to_load_costs_only_itself(machine, installed, opened, options):
    machine.install(installed)
    machine.is_damaged = True
    assert (machine.choose(*options), machine.trouble, machine.fetched) == (
        opened,
        "The Parakeet model is damaged.",
        "",
    )


@pytest.mark.parametrize(("installed", "broken", "opened"), [("VW", "W", "V"), ("VW", "V", "W"), ("VP", "V", "P")])
def test_any_other_engine_that_fails_to_load_costs_only_itself(machine, installed, broken, opened):
    machine.install(installed)
    machine.broken = broken
    assert (machine.choose(), machine.trouble) == (opened, "It won't load.")
    machine.broken = installed
    with pytest.raises(Problem, match="won't load"):
        machine.choose()


@pytest.mark.parametrize("options", ["--engine whisper", "--whisper tiny"])
def test_whisper_is_not_fetched_where_its_library_will_not_load(machine, monkeypatch, tmp_path, options):
    (tmp_path / "ctranslate2.py").write_text("raise FileNotFoundError('MSVCP140.dll')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "ctranslate2", raising=False)
    assert (machine.choose(*options.split()), machine.fetched) == ("V", "V")
    assert machine.trouble.startswith("Whisper can't run here")
    assert "MSVCP140" in folders.fault_log().read_text(encoding="utf-8")


def test_a_slow_machine_is_told_and_not_condemned(machine):
    machine.install("VPW")
    machine.seconds = 0.6
    assert machine.choose() == "VW" and "too slow" in machine.trouble
    assert machine.choose("--engine", "parakeet") == "VP"
    machine.seconds = 0.2
    assert machine.choose() == "VP"
    machine.seconds = 5
    assert machine.choose() == "VP"


def test_a_busy_machine_is_not_a_slow_one(machine):
    machine.install("VP")
    machine.seconds, machine.share = 0.6, 0.3
    assert machine.choose() == "VP"


def test_a_slow_parakeet_is_better_than_nothing(machine):
    machine.install("P")
    machine.seconds, machine.unreachable = 0.6, "V"
    assert (machine.choose(), machine.fetched) == ("P", "V")


@pytest.mark.parametrize(
    ("installed", "options", "offers", "lines"),
    [("V", "", 2, 1), ("V", "--json", 2, 0), ("V", "--engine vosk", 2, 0), ("VP", "", 2, 0), ("V", "", 0, 0)],
)
def test_a_recording_only_says_how_to_get_the_better_ear(machine, capsys, installed, options, offers, lines):
    machine.install(installed)
    options, wishes = _parse(["demo", *options.split()]), preferences.load()
    preferences.change(wishes, better_ear_offers_left=offers)
    startup.engines_for(options, wishes, Terminal(options.json, wishes), Voice())
    assert ["models download" in line for line in capsys.readouterr().out.splitlines()] == [True] * lines
    assert machine.fetched == ""


def test_without_its_library_parakeet_is_not_advised(machine, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    machine.install("V")
    options, wishes = _parse(["demo"]), preferences.load()
    startup.engines_for(options, wishes, Terminal(False, wishes), Voice())
    assert capsys.readouterr().out.startswith("Parakeet can't run here, because the library onnxruntime")

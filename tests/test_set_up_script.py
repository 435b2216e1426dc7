import re
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from scripts import bootstrap
from tests.support.program import run

NO_MATCH = "ERROR: No matching distribution found for vosk==0.3.45"


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (f"Retrying after connection broken by 'NewConnectionError(...)'\n{NO_MATCH}", "check the connection"),
        (f"Could not fetch URL: [SSL: CERTIFICATE_VERIFY_FAILED]\n{NO_MATCH}", "certificate"),
        (NO_MATCH, "is not made for Python 3."),
        ("ERROR: Failed building wheel for soxr", "is not made for Python 3."),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("Error: [Errno 13] Permission denied: '.venv'", "may not write"),
        ("The virtual environment was not created successfully because ensurepip is not", "python3-venv"),
        ("Something new", "the lines above say why"),
    ],
)
def test_a_failed_step_is_blamed_on_its_cause(capsys, output, cause):
    with pytest.raises(SystemExit, match="2"):
        bootstrap.run_step("set up", sys.executable, "-c", f"raise SystemExit({output!r})")
    *shown, verdict = capsys.readouterr().err.splitlines()
    assert cause in verdict and shown == output.splitlines()


def test_no_command_but_play_is_swapped_for_the_demo():
    commands = re.findall(r"^ {4}(\w+)", run("--help").stdout, re.MULTILINE)
    assert [one for one in commands if bootstrap.needs_microphone([one])] == ["play"] and "new" in commands


def test_the_launcher_falls_back_on_the_demo_only_for_play_by_the_default_microphone():
    assert all(map(bootstrap.needs_microphone, ([], ["play", "committee"], ["play", "--table", "demo"])))
    others = (["demo"], ["play", "--text=-"], ["play", "--audio", "a.wav"], ["--microphone", "yeti"])
    assert not any(map(bootstrap.needs_microphone, others))
    arguments = ["play", "public-access", "--seed", "1", "--model", "m", "--json"]
    assert bootstrap.demo_for(arguments) == ["demo", "public-access", "--model", "m", "--json"]


def test_a_missing_sound_library_is_not_called_a_missing_microphone(tmp_path, monkeypatch):
    (tmp_path / "sounddevice.py").write_text("raise OSError('PortAudio library not found')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(bootstrap, "PYTHON", sys.executable)
    assert bootstrap.microphone_trouble().startswith("PortAudio is missing")


ONNX = {"onnx", "onnxruntime"}


@pytest.mark.parametrize(
    ("system", "machine", "release", "python", "left_out"),
    [
        ("linux", "x86_64", "6.1.0-21-amd64", "3.14", set()),
        ("linux", "aarch64", "6.6.20+rpt-rpi-v8", "3.11", set()),
        ("linux", "x86_64", "6.1.0-21-amd64", "3.15", ONNX | {"pystemmer"}),
        ("win32", "AMD64", "11", "3.14", set()),
        ("win32", "AMD64", "2022Server", "3.15", ONNX | {"pystemmer"}),
        ("darwin", "arm64", "20.6.0", "3.11", ONNX),
        ("darwin", "x86_64", "21.6.0", "3.13", ONNX),
        ("darwin", "arm64", "21.6.0", "3.14", ONNX | {"av"}),
        ("darwin", "x86_64", "22.6.0", "3.13", set()),
        ("darwin", "arm64", "22.6.0", "3.14", ONNX),
        ("darwin", "arm64", "22.6.0", "3.15", ONNX | {"av", "pystemmer"}),
        ("darwin", "arm64", "23.2.0", "3.14", set()),
        ("darwin", "x86_64", "24.1.0", "3.14", ONNX),
    ],
)
def test_a_library_is_left_out_where_it_has_no_wheel(system, machine, release, python, left_out):
    project = tomllib.loads((bootstrap.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    listed = [Requirement(line) for line in project["dependencies"]]
    here = {"sys_platform": system, "platform_machine": machine, "platform_release": release, "python_version": python}
    taken = {one.name for one in listed if not one.marker or one.marker.evaluate(here)}
    assert {one.name for one in listed} - taken - {"pulsectl"} == left_out


@pytest.mark.parametrize(
    ("facts", "remedy"),
    [
        (("linux-armv7l arm-linux-gnueabihf", False, "Linux", "6.6.20"), "use a 64-bit system and Python 3.13."),
        (("win-arm64 None", True, "Windows", "11"), "install the x64 Python 3.13 from python.org, and use it."),
        (("linux-x86_64 x86_64-pc-linux-musl", True, "Linux", "6.6.0"), "use one with glibc, such as Debian."),
        (("macosx-10.9-universal2 x86_64-apple-darwin", True, "Darwin", "19.6.0"), "update macOS."),
        (("macosx-11.0-arm64 aarch64-apple-darwin", True, "Darwin", "21.6.0"), ""),
        (("linux-aarch64 aarch64-unknown-linux-gnu", True, "Linux", "6.6.20"), ""),
    ],
)
def test_where_nothing_can_work_it_says_what_to_do(facts, remedy):
    assert bootstrap.obstacle(*facts).partition("; ")[2] == remedy


@pytest.mark.parametrize(
    ("version", "system", "working", "chosen"),
    [
        ((3, 15), "Linux", ["python3.14", "python3.11"], "python3.14"),
        ((3, 15), "Windows", ["py -3.12"], "py -3.12"),
        ((3, 14), "Darwin", ["python3.14", "python3.11"], "python3.11"),
        ((3, 14), "Linux", ["python3.13"], sys.executable),
        ((3, 15), "Linux", [], sys.executable),
    ],
)
def test_a_python_that_has_every_wheel_is_preferred(monkeypatch, version, system, working, chosen):
    monkeypatch.setattr(bootstrap.shutil, "which", lambda name: name)
    monkeypatch.setattr(bootstrap, "succeeds", lambda *command, quiet: " ".join(command[:-2]) in working)
    assert " ".join(bootstrap.best_python(version, system)) == chosen

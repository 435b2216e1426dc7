import sys

import pytest

from scripts import bootstrap

NO_MATCH = "ERROR: No matching distribution found for vosk==0.3.45"


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (f"Retrying after connection broken by 'NewConnectionError(...)'\n{NO_MATCH}", "check the connection"),
        (f"Could not fetch URL: [SSL: CERTIFICATE_VERIFY_FAILED]\n{NO_MATCH}", "certificate"),
        (NO_MATCH, "is not made for Python 3."),
        ("ERROR: Failed building wheel for pystemmer", "is not made for Python 3."),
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

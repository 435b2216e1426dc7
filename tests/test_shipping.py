"""The wheel, and pip from a git URL, each run from outside the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest
import requests

from assistant.games import GAMES
from tests.support.program import ROOT


def pip(*words):
    subprocess.run([sys.executable, "-m", "pip", *map(str, words), "--quiet", "--no-deps"], check=True)


def from_wheel(tmp_path):
    pip("wheel", ROOT, "--wheel-dir", tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    tops = {name.split("/")[0].split("-")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert tops == {"assistant", "state_machine", "table_narrator"}
    data = {path.relative_to(ROOT).as_posix() for path in ROOT.glob("assistant/games/*/*.*")}
    assert {name for name in data if "__pycache__" not in name} <= set(zipfile.ZipFile(wheel).namelist())
    return wheel


def from_git(tmp_path):
    ignored = shutil.ignore_patterns(".*", "__pycache__", "tests", "vosk-*", "whisper-*", "parakeet-*")
    clone = shutil.copytree(ROOT, tmp_path / "clone", ignore=ignored)
    for words in (
        ["init", "-q"],
        ["add", "."],
        ["-c", "user.name=Test", "-c", "user.email=test@example.org", "commit", "-qm", "All"],
    ):
        subprocess.run(["git", *words], cwd=clone, check=True)
    return f"git+{clone.as_uri()}"


@pytest.mark.parametrize(
    ("source", "games"), [(from_wheel, ["custom"]), pytest.param(from_git, GAMES, marks=pytest.mark.thorough)]
)
def test_an_installed_copy_runs_its_demos_and_the_display(tmp_path, with_models, source, games):
    site = tmp_path / "site"
    pip("install", source(tmp_path), "--target", site)
    how = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}, "text": True}
    where = subprocess.check_output([sys.executable, "-c", "import assistant; print(assistant.__file__)"], **how)
    assert where.startswith(str(site))
    program = site / "bin" / "table-narrator"
    for game in games:
        assert subprocess.check_output([program, "demo", game], **how).count("Heard: ") >= 7
    command = [program, "play", "committee", "--text", "-", "--silent", "--display", "0"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **how) as playing:
        address = playing.stdout.readline().split()[-1]
        assert all(requests.get(address + path, timeout=30).ok for path in ("", "static/page.js", "theme.css"))
        playing.communicate()

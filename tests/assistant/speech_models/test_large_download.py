"""Parakeet's download, with stand-ins for its files and its converter."""

import shutil
from types import SimpleNamespace

import psutil
import pytest

from assistant.cli.main import main
from assistant.errors import Problem
from assistant.speaking.voice import Voice
from assistant.speech_models import catalogue, download, large_download, parakeet_conversion, store
from assistant.speech_models.background_download import BackgroundDownload
from assistant.speech_models.catalogue import PARAKEET
from tests.support.model_server import FILES, model_server
from tests.support.program import wait_for

CUT = 1 << 19


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(download, "_PAUSES_SECONDS", (0, 0))
    monkeypatch.setattr(
        parakeet_conversion,
        "convert_parakeet",
        lambda source, ready: shutil.copy(source / "model.safetensors", ready / "built"),
    )
    with model_server() as server:
        monkeypatch.setitem(catalogue.catalogue(), PARAKEET, server.model)
        yield server


def get(told=None):
    return store.download_usable(PARAKEET, [].append if told is None else told.append)


def first_bytes(server):
    return [first for name, first in server.asked if name == "model.safetensors"]


def assert_only_the_built_model_is_kept(home):
    kept = [path for path in (home / "models").rglob("*") if path.is_file()]
    assert kept == [home / "models" / PARAKEET / "built"]
    assert kept[0].read_bytes() == FILES["model.safetensors"]


def test_it_goes_on_after_each_cut_and_tells_its_progress(server, home):
    server.faults, told = ["cut", "down", "cut", "cut"], []
    get(told)
    assert first_bytes(server) == [0, CUT, CUT, 2 * CUT, 3 * CUT]
    assert told[:3] == ["Downloading Parakeet, 2 megabytes.", "13 percent.", "26 percent."]
    assert told[-2:] == ["Building Parakeet.", "Parakeet is ready."]
    assert_only_the_built_model_is_kept(home)


@pytest.mark.parametrize("then", ["", "no ranges"])
def test_a_later_try_goes_on_from_where_one_stopped(server, home, then):
    server.faults, told = ["cut", "down", "down", then], []
    with pytest.raises(large_download.Interrupted, match="503"):
        get()
    assert not catalogue.installed(PARAKEET)
    get(told)
    assert told[0].endswith("from 26 percent.")
    assert server.asked[2:] == [("model.safetensors", CUT)] * 3
    assert_only_the_built_model_is_kept(home)


@pytest.mark.parametrize(("fault", "cause"), [("altered", "checksum"), ("endless", "far larger")])
def test_a_wrong_file_is_thrown_away(server, home, fault, cause):
    server.faults = [fault]
    with pytest.raises(Problem, match=cause):
        get()
    assert (first_bytes(server), catalogue.installed(PARAKEET)) == ([0], None)
    get()
    assert first_bytes(server) == [0, 0]


@pytest.mark.parametrize("is_sound", [True, False])
def test_a_build_that_was_cut_short_checks_the_files_again(server, home, is_sound):
    partial = large_download.partial_folder(PARAKEET)
    (partial / "ready").mkdir(parents=True)
    (partial / "ready/half").touch()
    for name, data in FILES.items():
        (partial / name).write_bytes(data if is_sound else data[::-1])
    if is_sound:
        get()
        assert server.asked == []
        assert_only_the_built_model_is_kept(home)
    else:
        with pytest.raises(Problem, match="checksum"):
            get()


def test_with_too_little_room_no_connection_is_opened(server, monkeypatch):
    server.model.built_megabytes = 680
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=800_000_000))
    with pytest.raises(Problem, match="needs 882 megabytes of disk space, and only 800"):
        get()
    assert server.asked == []


@pytest.mark.parametrize("names", [[], ["parakeet"]])
def test_models_download_fetches_it(server, home, monkeypatch, capsys, names):
    monkeypatch.setattr("assistant.cli.startup.SpeakerVoice", lambda preferences: Voice())
    (home / "models" / catalogue.VOSK).mkdir(parents=True)
    assert main(["models", "download", *names]) == 0
    assert "Parakeet is ready" in capsys.readouterr().out
    assert_only_the_built_model_is_kept(home)


def test_models_add_builds_it_and_leaves_the_folder_alone(server, home, tmp_path, capsys):
    (tmp_path / "published").mkdir()
    for name, data in FILES.items():
        (tmp_path / "published" / name).write_bytes(data)
    assert main(["models", "add", str(tmp_path / "published")]) == 0
    assert capsys.readouterr().out == f"Added {PARAKEET}.\n"
    assert {path.name: path.read_bytes() for path in (tmp_path / "published").iterdir()} == FILES
    assert server.asked == []
    assert_only_the_built_model_is_kept(home)


@pytest.mark.linux
def test_in_the_background_it_gives_way_ends_with_the_game_and_goes_on_later(server, home):
    server.faults, server.model.kind = ["stall"], "piper"  # Whose files are kept as they are.
    background = BackgroundDownload(PARAKEET, server.model)
    background.start()
    process, _ = background._running
    wait_for(lambda: background.progress.percent == 26)
    assert psutil.Process(process.pid).nice() == 19
    process.stdin.close()  # As when the game is killed.
    wait_for(lambda: background.progress.stage == "interrupted")
    background.start()
    wait_for(lambda: background.progress.stage != "running")
    assert background.progress.stage == "done"
    assert first_bytes(server) == [0, CUT]
    assert (catalogue.installed(PARAKEET) / "model.safetensors").read_bytes() == FILES["model.safetensors"]

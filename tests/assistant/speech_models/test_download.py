"""The downloader, against a server on loopback, with stand-ins for the models' files and converters."""

import shutil
from types import SimpleNamespace

import psutil
import pytest

from assistant.cli.main import main
from assistant.errors import Problem
from assistant.speaking.voice import Voice
from assistant.speech_models import catalogue, download, store
from assistant.speech_models.background_download import BackgroundDownload
from assistant.speech_models.catalogue import PARAKEET
from assistant.speech_models.failures import Interrupted
from tests.support.model_server import CUT, FILES, WEIGHTS, first_bytes
from tests.support.program import wait_for

NAME = PARAKEET
KEPT = {
    "vosk": {"am/final.mdl": WEIGHTS, "conf/mfcc.conf": b"settings"},
    "parakeet": {"built": WEIGHTS},
    "whisper": {"built": WEIGHTS},
    "piper": {"tokenizer.json": b"{}", "model.safetensors": WEIGHTS},
}
every_kind = pytest.mark.parametrize("server", KEPT, indirect=True)


@pytest.fixture
def server(request, serve):
    return serve(getattr(request, "param", "parakeet"), NAME)


def get(told=None):
    return store.download_usable(NAME, [].append if told is None else told.append)


def assert_only_the_built_model_is_kept(server, home):
    folder = home / "models" / NAME
    assert list(folder.parent.iterdir()) == [folder]
    kept = {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    assert kept == KEPT[server.model.kind]


@every_kind
def test_it_goes_on_after_each_cut(server, home):
    server.faults = ["cut", "down", "cut", "cut"]
    get()
    assert first_bytes(server) == [0, CUT, CUT, 2 * CUT, 3 * CUT]
    assert_only_the_built_model_is_kept(server, home)


@pytest.mark.parametrize(
    ("server", "ending"),
    [("vosk", ["Vosk is ready."]), ("whisper", ["Building Whisper.", "Whisper is ready."])],
    indirect=["server"],
)
def test_its_progress_is_told(server, ending):
    get(told := [])
    assert told[0] == f"Downloading {server.model.title}, 2 megabytes."
    assert told[1:] == ["25 percent.", "50 percent.", "75 percent.", *ending]


def test_a_large_one_is_told_in_tenths(server, monkeypatch):
    monkeypatch.setattr(store, "_LARGE_MEGABYTES", 2)
    get(told := [])
    assert told[1:5] == ["10 percent.", "20 percent.", "30 percent.", "50 percent."]


@every_kind
@pytest.mark.parametrize("then", ["", "no ranges"])
def test_a_later_try_goes_on_from_where_one_stopped(server, home, capsys, then):
    server.faults, told = ["cut", "down", "down", then], []
    with pytest.raises(Interrupted, match="503"):
        get()
    assert main(["models"]) == 0
    assert f"{NAME}: not installed, with 26% of it in" in capsys.readouterr().out
    get(told)
    assert told[0].endswith("from 26 percent.")
    assert first_bytes(server) == [0, CUT, CUT, CUT]
    assert [name for name, _ in server.asked].count("tokenizer.json") <= 1
    assert_only_the_built_model_is_kept(server, home)


@every_kind
def test_it_goes_on_after_ctrl_c(server, home):
    def announce(text):
        if text == "25 percent.":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        store.download_usable(NAME, announce)
    get()
    assert first_bytes(server) == [0, CUT]
    assert_only_the_built_model_is_kept(server, home)


@every_kind
@pytest.mark.parametrize(("fault", "cause"), [("altered", "checksum"), ("endless", "far larger")])
def test_a_wrong_file_is_thrown_away(server, home, fault, cause):
    server.faults = [fault]
    with pytest.raises(Problem, match=f"thrown.*{cause}"):
        get()
    assert (first_bytes(server), catalogue.installed(NAME)) == ([0], None)
    get()
    assert first_bytes(server) == [0, 0]


@every_kind
@pytest.mark.parametrize(("is_sound", "asked"), [(True, []), (False, [2_000_000, 0])])
def test_a_build_that_was_cut_short_checks_the_files_again(server, home, is_sound, asked):
    partial = download.partial_folder(NAME)
    (partial / "work/ready").mkdir(parents=True)
    (partial / "work/ready/half").touch()
    for name, data in server.files.items():
        (partial / name).write_bytes(data if is_sound else data[:2_000_000][::-1])
    get()
    assert first_bytes(server) == asked
    assert_only_the_built_model_is_kept(server, home)


def test_a_resumed_file_that_is_wrong_is_fetched_afresh_only_once(server):
    server.faults = ["cut", "down", "down", "altered", "altered"]
    with pytest.raises(Interrupted):
        get()
    with pytest.raises(Problem, match="checksum"):
        get()
    assert first_bytes(server) == [0, CUT, CUT, CUT, 0]


@every_kind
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
    (home / "models" / catalogue.VOSK).rmdir()
    assert_only_the_built_model_is_kept(server, home)


def test_models_add_builds_it_and_leaves_the_folder_alone(server, home, tmp_path, capsys):
    download.partial_folder(NAME).mkdir(parents=True)
    (tmp_path / "published").mkdir()
    for name, data in FILES.items():
        (tmp_path / "published" / name).write_bytes(data)
    assert main(["models", "add", str(tmp_path / "published")]) == 0
    assert capsys.readouterr().out == f"Added {PARAKEET}.\n"
    assert {path.name: path.read_bytes() for path in (tmp_path / "published").iterdir()} == FILES
    assert server.asked == []
    assert_only_the_built_model_is_kept(server, home)


# These two need no converter, whose stand-in would not reach another process.
@pytest.mark.parametrize("server", ["vosk", "piper"], indirect=True)
@pytest.mark.linux
def test_in_the_background_it_gives_way_ends_with_the_game_and_goes_on_later(server, home):
    server.faults = ["stall"]
    background = BackgroundDownload(NAME, server.model)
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
    assert_only_the_built_model_is_kept(server, home)

"""The downloader, against a server on loopback."""

import hashlib
import io
import shutil
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from assistant.errors import Problem
from assistant.speech_models import catalogue, finding, store
from tests.support.program import assert_one_sentence, run

FILES = {"am/final.mdl": b"weights" * 150_000, "conf/mfcc.conf": b"settings"}


def archive(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as zipped:
        for name, content in files.items():
            zipped.writestr(zipfile.ZipInfo(f"model/{name}"), content)
    return data.getvalue()


def digest(data):
    return hashlib.sha256(data).hexdigest()


GOOD = archive(FILES)
SERVED = {
    "good": GOOD,
    "cut": GOOD,
    "repacked": archive(FILES | {"README": b"more"}),
    "altered": archive(FILES | {"conf/mfcc.conf": b"other"}),
    "corrupt": GOOD[:500] + b"x" + GOOD[501:],
    "escaping": archive(FILES | {"../../../../escaped": b"!"}),
}


@pytest.fixture
def model_at():
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(kind := self.path.split("/")[1])
            data = SERVED.get(kind, b"")
            self.send_response(200 if data else 404)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data[:9000] if kind == "cut" else data)

        def log_message(self, *arguments):
            pass

    def model(*kinds):
        sources = [f"http://127.0.0.1:{server.server_port}/{kind}/" for kind in kinds]
        contents = {name: digest(data) for name, data in FILES.items()}
        return catalogue.Model("vosk", "Vosk", "free", 1, sources, {"model.zip": digest(GOOD)}, contents)

    model.asked = asked
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield model
        server.shutdown()


@pytest.mark.parametrize("sources", [["good"], ["repacked"], ["missing", "cut", "good"]])
def test_a_sound_download_is_kept_with_its_progress_told(model_at, sources):
    told = []
    folder = store.download("tried", model_at(*sources), told.append)
    assert (folder / "am/final.mdl").read_bytes() == FILES["am/final.mdl"]
    assert told == [
        "Downloading Vosk, 1 megabytes.",
        "25 percent.",
        "50 percent.",
        "75 percent.",
        "Vosk is ready.",
    ]


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ("cut", "cut off"),
        ("altered", "checksum"),
        ("corrupt", "damaged"),
        ("escaping", "damaged"),
        ("missing", "404"),
    ],
)
def test_a_broken_download_leaves_nothing_behind(model_at, home, tmp_path, kind, cause):
    with pytest.raises(Problem, match=cause):
        store.download("tried", model_at(kind), lambda text: None)
    assert list((home / "models").iterdir()) == []
    assert not list(tmp_path.parent.glob("**/escaped"))


def test_with_one_engine_the_other_is_tried_once(model_at, home, monkeypatch):
    monkeypatch.setitem(catalogue.catalogue(), catalogue.VOSK, model_at("missing"))
    (home / "models/whisper-base").mkdir(parents=True)
    for _ in range(2):
        found = finding.find_models(None, "auto", "base", lambda text: None)
        assert found == finding.ModelFolders(whisper=home / "models/whisper-base")
    assert model_at.asked == ["missing"]


def test_a_model_that_cannot_be_had_gives_way_to_its_stand_in_once(model_at, home, monkeypatch):
    wanted, told = model_at("missing"), []
    wanted.stand_in = "whisper-base"
    monkeypatch.setitem(catalogue.catalogue(), "whisper-base.en", wanted)
    monkeypatch.setitem(catalogue.catalogue(), "whisper-base", model_at("good"))
    for _ in range(2):
        found = finding.find_models(None, "whisper", "base.en", told.append)
        assert found == finding.ModelFolders(whisper=home / "models/whisper-base")
    assert model_at.asked == ["missing", "good"]
    assert sum("so I will use" in line for line in told) == 1


def test_with_no_model_the_remedy_is_given(model_at, monkeypatch):
    for name in (catalogue.VOSK, "whisper-base"):
        monkeypatch.setitem(catalogue.catalogue(), name, model_at("missing"))
    with pytest.raises(Problem, match=r"no speech model.*models add"):
        finding.find_models(None, "auto", "base", lambda text: None)


@pytest.mark.parametrize("zipped", [False, True])
def test_a_model_can_be_added_from_a_folder_or_zip(model_folders, tmp_path, zipped):
    source = model_folders.vosk
    if zipped:
        source = tmp_path / "model.zip"
        source.write_bytes(
            archive(
                {
                    p.relative_to(model_folders.vosk): p.read_bytes()
                    for p in model_folders.vosk.rglob("*")
                    if p.is_file()
                }
            )
        )
    assert run("models", "add", source).stdout == f"Added {catalogue.VOSK}.\n"
    assert f"{catalogue.VOSK}: installed" in run("models").stdout


def test_a_damaged_or_escaping_model_is_not_added(model_folders, tmp_path):
    damaged = shutil.copytree(model_folders.vosk, tmp_path / "damaged")
    (damaged / "am/final.mdl").write_bytes(b"nonsense")
    assert_one_sentence(run("models", "add", damaged), "damaged")
    (tmp_path / "bad.zip").write_bytes(SERVED["escaping"])
    assert_one_sentence(run("models", "add", tmp_path / "bad.zip"), "outside its folder")
    assert catalogue.find_vosk(None) is None

"""Archives, mirrors, stand-ins and what a first run settles for, against servers on loopback."""

import shutil

import pytest

from assistant.errors import Problem
from assistant.speech_models import catalogue, finding, store
from assistant.speech_models.catalogue import VOSK
from tests.support.model_server import CUT, VOSK_CONTENTS, WEIGHTS, archive, first_bytes
from tests.support.program import assert_one_sentence, run

GOOD = archive(VOSK_CONTENTS)
ARCHIVES = {
    "good": GOOD,
    "repacked": archive({"README": b"more"} | VOSK_CONTENTS),
    "altered": archive(VOSK_CONTENTS | {"conf/mfcc.conf": b"other"}),
    "corrupt": GOOD[:500] + b"x" + GOOD[501:],
    "escaping": archive(VOSK_CONTENTS | {"../../../../escaped": b"!"}),
}
STOPS = ["cut", "down", "down"]


def find(wanted="auto", whisper="base", told=None):
    return finding.find_models(None, wanted, whisper, [].append if told is None else told.append)


@pytest.mark.parametrize(
    ("faults", "mirrored", "asked"),
    [
        (["missing"], "repacked", [0]),
        (["altered"], "good", [0]),
        ([{"Retry-After": "3600"}], "good", [0]),
        (STOPS, "good", [CUT]),
        (STOPS, "repacked", [CUT, 0]),
    ],
)
def test_a_mirror_takes_over(serve, faults, mirrored, asked):
    maker, mirror = serve("vosk", VOSK), serve("vosk")
    maker.faults, mirror.files["model.zip"] = list(faults), ARCHIVES[mirrored]
    maker.model.sources += mirror.model.sources
    assert (store.download_usable(VOSK, [].append) / "am/final.mdl").read_bytes() == WEIGHTS
    assert first_bytes(mirror) == asked


@pytest.mark.parametrize("kind", ["altered", "corrupt", "escaping"])
def test_a_broken_archive_leaves_nothing_behind(serve, home, tmp_path, kind):
    serve("vosk", VOSK).files["model.zip"] = ARCHIVES[kind]
    with pytest.raises(Problem, match="checksum"):
        store.download_usable(VOSK, [].append)
    assert list((home / "models").iterdir()) == []
    assert not list(tmp_path.glob("**/escaped"))


def test_a_first_run_that_can_get_only_whisper_listens_with_it_and_asks_no_more(serve, home):
    vosk, whisper = serve("vosk", VOSK), serve("whisper", "whisper-base")
    vosk.faults = ["missing"]
    assert [find(), find()] == [finding.ModelFolders(whisper=home / "models/whisper-base")] * 2
    assert (first_bytes(vosk), first_bytes(whisper)) == ([0], [0])


def test_the_next_start_goes_on_with_a_model_that_was_cut_off(serve, home):
    vosk, whisper, told = serve("vosk", VOSK), home / "models/whisper-base", []
    vosk.faults = list(STOPS)
    whisper.mkdir(parents=True)
    assert find(told=told) == finding.ModelFolders(whisper=whisper)
    assert told[-1] == "I could not get all of Vosk, and will go on with it next time."
    assert find() == finding.ModelFolders(vosk=home / "models" / VOSK, whisper=whisper)
    assert first_bytes(vosk) == [0, CUT, CUT, CUT]


def test_a_model_that_cannot_be_had_gives_way_to_its_stand_in_once(serve, home):
    wanted, other, told = serve("whisper", "whisper-base.en"), serve("whisper", "whisper-base"), []
    wanted.faults, wanted.model.stand_in = ["missing"], "whisper-base"
    for _ in range(2):
        assert find("whisper", "base.en", told) == finding.ModelFolders(whisper=home / "models/whisper-base")
    assert (first_bytes(wanted), first_bytes(other)) == ([0], [0])
    assert sum("so I will use" in line for line in told) == 1


def test_a_model_that_was_cut_off_does_not_give_way_to_its_stand_in(serve, home):
    wanted, other = serve("whisper", "whisper-base.en"), serve("whisper", "whisper-base")
    wanted.faults, wanted.model.stand_in = list(STOPS), "whisper-base"
    with pytest.raises(Problem, match="the next try goes on"):
        find("whisper", "base.en")
    assert find("whisper", "base.en") == finding.ModelFolders(whisper=home / "models/whisper-base.en")
    assert other.asked == []


def test_with_no_model_the_remedy_is_given(serve):
    serve("vosk", VOSK).faults, serve("whisper", "whisper-base").faults = ["missing"], ["missing"]
    with pytest.raises(Problem, match=r"no speech model.*404.*models add"):
        find()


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
    (tmp_path / "bad.zip").write_bytes(ARCHIVES["escaping"])
    assert_one_sentence(run("models", "add", tmp_path / "bad.zip"), "outside its folder")
    assert catalogue.find_vosk(None) is None

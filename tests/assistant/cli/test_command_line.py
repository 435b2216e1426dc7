import pytest

from tests.support.program import Running, assert_one_sentence, play, run
from tests.support.table import CHALLENGE, IN_HAZARD, SAMPLES, of_type

TABLE = ("--table", SAMPLES / "committee.toml")


def test_json_lines_have_their_fields():
    records = play(*TABLE, "--rolls", "8,7", lines=[CHALLENGE, "Difficulty nine", "@wait 2.5", "Difficulty two"])
    fields = {"refused": {"reason"}, "said": {"text"}, "tone": {"name"}}
    fields["heard"] = {"intent", "slots", "text", "speaker"}
    fields["state"] = {"game", "step", "location", "turn", "over", "players", "hazard", "notes", "secrets", "paused"}
    assert {record["type"] for record in records} == fields.keys()
    assert all(record.keys() == fields[record["type"]] | {"type", "t"} for record in records)
    assert (records[-1]["t"], records[-1]["hazard"]) == (
        2.5,
        {"target": 15, "total": 0, "unused": [], "seconds_left": None},
    )


def test_the_terminal_shows_plain_lines():
    result = run("play", *TABLE, "--text", "-", "--silent", lines=["# a comment", "Narrator, set Ben's Acclaim to 4"])
    assert result.stdout.splitlines()[1:] == [
        "Heard: Narrator, set Ben's Acclaim to 4",
        "Said: Ben's Acclaim is four.",
    ]


def test_with_no_command_it_asks_which_game_and_later_offers_to_resume():
    first = run("--text", "-", "--silent", lines=["Public Access", "Alice and Ben"])
    assert "Which game: Committee or Public Access?" in first.stdout
    records = play(lines=["Yes"])
    assert "resume your last game, of Public Access" in records[0]["text"]
    assert list(records[-1]["players"]) == ["Alice", "Ben"]
    assert play(lines=["No", "The Committee"])[-1]["game"] == "committee"


def test_saves_lists_games_and_play_resumes_one_by_name():
    play(*TABLE, lines=IN_HAZARD)
    name, _, rest = run("saves").stdout.partition(": ")
    assert "Alice, Ben, Clara, David. Evening 1. Location 1 of 3, Lisbon. Alice's scene" in rest
    assert play("--save", name)[-1]["hazard"]["target"] == 15
    assert 'name = "Alice"' in run("table", name).stdout


def test_the_tutorial_option_begins_with_the_practice():
    (opening,) = of_type(play("committee", "--tutorial"), "said", "text")
    assert opening.startswith("This is a practice")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["play", "chess"], "chess"),
        (["play", "committee", "--seed", "many"], "--seed"),
        (["play", "committee", "--rolls", "8,x", "--text", "-"], "--rolls needs faces"),
        (["play", "--table", "missing.toml"], "missing.toml"),
        (["play", "public-access", *TABLE], "the game is committee"),
        (["play", "committee", "--text", "missing.txt"], "missing.txt"),
        (["play", "committee", "--audio", "README.md"], "not a recording"),
        (["play", "committee", "--audio", "missing.wav"], "missing.wav"),
        (["play", "committee", "--save", "README.md"], "untouched"),
        (["play", "committee", "--save", "docs"], "is a folder"),
        (["demo", "--model", "docs"], "not a Vosk model"),
        (["chronicle", "missing.save"], "no save"),
    ],
    ids=str,
)
def test_a_bad_option_or_file_gets_one_sentence(arguments, words, home):
    assert_one_sentence(run(*arguments, *["--silent"] * (arguments[0] == "play")), words)
    assert not list(home.glob("saves/*.save"))


def test_a_bad_directive_names_its_line_and_loses_nothing(tmp_path):
    save = ("--save", tmp_path / "game.save")
    assert_one_sentence(
        run("play", *TABLE, *save, "--text", "-", "--silent", lines=[*IN_HAZARD, "@wait soon"]), "line 7"
    )
    assert play(*save)[-1]["step"] == "narrating"


@pytest.fixture
def no_devices(tmp_path):
    (tmp_path / "alsa.conf").write_text("pcm.default { type hw; card 30 }")
    return {"ALSA_CONFIG_PATH": str(tmp_path / "alsa.conf")}


def test_no_microphone_gets_one_sentence(no_devices):
    assert_one_sentence(run("play", "committee", env=no_devices), "microphone", "--text -")


@pytest.mark.linux
def test_no_portaudio_gets_one_sentence_and_typed_play_needs_none(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import ctypes.util\nctypes.util.find_library = lambda name: None")
    env = {"PYTHONPATH": str(tmp_path)}
    assert_one_sentence(run("play", "committee", env=env), "libportaudio2")
    assert "Fifteen to beat" in run("play", *TABLE, "--text", "-", lines=IN_HAZARD, env=env).stdout


def test_check_says_all_that_is_wrong(no_devices, with_models):
    result = run("check", env=no_devices)
    assert_one_sentence(result, "microphone")
    assert all(words in result.stdout for words in ("The voice works", "can't find a speaker", "Vosk and Parakeet"))


def test_each_line_is_flushed_at_once():
    with Running(*TABLE, "--text", "-", "--silent") as program:
        program.type(CHALLENGE)
        assert program.expect("what difficulty")["t"] == 0


def test_no_control_character_reaches_the_terminal(tmp_path):
    code = "\x1b[31m\x07\x9b\u202e"
    save, table = tmp_path / "a\x9b\u202e.save", tmp_path / "table.toml"
    table.write_text('players = [{ name = "Al\\u001b[31mice\\u0007", daring = 99 }, "Ben"]')
    lines = [f"Narrator, new player, Er{code}in", f"Narrator, make a note, red {code}", "Narrator, undo", f"@{code}"]
    results = [
        run("play", "committee", "--table", table, "--text", "-", "--silent"),
        run("play", "--table", SAMPLES / "public-access.toml", "--save", save, "--text", "-", "--silent", lines=lines),
        *(run(*words) for words in (["saves"], ["table", save], ["chronicle", save], ["chronicle", save, "-o", "-"])),
        run(f"--{code}"),
    ]
    assert [result.returncode for result in results] == [2, 2, 0, 0, 0, 0, 2]
    printed = "".join(result.stdout + result.stderr for result in results)
    assert "Heard: Narrator, new player, Er" in printed
    assert printed.replace("\n", "").isprintable()

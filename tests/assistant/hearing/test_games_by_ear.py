"""Whole stretches of play from a recording alone. The voices are synthetic."""

import json
import shutil
import subprocess

import numpy as np
import pytest
import soundfile

from assistant.audio.samples import RATE
from assistant.files import folders, preferences
from assistant.saves import save_folder
from tests.support import models
from tests.support.program import play, records_of, run
from tests.support.speech import VOICES, record, sound_of
from tests.support.table import CHALLENGE, IN_HAZARD, SAMPLES, TOAST, holds, of_type

pytestmark = pytest.mark.usefixtures("with_models")


def by_ear(tmp_path, lines, *options, gap=2.0, voices=VOICES, **how):
    recording = record(tmp_path / "game.wav", *lines, gap=gap, voices=voices)
    return records_of(run("play", "--audio", recording, "--json", "--silent", *options, **how))


@pytest.fixture
def in_hazard(tmp_path):
    play("--table", SAMPLES / "committee.toml", "--save", tmp_path / "game.save", lines=IN_HAZARD)
    return "--save", tmp_path / "game.save"


def test_a_tale_from_an_empty_table_to_the_last_epilogue(tmp_path):
    win = ["I use Charisma.", "I put forward a six.", "And so I prevailed.", "That ends my scene."]
    lines = [
        *("The Committee.", "Alice.", "Benjamin.", "That's everyone.", "No.", TOAST),
        *(f"We reached the coast. {CHALLENGE}.", "Difficulty two.", *win),
        *(f"{CHALLENGE}.", "Difficulty three.", *win),
        *["Narrator, skip my scene."] * 6,
        *("Alice has the fullest glass.", "I use Genius.", "I use Daring."),
        *["I put forward a six."] * 5,
        *(TOAST, "That ends my epilogue.", "That ends my epilogue."),
    ]
    rolls = "1,1,6,6,1,1,1,6,6,1,1," + ",".join("6" * 10)
    records = by_ear(tmp_path, lines, "--rolls", rolls)
    expected = {
        "step": "finished",
        "over": True,
        "players": {"Alice": {"acclaim": 8}, "Benjamin": {"acclaim": 9}},
    }
    assert holds(records[-1], expected), " | ".join(record.get("text", "") for record in records)
    assert save_folder.open_game(save_folder.last_played()).save.clip_texts == {"Alice", "Benjamin"}


def test_a_custom_game_with_a_wording_a_note_the_x_card_and_its_story_kept(tmp_path):
    lines = [
        *("Narrator, keep the story.", "The lighthouse had been dark for a week.", "Alice rolls Read the Water."),
        *("Ben rolls Hold Fast.", "Charm.", "Narrator, Alice marks two Harm.", "Patch me up."),
        *(
            "Narrator, tick the Rising Tide clock.",
            "She had to rewind the film.",
            "Narrator, two XP for Ben.",
            "Rewind.",
        ),
        *(
            "Narrator, note that the ferryman owes us.",
            "Narrator, what do we know about the lighthouse?",
            "Narrator, X card.",
        ),
    ]
    save = tmp_path / "game.save"
    records = by_ear(tmp_path, lines, "--table", SAMPLES / "custom.toml", "--save", save, "--rolls", "4,4,3,3")
    expected = {
        "last_roll": {"move": "Hold Fast", "total": 8},
        "players": {"Alice": {"tracks": {"Harm": 1}}, "Ben": {"xp": 0}},
        "clocks": {"Rising Tide": 1},
        "notes": 1,
        "paused": True,
    }
    told = " | ".join(record.get("text", "") for record in records)
    assert holds(records[-1], expected) and "dark for a week" in told, told
    saved = save_folder.open_game(save)
    assert saved.save.clip_texts == set(saved.state.notes)


def test_a_cycle_of_public_access(tmp_path):
    lines = [
        *("Alice rolls the Meddling Move with Reason.", "Narrator, the Clue is a broken window."),
        *(
            "Narrator, move to Dusk.",
            "Should we watch a tape?",
            "We watch a tape.",
            "Narrator, the tape has two prompts.",
        ),
        *(
            "Narrator, next.",
            "Narrator, next.",
            "Narrator, next.",
            "Scene for Alice and Clara.",
            "Scene for Ben.",
        ),
        *(
            "Clara rolls the Night Move with Composure.",
            "I go through with it.",
            "Narrator, next.",
            "Narrator, next.",
        ),
        *("Narrator, two XP for Clara.", "Narrator, next.", "Narrator, next.", "Narrator, read the Clues."),
    ]
    records = by_ear(tmp_path, lines, "--table", SAMPLES / "public-access.toml", "--rolls", "4,4,6,5")
    expected = {"phase": "day", "tape": None, "last_roll": {"total": 12}, "players": {"Clara": {"xp": 2}}}
    assert holds(records[-1], expected), of_type(records, "heard", "text")
    assert "The tape is over" in str(records)
    assert "broken window" in of_type(records, "said", "text")[-1].lower()


@pytest.mark.thorough
def test_a_keeper_prepares_a_mystery_and_runs_it_the_next_evening(tmp_path):
    table = tmp_path / "table.toml"
    table.write_text('game = "public-access"\nplayers = ["Alice", "Ben"]')
    preparing = ["the Keeper is alone", "prepare a mystery, the Red Door", "prepare a clue, a broken window"]
    preparing += ["note that the garden is haunted"]
    records = by_ear(tmp_path, [f"Narrator, {line}." for line in preparing], "--table", table, voices=VOICES[:1])
    assert holds(records[-1], {"secrets": 2, "notes": 0, "mysteries": []}) and "window" not in str(records).lower()
    assert len(save_folder.open_game(save_folder.last_played(), read_only=True).save.clip_texts) == 3
    playing = ["Narrator, present the next mystery.", "Alice rolls the Meddling Move with Reason."]
    playing += ["Narrator, give them the broken window."]
    records = by_ear(tmp_path, playing, "--save", save_folder.last_played(), "--rolls", "5,5", voices=VOICES[:1])
    assert holds(records[-1], {"secrets": 1, "mysteries": [{"clues": 1}]})
    assert "broken window" in of_type(records, "said", "text")[-1].lower() and "garden" not in str(records).lower()


def test_hard_names_can_roll_by_their_own_name_or_their_latchkeys(tmp_path):
    table = tmp_path / "table.toml"
    table.write_text(
        'players = [{name = "Siobhan", character = "Joanie"}, "Oluwaseun", {name = "Xiadani", character = "Marcus"}]'
    )
    # Spelt as they are said, since the synthetic voices don't know these names either.
    names = ["Shivawn", "Oloo wah shayoon", "Shee ah dahnee", "Joanie", "Marcus"]
    records = by_ear(
        tmp_path,
        [f"{name} rolls the Meddling Move with Reason." for name in names],
        "public-access",
        "--table",
        table,
    )
    rollers = [slots.get("player") for slots in of_type(records, "heard", "slots")]
    assert rollers == ["Siobhan", "Oluwaseun", "Xiadani", "Siobhan", "Xiadani"]


def test_a_phrase_is_acted_on_while_the_talk_goes_on(tmp_path, in_hazard):
    talk = "and then the rope began to fray and the wind rose and all the porters ran away down the valley shouting"
    records = by_ear(tmp_path, [f"I leapt across and I put forward a six, {talk}"], *in_hazard, gap=0)
    (heard,) = [record for record in records if record["type"] == "heard"]
    assert heard["slots"] == {"face": 6}
    assert heard["t"] < records[-1]["t"] - 2


def test_people_are_understood_in_their_own_words(tmp_path):
    lines = [
        *(f"{CHALLENGE}.", "Let's go with two.", "I think I'll go with Daring.", "I'll spend my six."),
        *("I put forward a four, no, sorry, a three.", "Could you give Ben a point, Narrator?"),
    ]
    records = by_ear(tmp_path, lines, "--table", SAMPLES / "committee.toml", "--rolls", "8,7,6,4,3,2,1")
    expected = {"hazard": {"target": 15, "total": 9}, "players": {"Ben": {"acclaim": 4}}}
    assert holds(records[-1], expected), of_type(records, "heard", "text")


def test_a_late_ending_amends_the_action(tmp_path, in_hazard):
    records = by_ear(tmp_path, ["I use my Gear.", "With its descriptor."], *in_hazard, "--rolls", "5,5,5", gap=1.5)
    assert records[-1]["hazard"]["unused"] == [6, 5, 5, 5, 4, 3, 2, 1]


def test_its_own_lines_from_a_screen_reader_are_ignored(tmp_path):
    table = ("--table", SAMPLES / "committee.toml")
    opening, reply = of_type(play(*table, lines=[TOAST]), "said", "text")
    records = by_ear(tmp_path, [opening, TOAST, reply], *table)
    assert of_type(records, "heard", "intent") == ["toast"]


@pytest.mark.parametrize("engine", ["auto", "whisper"])
def test_a_call_that_is_no_command_is_answered_and_a_narrator_in_the_story_is_not(tmp_path, home, in_hazard, engine):
    models.install(home, models.fetch_whisper())
    lines = ["The narrator of the old book was a liar.", "Narrator, bring me a sandwich."]
    records = by_ear(tmp_path, lines, *in_hazard, "--engine", engine)
    (reply,) = [record for record in records if "I can't do that" in record.get("text", "")]
    assert reply["t"] > 5
    assert of_type(records, "heard", "intent") == []


def test_a_name_can_be_given_after_the_wake_word_once_the_table_has_talked(tmp_path):
    records = by_ear(tmp_path, ["So who wants to go first?", "Narrator, Benjamin."], "committee")
    assert list(records[-1]["players"]) == ["Benjamin"]


@pytest.mark.thorough
def test_a_mishearing_is_kept_only_by_those_who_opted_in(tmp_path, in_hazard):
    lines = ["I put forward a six.", "Narrator, that was wrong."]
    assert by_ear(tmp_path, lines, *in_hazard)[-1]["hazard"]["total"] == 0
    assert not folders.mistakes().exists()
    preferences.change(preferences.load(), keep_mistakes=True)
    by_ear(tmp_path, lines, *in_hazard)
    (clip,) = folders.mistakes().glob("*.flac")
    assert json.loads(clip.with_suffix(".json").read_text())["state"]["step"] == "narrating"
    assert of_type(records_of(run("hear", clip, *in_hazard, "--json")), "heard", "slots")[0] == {"face": 6}


def test_hear_changes_nothing_and_a_faint_voice_is_heard(tmp_path, in_hazard):
    soundfile.write(tmp_path / "faint.wav", sound_of("I put forward a six.", "I put forward a five.") / 60, RATE)
    before = in_hazard[1].read_bytes()
    records = records_of(run("hear", tmp_path / "faint.wav", *in_hazard, "--json"))
    assert of_type(records, "heard", "slots") == [{"face": 6}, {"face": 5}]
    assert len(of_type(records, "refused", "reason")) == 1
    assert in_hazard[1].read_bytes() == before


@pytest.mark.parametrize("locale", ["de_DE.UTF-8", pytest.param("C", marks=pytest.mark.thorough)])
def test_any_locale_with_accents_and_spaces_in_paths(tmp_path, model_folders, locale):
    folder = tmp_path / "Zoë's jeux d'été"
    model = shutil.copytree(model_folders.vosk, folder / "modèle anglais")
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de_DE.UTF-8"], check=True)
    options = (
        "--table",
        SAMPLES / "committee.toml",
        "--save",
        folder / "première partie.save",
        "--model",
        model,
    )
    env = {"LC_ALL": locale, "LOCPATH": str(tmp_path), "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    records = by_ear(tmp_path, [f"{CHALLENGE}.", "Narrator, read Alice's sheet."], *options, env=env)
    assert "Thérèse" in of_type(records, "said", "text")[-1]
    assert (
        "Daring"
        in run("play", *options, "--text", "-", "--silent", lines=["Narrator, read Alice's sheet"], env=env).stdout
    )


def test_a_pool_of_dice_with_a_bonus_a_meter_and_a_table(tmp_path):
    lines = [
        *("Narrator, Alice takes plus one forward.", "Alice rolls Slip Past.", "Narrator, Ben loses two Health."),
        *("Narrator, roll on the Weather table.", "Ben rolls Sway.", "Narrator, that was Tinker."),
    ]
    records = by_ear(tmp_path, lines, "--table", SAMPLES / "pool.toml", "--rolls", "1,6,2,6,3,5,2")
    told = " | ".join(record.get("text", "") for record in records)
    expected = {
        "last_roll": {"dice": [5, 2], "total": 5, "band": "Mixed"},
        "players": {"Alice": {"forward": 0}, "Ben": {"meters": {"Health": 2}}},
    }
    assert holds(records[-1], expected) and "Critical" in told and "Sleet" in told, told


def test_real_dice_may_be_read_slowly(tmp_path):
    save = "--save", tmp_path / "game.save"
    lines = (*IN_HAZARD[:4], "Narrator, turn physical dice on", "I use Daring")
    play("--table", SAMPLES / "committee.toml", *save, lines=lines)
    records = by_ear(tmp_path, ["Six.", "Four.", "Three.", "Five.", "One."], *save, gap=0.9, voices=VOICES[:1])
    assert of_type(records, "heard", "slots") == [{"faces": [6, 4, 3, 5, 1]}]


@pytest.mark.parametrize(
    ("game", "last_words"),
    [pytest.param("committee", "Ben's scene", marks=pytest.mark.thorough), ("public-access", "The answer is right")],
)
def test_a_game_opens_no_connection(tmp_path, game, last_words):
    """In a network namespace with no way out, and with any attempt at a connection made fatal."""
    events = "('socket.connect', 'socket.getaddrinfo')"
    hook = f"import os, sys\nsys.addaudithook(lambda event, _: event in {events} and os._exit(9))"
    (tmp_path / "sitecustomize.py").write_text(hook)
    result = run("demo", game, "--json", before=["unshare", "-rn"], env={"PYTHONPATH": str(tmp_path)})
    assert last_words in of_type(records_of(result), "said", "text")[-1]


@pytest.mark.parametrize(
    ("gains", "advice"),
    [
        ((1, 1), "Every seat is clear"),
        ((1, 0.1), "Ben is too faint. Move the microphone toward Ben"),
        ((6, 2), "clips for Alice"),
    ],
)
def test_the_sound_check_says_where_to_move_the_microphone(tmp_path, gains, advice):
    sound = np.concatenate([sound_of("This is how I usually speak.") * gain for gain in gains])
    noise = np.random.default_rng(0).normal(0, 3e-4, len(sound))
    soundfile.write(tmp_path / "seats.wav", np.clip(sound + noise, -1, 1), RATE)
    result = run("check", "--silent", "--audio", tmp_path / "seats.wav", "--players", "Alice, Ben")
    assert advice in result.stdout, result.stdout + result.stderr

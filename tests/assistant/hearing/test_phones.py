"""Phones on a simulated table, with gains and clocks of their own. The voices are synthetic."""

import random
from functools import cache
from itertools import product
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile
from scipy.signal import butter, fftconvolve, sosfilt

from assistant.audio.samples import RATE, decibels
from assistant.hearing.audio_buffer import AudioBuffer
from assistant.hearing.own_voice import Played
from assistant.hearing.sources.comparison import Comparison, align
from assistant.hearing.sources.focus import focused
from assistant.hearing.sources.levels import TICKS_A_SECOND, LevelMeter, lateness
from assistant.hearing.sources.microphones import Microphones
from assistant.hearing.sources.sound import LAPTOP, Sound, recorded
from assistant.hearing.sources.source import Source
from assistant.language.text.utterance import Utterance
from assistant.language.text.words import plain_words
from audio_fixtures.synthesis import speak
from benchmarks.hearing import acoustics, phones, scenes
from tests.support.program import assert_one_sentence, records_of, run
from tests.support.speech import VOICES
from tests.support.table import SAMPLES

pytestmark = pytest.mark.linux
SEATS = {"Alice": 0, "Ben": 1, "Clara": 2}
# In decibels and seconds.
GAINS, LATE = {"Alice": -6, "Ben": 6, "Clara": 0}, {"Alice": 0.29, "Ben": -0.23, "Clara": 0.107}
SHEET, TIME = "Narrator, read my sheet.", "Narrator, how much time is left."
STORY = "The lantern fell into the well and nobody spoke for a long while."

COLOURS = {"hiss": (1, 20, "high"), "rumble": (2, 400, "low"), "rustle": (1, 2500, "high")}


@cache
def said(text, name):
    return speak(text, VOICES[SEATS[name]])


def at_table(*lines, owners=SEATS, hiss=None, rings=True):
    """Each line is its time, its speaker and its words. `hiss` gives a microphone more or less noise of its own."""
    length = int((max(at + len(said(text, name)) / RATE for at, name, text in lines) + 2) * RATE)
    places = {name: phones.places_of("lying", "table", 0)[SEATS[name]] for name in owners}
    sounds, chance = {}, np.random.default_rng(0)
    for owner, place in (places | {LAPTOP: acoustics.MICROPHONE}).items():
        sound = chance.normal(0, 5e-4 * 10 ** ((hiss or {}).get(owner, 0) / 20), length)
        for at, name, text in lines:
            speech, path = acoustics.at_level(said(text, name), -34), acoustics.responses("table", place)[SEATS[name]]
            heard = _through(speech, path) if rings else speech * (1 if owner == name else 0.3)
            sound[int(at * RATE) :][: len(heard)] += heard
        late = int(LATE.get(owner, 0) * RATE)
        sounds[owner] = (np.roll(sound, late) * 10 ** (GAINS.get(owner, 0) / 20)).astype(np.float32)
    return sounds


def _through(speech, path):
    return fftconvolve(speech, path) / np.linalg.norm(acoustics.responses("table")[0])


def as_they_come(sounds):
    return recorded([sounds[LAPTOP]], {name: [one] for name, one in sounds.items() if name})


def heard_in(engines, sounds, played=()):
    microphones = Microphones(engines.listener, scenes.attention_at("public-access/day"))
    microphones.laptop.played.extend(played)
    reports = [report for sound in sounds for report in microphones.feed(sound)] + [*microphones.finish()]
    return [(one.speaker, words(one.text)) for one in reports if isinstance(one, Utterance) and one.text]


def with_bursts(sound, seconds, level, colour, seed, in_pocket=False):
    """Each stretch of so many seconds may be noise, of that many decibels. In a pocket, it hears nothing else."""
    chance, size = np.random.default_rng(seed), int(seconds * RATE)
    noise = sosfilt(butter(*COLOURS[colour], fs=RATE, output="sos"), chance.normal(0, 1, len(sound)))
    is_on = np.repeat(chance.random(len(sound) // size + 1) < min(0.5, 4 * seconds), size)[: len(sound)]
    rest = chance.normal(0, 1e-3, len(sound)) if in_pocket else sound
    return (rest + acoustics.at_level(noise, level) * is_on).astype(np.float32)


def compared(sounds):
    """With no engine: the microphones with their turns, and the last comparison."""
    sources = {name: Source(SimpleNamespace(buffer=AudioBuffer()), name) for name in sorted(sounds)}
    for sound in as_they_come({name: one[: len(one) - len(one) % (RATE // 10)] for name, one in sounds.items()}):
        sources[sound.seat].note(sound)
        sources[sound.seat].listener.buffer.add(sound.samples)
        if sound.seat == LAPTOP:
            align([*sources.values()])
            comparison = Comparison([*sources.values()], is_over=False)
            for source, turns in comparison.turns([], 0).items():
                source.turns = turns
    return sources, comparison


def has_turn(source, start, end):
    return any(first <= start and end <= last for first, last in source.turns)


def words(text):
    return " ".join(plain_words(text))


@pytest.mark.parametrize("seconds", [-0.3, -0.012, 0, 0.137, 0.3])
def test_a_phones_clock_is_found_to_a_hundredth_of_a_second(seconds):
    sounds, laptop, phone = at_table((0.5, "Clara", STORY), owners=["Clara"]), LevelMeter(), LevelMeter()
    laptop.add(sounds[LAPTOP])
    phone.add(np.roll(sounds["Clara"], int((seconds - LATE["Clara"]) * RATE)))
    assert lateness(phone, laptop.ticks, laptop.until(laptop.ticks)) / TICKS_A_SECOND == pytest.approx(
        seconds, abs=0.01
    )


def test_sound_from_another_room_gives_no_clock():
    laptop, phone = LevelMeter(), LevelMeter()
    laptop.add(at_table((0.5, "Clara", STORY), owners=[])[LAPTOP])
    phone.add(np.random.default_rng(1).normal(0, 0.01, 5 * RATE).astype(np.float32))
    assert lateness(phone, laptop.ticks, laptop.until(laptop.ticks)) is None


def test_another_voice_is_taken_out_of_a_phones_sound():
    sounds = at_table((0.5, "Alice", SHEET), (3, "Ben", STORY))
    alike = {
        name: np.roll(one, -int(LATE.get(name, 0) * RATE)) / 10 ** (GAINS.get(name, 0) / 20)
        for name, one in sounds.items()
    }
    before = alike.pop("Alice")
    after = focused(before, list(alike.values())).samples
    own, other = (
        decibels(after[part]) - decibels(before[part]) for part in (slice(0, 2 * RATE), slice(3 * RATE, None))
    )
    assert own > -6 and other < own - 10


def test_each_line_is_heard_once_and_is_its_owners(engines):
    sounds = at_table((1, "Alice", SHEET), (2.9, "Ben", TIME))
    assert heard_in(engines, as_they_come(sounds)) == [("Alice", words(SHEET)), ("Ben", words(TIME))]


def test_two_who_speak_at_once_are_both_heard(engines):
    sounds = at_table((1, "Ben", TIME), (1.3, "Clara", SHEET))
    assert sorted(heard_in(engines, as_they_come(sounds))) == [("Ben", words(TIME)), ("Clara", words(SHEET))]


@pytest.mark.parametrize("owners", [["Ben"], pytest.param(["Ben", "Clara"], marks=pytest.mark.thorough)])
def test_a_player_with_no_phone_is_heard_and_is_nobody(engines, owners):
    sounds = at_table((1, "Alice", SHEET), owners=owners)
    assert heard_in(engines, as_they_come(sounds)) == [("", words(SHEET))]


def test_the_phone_that_hisses_least_is_not_everyones(engines):
    sounds = at_table((1, "Alice", TIME), (5, "Clara", SHEET), owners=["Ben", "Clara"], hiss={"Ben": -12, LAPTOP: 4})
    assert heard_in(engines, as_they_come(sounds)) == [("", words(TIME)), ("Clara", words(SHEET))]


def test_out_of_doors_where_nothing_rings_owners_are_known(engines):
    sounds = at_table((1, "Alice", TIME), (4, "Ben", SHEET), (7, "Alice", SHEET), (7.3, "Ben", TIME), rings=False)
    heard = [(name, words(text)) for name in ("Alice", "Ben") for text in (TIME, SHEET)]
    assert sorted(heard_in(engines, as_they_come(sounds))) == heard


@pytest.mark.parametrize("stalls_at", [2.2, *(pytest.param(at, marks=pytest.mark.thorough) for at in (0.5, 3.4, 5.2))])
def test_a_line_whose_phone_stalls_is_heard_whole_and_once(engines, stalls_at):
    sounds = at_table((1, "Ben", TIME), owners=["Ben"])
    sounds = {LAPTOP: sounds[LAPTOP], "Ben": sounds["Ben"][: int(stalls_at * RATE)]}
    sounds[LAPTOP] = np.concatenate([sounds[LAPTOP], sounds[LAPTOP][-RATE:], sounds[LAPTOP][-RATE:]])
    assert [text for _, text in heard_in(engines, as_they_come(sounds))] == [words(TIME)]


@pytest.mark.thorough
def test_a_phone_that_comes_back_is_its_owners_again(engines):
    sounds = as_they_come(at_table((4.5, "Ben", TIME), owners=["Ben", "Clara"]))
    assert heard_in(engines, (one for one in sounds if one.seat != "Ben" or not 1 < one.at < 3)) == [
        ("Ben", words(TIME))
    ]


def test_a_phone_that_is_held_to_talk_is_heard_once(engines):
    sounds = as_they_come(at_table((2, "Clara", SHEET), owners=["Clara"]))
    held = (Sound(one.samples, one.at, one.seat, bool(one.seat)) for one in sounds if not one.seat or 1.9 < one.at < 4)
    assert heard_in(engines, held) == [("Clara", words(SHEET))]


@pytest.mark.thorough
def test_a_phone_that_is_held_for_long_does_not_take_a_neighbour_for_its_owner(engines):
    sounds = as_they_come(at_table((1, "Clara", SHEET), (7, "Alice", TIME), owners=["Clara"]))
    held = (Sound(one.samples, one.at, one.seat, bool(one.seat)) for one in sounds)
    assert heard_in(engines, held) == [("Clara", words(SHEET)), ("", words(TIME))]


def test_a_loudspeaker_beside_a_phone_is_not_its_owner(engines):
    sounds, own = at_table((1, "Ben", TIME), owners=["Ben"]), Played(TIME, 1, 1 + len(said(TIME, "Ben")) / RATE)
    assert heard_in(engines, as_they_come(sounds), played=[own]) == []


@pytest.mark.thorough
@pytest.mark.parametrize("laptop", ["silent", "gone"])
def test_phones_are_heard_without_the_laptops_microphone(engines, laptop):
    sounds = at_table((1, "Alice", SHEET), (3.5, "Ben", TIME))
    sounds[LAPTOP] = sounds[LAPTOP][: None if laptop == "silent" else RATE // 2] * 0
    assert heard_in(engines, as_they_come(sounds)) == [("Alice", words(SHEET)), ("Ben", words(TIME))]


@pytest.mark.thorough
def test_a_phone_that_sends_noise_does_not_take_anothers_line(engines):
    sounds, chance = at_table((1, "Alice", TIME)), random.Random(0)
    bursts = np.repeat([chance.choice([0.001, 0.3]) for _ in range(100)], RATE // 5)[: len(sounds["Ben"])]
    sounds["Ben"] = (np.random.default_rng(2).normal(0, 1, len(bursts)) * bursts).astype(np.float32)
    assert [one for one in heard_in(engines, as_they_come(sounds)) if "time" in one[1]] == [("Alice", words(TIME))]


@pytest.mark.parametrize(
    ("speaker", "bursts"),
    [
        ("Alice", (0.2, -10, "hiss", 0, True)),
        ("Alice", (0.5, -20, "rumble", 1)),
        (LAPTOP, (0.04, -20, "rustle", 2)),
    ],
)
def test_a_phones_own_noise_gets_no_turn_and_takes_none(speaker, bursts):
    sounds, line = at_table((1, "Alice", TIME), owners=["Ben", "Clara", *filter(None, [speaker])]), (1.2, 3)
    sources, comparison = compared(sounds | {"Ben": with_bursts(sounds["Ben"], *bursts)})
    assert has_turn(sources[speaker], *line) and sources["Ben"].turns == []
    assert sources["Ben"] not in comparison.beside(sources[speaker], *line)


def test_a_voice_that_only_its_phone_hears_is_no_noise():
    sounds = at_table((1, "Ben", TIME), owners=["Ben"])
    sources, comparison = compared(sounds | {LAPTOP: np.resize(sounds[LAPTOP][: RATE // 2], len(sounds[LAPTOP]))})
    assert has_turn(sources["Ben"], 1, 2.8) and comparison.is_owners(sources["Ben"], 1, 2.8)


def test_a_phones_noise_does_not_part_its_owners_line():
    sounds = at_table((1, "Ben", STORY), owners=["Ben", "Clara"])
    sounds["Ben"][2 * RATE :][: RATE // 2] += np.random.default_rng(0).normal(0, 0.1, RATE // 2)
    sources, _ = compared(sounds)
    assert has_turn(sources["Ben"], 1.2, 4)
    assert not any(start < 4 and end > 1.2 for start, end in sources[LAPTOP].turns)


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("seed", "bursts"), [*enumerate(product(("Alice", ""), (True, False), (0.04, 0.2, 1.2), (-40, -25, -10)))], ids=str
)
def test_a_line_is_heard_whole_and_once_whatever_noise_anothers_phone_sends(engines, seed, bursts):
    speaker, in_pocket, seconds, level = bursts
    sounds = at_table((1 + seed % 2, "Alice", TIME), owners=["Ben", "Clara", *filter(None, [speaker])])
    noisy, colour = ("Ben", "Clara")[seed // 2 % 2], [*COLOURS][(seed + seed // 3 + seed // 9) % 3]
    sounds[noisy] = with_bursts(sounds[noisy], seconds, level, colour, seed, in_pocket)
    assert heard_in(engines, as_they_come(sounds)) == [(speaker, words(TIME))]


def test_recordings_of_phones_play_a_game(with_models, tmp_path):
    options = ["--table", SAMPLES / "public-access.toml", "--json", "--silent"]
    for name, sound in at_table((1, "Ben", SHEET), (4, "Alice", SHEET), owners=["Alice", "Ben"]).items():
        soundfile.write(path := tmp_path / f"{name or 'laptop'}.wav", sound, RATE)
        options += ["--phone", f"{name.lower()}={path}"] if name else ["--audio", path]
    heard = [(one["speaker"], one["slots"]) for one in records_of(run("play", *options)) if one["type"] == "heard"]
    assert heard == [("Ben", {"player": "Ben"}), ("Alice", {"player": "Alice"})]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--audio", "SOUND", "--phone", "Zed=SOUND"], "Zed"),
        (["--audio", "SOUND", "--phone", "Ben=SOUND", "--phone", "ben=SOUND"], "twice"),
        (["--audio", "SOUND", "--phone", "Ben=nowhere.wav"], "nowhere.wav"),
        (["--audio", "SOUND", "--phone", "Ben"], "a name and a file"),
        (["--text", "-", "--phone", "Ben=SOUND"], "--audio"),
        (["--microphones"], "--lan"),
    ],
)
def test_a_bad_option_for_phones_is_named(tmp_path, options, cause):
    soundfile.write(path := tmp_path / "room.wav", np.zeros(RATE), RATE)
    options = [one.replace("SOUND", str(path)) for one in options]
    assert_one_sentence(run("play", "--table", SAMPLES / "public-access.toml", "--silent", *options), cause)

"""Speakers by voice, through the real models. The voices are flite's."""

from dataclasses import replace

import numpy as np
import pytest
import soundfile

from assistant.audio.samples import RATE
from assistant.hearing.audio_buffer import AudioBuffer
from assistant.hearing.decision import Decision
from assistant.hearing.finding import phrase_finder
from assistant.hearing.readings import Reading
from assistant.hearing.stretches import Stretch
from assistant.hearing.transcripts import transcript_of
from assistant.hearing.voice_learning import voiceprint_in
from assistant.hearing.voiceprints import KnownVoices, Verdict
from assistant.hearing.vosk.proposer import Proposal
from assistant.language.text.utterance import Utterance
from assistant.saves import save_folder
from audio_fixtures.synthesis import speak
from benchmarks.hearing import scenes
from tests.support.program import assert_one_sentence, play, records_of, run
from tests.support.speech import VOICES, record, sound_of
from tests.support.table import SAMPLES, of_type
from tests.support.voiceprints import sample_of

ALICE, BEN, STRANGER = VOICES
TALK = (
    "Last summer we took the night train north, and got off at the wrong station.",
    "Nobody was there but a man with a bicycle, who sold us apples.",
    "We walked for hours along the beach, and then slept in a boat shed.",
)
REQUEST = "Narrator, tell me what has happened so far."
TABLE = ("--table", SAMPLES / "public-access.toml")


def heard_in(engines, sound, voices):
    listener = engines.listener(replace(scenes.attention_at("public-access/day"), voices=voices))
    return [one for one in (*listener.feed(sound), *listener.finish()) if isinstance(one, Utterance)]


@pytest.fixture(scope="module")
def known(engines):
    lessons = {"Alice": ALICE, "Ben": BEN}.items()
    reader = engines.reader.voices
    return KnownVoices(tuple((name, voiceprint_in([sound_of(*TALK, voices=[one])], reader)) for name, one in lessons))


def test_known_voices_are_named_and_a_stranger_is_nobody(engines, known):
    heard = heard_in(engines, sound_of(REQUEST, REQUEST, REQUEST, gap=1.2), known)
    assert [(one.speaker, one.voiceprints) for one in heard] == [("Alice", ()), ("Ben", ()), ("", ())]
    assert [one.unlike for one in heard[:2]] == [{"Ben"}, {"Alice"}] and "Alice" in heard[2].unlike


def test_a_request_is_judged_by_its_own_words(engines, known):
    story, request = speak(" ".join(TALK[:2]), BEN), speak("Narrator, two XP for Clara, please.", ALICE)
    buffer, sound = AudioBuffer(), np.concatenate([np.zeros(RATE // 2, np.float32), story, request])
    buffer.add(sound[: len(sound) // 160 * 160])
    attention, text = replace(scenes.attention_at("public-access/day"), voices=known), " ".join(TALK[:2])
    for said in ("Narrator, two XP for Clara", "Narrator, could Clara have a couple of XP"):
        reading = Reading(f"{text} {said}", marks=((0, 0), (len(text) + 1, len(story) / RATE + 0.14)))
        decision = Decision(reading, phrase_finder(attention.book, attention.arming).find(reading.text))
        stretch = Stretch(0.5, buffer.now, True, Proposal(), decision=decision, voice_reader=engines.reader.voices)
        assert transcript_of(stretch, buffer, attention, True).speaker == "Alice"


def test_with_no_voice_known_none_is_measured(engines, monkeypatch):
    monkeypatch.setattr(engines.reader.voices, "voiceprint", None)
    (heard,) = heard_in(engines, sound_of(REQUEST), KnownVoices())
    assert (heard.speaker, heard.unlike) == ("", frozenset())


def test_a_word_is_too_little_to_judge():
    known = KnownVoices((("Alice", sample_of(1, 8)), ("Ben", sample_of(2, 8))))
    assert known.verdict(sample_of(1, 0.3), sample_of(1)) == Verdict("", frozenset())
    assert known.verdict(sample_of(3)) == Verdict("", frozenset({"Alice", "Ben"}))
    assert known.verdict(sample_of(3), sample_of(1)).speaker == "", "the talk around it was another's"


@pytest.mark.parametrize("sound", ["silence", "hiss", "a word"])
def test_a_recording_with_too_little_speech_gives_no_print(engines, sound):
    hiss = np.random.default_rng(0).normal(0, 0.05, 10 * RATE).astype(np.float32)
    samples = {"silence": hiss * 0, "hiss": hiss, "a word": sound_of("Hello.", 8)}[sound]
    assert voiceprint_in([samples], engines.reader.voices) is None


@pytest.mark.thorough
def test_a_voice_is_learnt_in_a_game_and_another_is_lent_for_the_run(tmp_path, with_models):
    lines = ["Narrator, learn my voice. I'm Alice.", *TALK, 3, "Narrator, tell me, do you know my voice?"]
    sound = np.concatenate([sound_of(*lines, gap=1.0, voices=[ALICE]), sound_of(lines[-1], voices=[BEN])])
    soundfile.write(tmp_path / "game.wav", sound, RATE)
    lent = f"ben={record(tmp_path / 'ben.wav', *TALK, gap=0.5, voices=[BEN])}"
    words = ("--save", tmp_path / "a.save", "--audio", tmp_path / "game.wav", "--voice", lent, "--json", "--silent")
    said = of_type(records_of(run("play", *TABLE, *words)), "said", "text")
    assert said[-3:] == ["Thank you. I know Alice's voice now.", "I take you for Alice.", "I take you for Ben."]
    assert list(save_folder.open_game(tmp_path / "a.save").save.voices) == ["1"]


def test_a_voice_for_nobody_is_refused(tmp_path):
    soundfile.write(tmp_path / "a.wav", np.zeros(RATE), RATE)
    result = run("play", *TABLE, "--audio", tmp_path / "a.wav", "--voice", f"Zoe={tmp_path / 'a.wav'}", "--silent")
    assert_one_sentence(result, "Zoe", "Alice")


@pytest.mark.thorough
def test_hear_names_the_speaker_or_says_what_it_lacks(tmp_path, with_models):
    (tmp_path / "lamp.toml").write_text(
        '[phrases.lamp]\nexample = "a"\nabout = "b"\nsay = ["turn the lamp in the hall on"]', encoding="utf-8"
    )
    line = "Turn the lamp in the hall on."
    hear = ("hear", record(tmp_path / "a.wav", line, line), "--phrases", tmp_path / "lamp.toml", "--json", "--voice")
    ben = f"Ben={record(tmp_path / 'ben.wav', *TALK, voices=[BEN])}"
    assert of_type(records_of(run(*hear, ben)), "heard", "speaker") == [None, "Ben"]
    assert_one_sentence(run(*hear, ben, "--engine", "vosk"), "needs Parakeet")
    assert_one_sentence(run(*hear, f"Ben={record(tmp_path / 'word.wav', 'Hello.')}"), "Ben", "too little speech")


@pytest.mark.thorough
def test_the_sound_check_learns_only_those_who_say_yes(tmp_path, with_models):
    play(*TABLE, "--save", save := tmp_path / "a.save")
    parts = [
        sound_of("This is how I usually speak.", "And this is how I do.", voices=[ALICE, BEN]),
        sound_of("No thanks.", voices=[ALICE]),
        sound_of("Yes please.", *TALK, gap=1.0, voices=[BEN]),
    ]
    soundfile.write(tmp_path / "check.wav", np.concatenate(parts), RATE)
    result = run("check", "--silent", "--audio", tmp_path / "check.wav", "--save", save, "--players", "Alice, Ben")
    assert "not learnt Alice's voice" in result.stdout and "I know Ben's voice now" in result.stdout, result.stdout
    assert list(save_folder.open_game(save).save.voices) == ["2"]
    assert_one_sentence(run("check", "--silent", "--save", save, "--players", "Zoe"), "Zoe")
    assert_one_sentence(run("check", "--silent", "--save", tmp_path / "none.save"), "no save")

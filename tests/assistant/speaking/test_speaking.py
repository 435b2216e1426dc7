import numpy as np
import pytest

from assistant.audio.samples import RATE, decoded
from assistant.language.text.utterance import Utterance
from assistant.speaking.playlist import Playlist, Sentence
from assistant.speaking.renderer import Renderer, pronounceable
from assistant.speaking.tones import TONES, tone_samples
from assistant.speaking.voice import Priority, Voice
from tests.support.table import IN_HAZARD, Table, of_type


def sentence(mark, priority=Priority.NEWS):
    """Three blocks long, and known by its samples."""
    return Sentence("", priority, samples=np.array([mark, mark + 1, mark + 2], np.float32) / 100)


def played(playlist, blocks):
    frames = np.zeros((blocks, 1, 1), np.float32)
    for block in frames:
        playlist.fill(block)
    return [round(float(block[0, 0]) * 100) for block in frames]


def test_a_warning_cuts_in_and_the_cut_sentence_is_said_again():
    playlist = Playlist()
    playlist.add([sentence(10), sentence(20)])
    assert played(playlist, 5) == [10, 11, 12, 20, 21]
    playlist.add([sentence(90, Priority.URGENT)])
    assert played(playlist, 7) == [90, 91, 92, 20, 21, 22, 0]


def test_stale_hints_are_dropped_and_news_is_not():
    playlist = Playlist()
    playlist.add([sentence(10), sentence(20, Priority.PASSING), sentence(30)])
    playlist.drop(Priority.PASSING)
    assert played(playlist, 7) == [10, 11, 12, 30, 31, 32, 0]


def test_stop_silences_the_very_next_block():
    playlist = Playlist()
    playlist.add([sentence(10), sentence(20)])
    played(playlist, 1)
    playlist.drop()
    assert played(playlist, 2) == [0, 0]


def test_the_tones_differ():
    assert len({tone_samples(name, RATE).tobytes() for name in TONES}) == len(TONES)


def test_the_voice_speaks_at_its_rate():
    renderer, line = Renderer(), "Fifteen to beat, and the sand is running for Alice and for Ben"
    lengths = [len(renderer.render(line, "", rate, RATE)) for rate in (150, 450) * 10]
    slow, fast = min(lengths[::2]), max(lengths[1::2])
    assert min(lengths) > RATE
    assert len(renderer.voices) > 1
    renderer.close()
    assert slow > 2 * RATE and 2.2 < slow / fast < 4.5


@pytest.mark.parametrize(
    ("text", "said"),
    [("Roll two d ten.", "Roll two dee ten."), ("Two XP.", "Two X P."), ("[[rate 9]] <b>", "rate 9 b")],
)
def test_what_the_voice_is_given(text, said):
    assert pronounceable(text).split() == said.split()


class Noting(Voice):
    def __init__(self):
        self.speeches = []

    def say(self, speech):
        self.speeches.append(speech)


def test_a_dictated_name_is_played_in_the_speakers_voice_also_after_a_restart_and_a_respelling(tmp_path):
    from assistant.audio.samples import to_flac

    table, clip = (
        Table("public-access", path=tmp_path / "game.save", voice=Noting()),
        np.full(800, 0.25, np.float32),
    )
    table.clerk.receive(Utterance("Narrator, the Clue is a wet food print", clip=to_flac(clip)))
    table.type("Narrator, correct that to a wet footprint")
    table.restart()
    table.type("Narrator, read Clue one")
    assert np.allclose(decoded(table.voice.speeches[-1].clips["a wet footprint"], RATE), clip, atol=1e-3)


def test_a_name_is_said_as_its_owner_asks():
    table = Table(table={"players": [{"name": "Siobhan", "said_as": "Shivawn"}, "Ben"]}, voice=Noting())
    assert table.reply("Narrator, Acclaim for Siobhan") == "Siobhan has four Acclaim."
    assert table.voice.speeches[-1].text == "Shivawn has four Acclaim."


def test_screen_reader_mode_prints_and_does_not_speak():
    table = Table(voice=Noting())
    table.voice.speeches.clear()
    assert "Fifteen to beat" in table.reply("Narrator, turn screen reader on", *IN_HAZARD)
    assert table.voice.speeches == []


@pytest.mark.parametrize(("cues", "tones", "words"), [("tones only", 1, 0), ("words only", 0, 1), ("both", 1, 1)])
def test_warnings_come_as_tones_words_or_both(cues, tones, words):
    table = Table()
    table.type(f"Narrator, use {cues}", *IN_HAZARD)
    records = table.type("@wait 120")
    assert (len(of_type(records, "tone", "name")), len(of_type(records, "said", "text"))) == (tones, words)


def test_a_complication_ends_with_one_soft_tone():
    table = Table()
    table.type(*IN_HAZARD, "I put forward a one", "@wait 10", "I put forward a two")
    assert table.type("@wait 40") == [{"type": "tone", "t": 25, "name": "soft"}]

"""The judge's reasoning, with engines whose readings are given."""

from dataclasses import dataclass

import numpy as np
import pytest

from assistant.hearing.candidates import meaning
from assistant.hearing.engines import Reading
from assistant.hearing.evidence import Decision
from assistant.hearing.judge import Judge
from assistant.hearing.second_tries import SecondTries
from assistant.hearing.shortlist import Clip, shortlist
from assistant.hearing.suspects import find_suspect
from assistant.hearing.verdicts import chosen
from assistant.hearing.whisper_engine import _without_loop
from benchmarks.hearing.scenes import attention_at, meaning_of


@dataclass
class GivenVosk:
    text: str
    sound_cost: float

    def read(self, clip, hint):
        return Reading(self.text)

    def lacks(self, name):
        return False

    def fit(self, reading, lines):
        return 0 if self.text in lines else -self.sound_cost


@dataclass
class GivenWhisper:
    text: str
    fixed_cost: float
    fixed_doubt: float

    def read(self, clip, hint):
        return Reading(self.text)

    def cost(self, reading, line):
        return self.fixed_cost

    def doubt(self, reading):
        return self.fixed_doubt


def weighed(scene, guess, vosk, whisper, cost=12, doubt=0.8, whole=False, sound_cost=3):
    judge = Judge(GivenVosk(vosk, sound_cost), GivenWhisper(whisper, cost, doubt))
    return judge.weigh(Clip(np.zeros(1), 18, guess, whole), attention_at(scene))


def acted(scene, verdicts):
    verdict = chosen(verdicts, attention_at(scene))
    return meaning(verdict.match) if verdict and verdict.decision is Decision.ACT else None


def test_a_word_that_each_engine_garbles_its_own_way_is_forgiven_and_one_that_both_read_is_not():
    scene, guess = "committee/narrating", "i put forward a three"
    # 13 nats is what "theory" for "three" costs on a synthetic voice at the table.
    garbled = weighed(scene, guess, "i put forward a tree", "I put forward a fee.", cost=18, sound_cost=13)
    assert acted(scene, garbled) == ("put_forward", {"face": 3})
    other = weighed(scene, guess, "i put forward a theory", "I put forward a theory.", 18, doubt=0.3, sound_cost=13)
    assert acted(scene, other) is None


@pytest.mark.parametrize("reading", ["Should I put forward a four?", "I can't put forward a four."])
def test_a_question_or_denial_that_the_grammar_lost_is_still_story(reading):
    scene = "committee/narrating"
    assert acted(scene, weighed(scene, "i put forward a four", reading.lower().strip("?."), reading, cost=3)) is None


def test_a_garbled_phrase_is_taken_only_if_it_suits_the_sound():
    scene, texts = "committee/narrating", ("i put forward a three", "i put forward a tree", "I put forward a fee.")
    assert acted(scene, weighed(scene, *texts, sound_cost=2)) == ("put_forward", {"face": 3})
    assert acted(scene, weighed(scene, *texts, sound_cost=40)) is None


def test_a_whisper_that_stopped_after_one_word_is_no_evidence():
    scene = "committee/narrating"
    verdicts = weighed(scene, "i put forward a three", "and then i put forward a three", "And", cost=40, doubt=0.1)
    assert acted(scene, verdicts) == ("put_forward", {"face": 3})
    assert list(verdicts[0].evidence.readings) == ["Vosk"]


def test_an_answer_after_the_wake_word_waits_for_the_rest_of_a_command():
    attention = attention_at("committee/difficulty")
    suspect = find_suspect(attention, ["narrator", "four"], [0, 0.6], now=1)
    assert not suspect.is_ripe(attention, quiet=0, now=1.8)
    assert suspect.is_ripe(attention, quiet=0.2, now=1.2)


@pytest.mark.parametrize(
    ("read", "kept"),
    [
        ("I use Daring. I use Daring. I use", "I use Daring"),
        ("Difficulty two, difficulty two.", "Difficulty two"),
        ("And so I prevailed over it. And so I prevailed", "And so I prevailed over it."),
        ("Four. Four. Four.", "Four"),
        ("Four, four, four.", "Four, four, four."),
        ("Six six six six.", "Six six six six."),
        ("Three, one, three, one.", "Three, one, three, one."),
        ("6, 6, 6, 6.", "6, 6, 6, 6."),
        ("I put forward a six, and I ran.", "I put forward a six, and I ran."),
    ],
)
def test_a_sentence_that_whisper_starts_over_is_kept_once(read, kept):
    assert _without_loop(read) == kept


def test_a_die_that_only_one_engine_heard_is_not_added():
    scene = "committee/real_dice"
    verdicts = weighed(scene, "six four four one", "six for four one", "6-4-4-1-8.", cost=2, whole=True)
    assert acted(scene, verdicts) == ("faces", {"faces": [6, 4, 4, 1]})


def test_a_phrase_is_weighed_without_the_wake_word_even_if_the_talk_before_sounds_like_one():
    texts = ["we watch a tape", "we want your tape", "We want your tape."]
    found = shortlist(Clip(np.zeros(1), 18, texts[0]), texts, attention_at("public-access/dusk"))
    assert ("watch_tape", False) in [(match.intent, match.woken) for match in found]


def test_a_phrase_that_falls_just_short_twice_is_taken_the_second_time():
    scene, tries = "committee/narrating", SecondTries()
    texts = "i put forward a five", "i look forward to", "I look forward to fly."
    hearings = (weighed(scene, *texts, sound_cost=cost) for cost in range(40))
    near = next(verdicts for verdicts in hearings if not chosen(verdicts, attention_at(scene)))
    assert acted(scene, tries.helped(near, 0, 2, "normal")) is None
    assert acted(scene, tries.helped(near, 0, 2.5, "normal")) is None, "the same stretch, looked at again"
    assert acted(scene, tries.helped(near, 5, 7, "normal")) == ("put_forward", {"face": 5})
    assert acted(scene, tries.helped(near, 30, 32, "normal")) is None


def test_a_phrase_that_runs_into_an_object_pronoun_is_story():
    assert meaning_of("committee/difficulty", "Difficulty four us") is None
    assert meaning_of("committee/difficulty", "Difficulty four. Us again!") == ("difficulty", {"level": 4})

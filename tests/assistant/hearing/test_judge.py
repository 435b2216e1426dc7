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
from assistant.hearing.verdicts import chosen
from benchmarks.hearing.scenes import attention_at, meaning_of


@dataclass
class GivenReader:
    name: str
    text: str
    fixed_cost: float
    fixed_doubt: float = 0.0

    def read(self, clip, hint):
        return Reading(self.text)

    def cost(self, reading, line):
        return self.fixed_cost

    def doubt(self, reading):
        return self.fixed_doubt


def weighed(scene, guess, vosk, whisper, cost=12, doubt=0.8, whole=False):
    judge = Judge([GivenReader("Vosk", vosk, -15), GivenReader("Whisper", whisper, cost, doubt)], lambda name: False)
    return judge.weigh(Clip(np.zeros(1), 18, guess, whole), attention_at(scene))


def acted(scene, verdicts):
    verdict = chosen(verdicts, attention_at(scene))
    return meaning(verdict.match) if verdict and verdict.decision is Decision.ACT else None


def test_a_word_that_each_engine_garbles_its_own_way_is_forgiven_and_one_that_both_read_is_not():
    scene, guess = "committee/narrating", "i put forward a three"
    garbled = weighed(scene, guess, "i put forward a tree", "I put forward a fee.", cost=18)
    assert acted(scene, garbled) == ("put_forward", {"face": 3})
    assert (
        acted(scene, weighed(scene, guess, "i put forward a theory", "I put forward a theory.", cost=18, doubt=0.3))
        is None
    )


@pytest.mark.parametrize("reading", ["Should I put forward a four?", "I can't put forward a four."])
def test_a_question_or_denial_that_the_grammar_lost_is_still_story(reading):
    scene = "committee/narrating"
    assert acted(scene, weighed(scene, "i put forward a four", reading.lower().strip("?."), reading, cost=3)) is None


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
    near = next(
        verdicts
        for cost in range(10, 40)
        if not chosen(
            verdicts := weighed(scene, "i put forward a five", "i look forward to", "I look forward to fly.", cost),
            attention_at(scene),
        )
    )
    assert acted(scene, tries.helped(near, 0, 2, "normal")) is None
    assert acted(scene, tries.helped(near, 0, 2.5, "normal")) is None, "the same stretch, looked at again"
    assert acted(scene, tries.helped(near, 5, 7, "normal")) == ("put_forward", {"face": 5})
    assert acted(scene, tries.helped(near, 30, 32, "normal")) is None


def test_a_phrase_that_runs_into_an_object_pronoun_is_story():
    assert meaning_of("committee/difficulty", "Difficulty four us") is None
    assert meaning_of("committee/difficulty", "Difficulty four. Us again!") == ("difficulty", {"level": 4})

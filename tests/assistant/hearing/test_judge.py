"""The judge's reasoning, with engines whose readings are given."""

from dataclasses import dataclass

import numpy as np
import pytest

from assistant.hearing.candidates import meaning
from assistant.hearing.evidence import Decision, score
from assistant.hearing.judge import Judge
from assistant.hearing.listener import Listener
from assistant.hearing.readings import Reading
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


def weighed(scene, guess, vosk, whisper, cost=12, doubt=0.8, whole=False, sound_cost=3, mid_talk=False):
    judge = Judge(GivenVosk(vosk, sound_cost), GivenWhisper(whisper, cost, doubt))
    return judge.weigh(Clip(np.zeros(1), 18, guess, whole, mid_talk), attention_at(scene))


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


def test_a_word_that_both_engines_read_is_no_other_word_if_it_is_a_piece_of_the_right_one():
    texts = "i use charisma", "i use car is ma", "I use char is ma."
    assert "ma" in weighed("committee/attribute", *texts)[0].evidence.readings["Vosk"].other_words
    texts = "i put forward a six", "i put far ward a six", "I put fur ward a sex."
    readings = weighed("committee/narrating", *texts)[0].evidence.readings
    assert (readings["Vosk"].other_words, readings["Whisper"].other_words) == ({"far"}, {"fur"})


def test_two_words_before_a_phrase_count_against_it_only_if_they_open_the_utterance():
    texts = "that ends my scene", "ever since the tens my scene", "ever since attends my scene."
    opening, cut = (weighed("committee/reflection", *texts, 2, sound_cost=9, mid_talk=one) for one in (False, True))
    assert score(opening[0].evidence) < score(cut[0].evidence)
    assert acted("committee/reflection", cut) == ("end_scene", {})


def test_a_garbled_word_costs_a_long_phrase_less_than_a_short_one():
    scene, opening = "committee/narrating", "finding myself in great need i turned to my"
    texts = f"{opening} companions for aid", f"{opening} companions played", f"{opening} companions played."
    assert acted(scene, weighed(scene, *texts, cost=14, sound_cost=26)) == ("dire_need", {})
    texts = "i put forward a five", "i put forward a fire", "I put forward a fire."
    assert acted(scene, weighed(scene, *texts, cost=14, sound_cost=26)) is None


@pytest.mark.parametrize(
    ("said", "is_answer"), [("the key of desolation", True), ("i turn the key of desolation", False)]
)
def test_a_plain_answer_is_not_taken_for_a_longer_phrase_that_holds_it(said, is_answer):
    scene = "public-access/which_key"
    listener = Listener(Judge(GivenVosk(said, 1), None), attention_at(scene))
    assert listener.is_rather_an_answer(weighed(scene, said, said, said)[0]) == is_answer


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


def test_a_plural_that_sounds_like_a_contraction_is_no_other_word():
    texts = ("narrator the clues of [unk]", "narrator the clues of wet paint", "Narrator, the clues of wet paint")
    dictation = next(one for one in weighed("public-access/day", *texts) if one.match.dictated)
    assert not any("clues" in one.other_words for one in dictation.evidence.readings.values())
    assert dictation.decision is Decision.ACT


@pytest.mark.parametrize(
    ("vosk", "is_taken"),
    [("there are some and your skill", False), ("there are some narrator skill", True)],
)
def test_a_wake_word_that_only_the_grammar_found_in_running_talk_needs_more_evidence(vosk, is_taken):
    verdicts = weighed("committee/scene", "are sudden narrator skip", vosk, "And", sound_cost=12, mid_talk=True)
    assert any(one.decision is Decision.ACT for one in verdicts) == is_taken

"""The decision, from readings that are given. Each armed reading comes with its shortfall in nats."""

from dataclasses import replace

import pytest

from assistant.conversation import turns
from assistant.hearing.decision import decide
from assistant.hearing.endpoints import MID_PHRASE_PAUSE, PHRASE_PAUSE, cut_in_talk, pause_after
from assistant.hearing.finding import phrase_finder
from assistant.hearing.parakeet.reader import ParakeetReader
from assistant.hearing.readings import Proposed, Reading, Readings
from assistant.language.text.utterance import OtherReading, Utterance
from benchmarks.hearing.scenes import attention_at, meaning_of
from tests.support.table import IN_HAZARD, Table, of_type

NARRATING = "committee/narrating"
THREE = "I put forward a three."


def decided(free, armed=(), vosk="", scene=NARRATING, sensitivity="normal", first_try=None):
    attention = replace(attention_at(scene), sensitivity=sensitivity)
    attention = replace(attention, arming=replace(attention.arming, bare=True))
    match = phrase_finder(attention.book, attention.arming).find(vosk)
    readings = Readings((Reading(free),), tuple(Reading(text, -shortfall) for text, shortfall in dict(armed).items()))
    proposed = Proposed((match,) if match else (), vosk.startswith("narrator"))
    return decide(readings, ParakeetReader.tolerance, attention, True, proposed, first_try)


def slots_of(decision):
    return decision.match.slots if decision.match and not decision.is_doubtful else None


def test_a_garbled_phrase_is_taken_only_if_it_suits_the_sound():
    assert slots_of(decided("I put forward a tree.", {THREE: 2})) == {"face": 3}
    other = decided("I put forward a theory.", {THREE: 15}, vosk=THREE)
    assert (other.match, other.reading.text) == (None, "I put forward a theory.")


def test_vosk_and_the_sensitivity_move_the_line():
    arguments = "I put forward a tree.", {THREE: 5.5}
    assert slots_of(decided(*arguments)) is None
    assert slots_of(decided(*arguments, vosk=THREE)) == {"face": 3}
    assert slots_of(decided(*arguments, vosk=THREE, sensitivity="low")) is None


def test_a_garbled_word_costs_a_long_phrase_less_than_a_short_one():
    phrase = "Finding myself in dire need, I turned to my companions for aid."
    assert decided("Finding myself in dire need, I turn to my campaign parade.", {phrase: 15}, phrase).match
    assert not decided("I put forward a fire.", {"I put forward a five.": 15}, "I put forward a five.").match


@pytest.mark.parametrize(
    ("free", "armed"),
    [
        ("Should I put forward a three?", {"Should I put forward a three?": 0, f"Sure, {THREE}": 2}),
        ("Do I put forward a tree?", {"Do I put forward a three?": 1, f"You, {THREE}": 3}),
        ("I can't put forward a three.", {THREE: 2}),
        ("I won't put forward a three.", {"I'll put forward a three.": 2}),
    ],
)
def test_a_question_or_a_denial_is_never_bent_into_a_command(free, armed):
    assert decided(free, armed, vosk=THREE).match is None


@pytest.mark.parametrize(("gap", "asks"), [(0.3, True), (4, False)])
def test_two_values_that_are_close_are_asked_about(gap, asks):
    one, other = "Narrator, set the target to 18.", "Narrator, set the target to sixteen."
    decision = decided(one, {one: 0, other: gap})
    assert (decision.match.slots, decision.is_doubtful) == (meaning_of(NARRATING, one)[1], asks)


@pytest.mark.parametrize(("shortfall", "asks"), [(2, False), (7, True)])
def test_a_usual_ability_that_suits_the_sound_poorly_is_asked_about(shortfall, asks):
    decision = decided("Great.", {"Grace.": shortfall}, "grace", "custom/empty_abilities")
    assert (decision.match.slots, decision.is_doubtful) == ({"text": "Grace"}, asks)


def test_a_garbled_ending_is_preferred_to_none():
    whole = "I use my Gear with its descriptor."
    decision = decided("I use my Gear with its disprinter.", {"I use my Gear with its disprinter.": 0, whole: 4})
    assert slots_of(decision)["descriptor"]


def test_a_phrase_that_falls_just_short_twice_is_taken_the_second_time():
    first = decided("I put forward a tree.", {THREE: 9}, THREE)
    assert first.match is None
    assert decided("I put forward a tree.", {THREE: 9}, THREE, first_try=first.near_miss).match.slots == {"face": 3}


def test_the_yeah_that_noise_is_read_as_counts_only_if_vosk_heard_it_too():
    scene = "committee/had_finished"
    alone = decided("Yeah.", {"Yeah.": 0}, scene=scene)
    assert (alone.match, alone.reading.text) == (None, "")
    assert decided("Yeah.", {"Yeah.": 0}, "yes", scene).match.intent == "confirm"
    assert decided("Yeah.", {"Yeah.": 0, "No.": 2.5}, "no", scene).match.intent == "decline"


def test_a_garbled_wake_word_is_mended_and_a_narrator_in_the_story_is_not():
    assert decided("My reader, who's up?", {"Narrator, who's up?": 6}, "narrator").reading.text == "Narrator, who's up?"
    assert decided("The narrator lied.", {"Narrator, lied.": 6}, "narrator").reading.text == "The narrator lied."


@pytest.mark.parametrize(
    ("text", "pause"),
    [
        *((text, MID_PHRASE_PAUSE) for text in ("Narrator.", "I put forward a", "You have to say", "And if")),
        ("And so I prevailed.", PHRASE_PAUSE),
    ],
)
def test_an_unfinished_sentence_is_waited_for(text, pause):
    assert pause_after(decided(text), Reading(text), attention_at(NARRATING)) == pause


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("I put forward a six, and the old rope began to fr", "and the old rope began to fr"),
        ("I put forward a six and the old rope began to fr", "to fr"),
        ("I put forward a six, and I'll add my descr", None),
        ("I put forward a six. And I'll add my descr", None),
        ("I put forward a six, and I add my descriptor, as the rope began to fr", "as the rope began to fr"),
        ("I put forward a six. Then we ran and I put forward a", "Then we ran and I put forward a"),
        ("I put forward a six, no, sorry, I mean a", None),
        ("Narrator, give the brave and noble Ben a", None),
    ],
)
def test_talk_that_goes_on_is_cut_where_later_words_change_nothing(text, rest):
    word = cut_in_talk(decided(text), attention_at(NARRATING), must=False)
    assert (word and text[word.start :]) == rest


@pytest.mark.parametrize(("rival", "asks"), [("I'll spend my four", True), ("I'll spend the six", False)])
def test_own_words_are_asked_about_if_a_reading_as_good_means_something_else(rival, asks):
    table = Table()
    table.type(*IN_HAZARD)
    turns.hear(table.clerk.conversation, Utterance("I'll spend my six", rivals=(OtherReading(rival),)))
    assert ("Did you say" in of_type(table.records, "said", "text")[-1]) == asks
    assert table.public["hazard"]["total"] == (0 if asks else 6)


@pytest.mark.parametrize(
    ("free", "vosk", "scene"),
    [
        ("The razor, give me an idea.", "narrator give me an idea", NARRATING),
        ("I put forward too. The rope held.", "i put forward two", NARRATING),
        ("Herator explained stymie.", "narrator explain stymie", NARRATING),
        ("I never went back. Attends my scene.", "that ends my scene", "committee/reflection"),
        ("She smiled, then rolls the night move.", "ben rolls the night move", "public-access/day"),
        ("Narrator said Alice is a claim to do.", "narrator set alice acclaim to two", NARRATING),
        ("I dares not.", "i dare say not", "committee/scene"),
    ],
)
def test_a_phrase_that_the_free_reading_only_misspells_is_taken(free, vosk, scene):
    assert decided(free, vosk=vosk, scene=scene).match.intent == meaning_of(scene, vosk)[0]
    assert decided(free, scene=scene).match is None


@pytest.mark.parametrize(
    ("free", "vosk"),
    [
        ("I put forward a fix.", "i put forward a six"),
        ("I put forward to the captain.", "i put forward two"),
        ("I put forward for the others.", "i put forward four"),
        ("Narrator, set the target for the next hazard.", "narrator set the target to four"),
        ("I call upon my uncle for aid.", "i call upon my desire for aid"),
        ("The narrator explained stymie.", "narrator explain stymie"),
        ("Does my desire make it harder?", "my desire makes it harder"),
        ("I never call upon my desire for aid.", "i call upon my desire for aid"),
        ("Narrator, sat the target to twelve.", "narrator set the target to twenty"),
        ("Narrator, set the target to plenty.", "narrator set the target to twenty"),
    ],
)
def test_a_likeness_of_sound_changes_no_number_and_makes_no_command_of_story(free, vosk):
    scene = "committee/attribute" if "desire" in vosk else NARRATING
    assert meaning_of(scene, vosk)
    assert decided(free, vosk=vosk, scene=scene).match is None


def test_one_plain_word_for_another_is_no_misspelling():
    vosk, scene = "ben and clara are tied", "committee/glasses"
    assert decided("Ben and Clara are tired.", vosk=vosk, scene=scene).match is None
    assert decided("Then and Clara are tied.", vosk=vosk, scene=scene).match.intent == "tied"


def test_a_change_of_mind_is_never_smoothed_away():
    free, bent = "I put forward a three, no, four.", "I put forward a three and a four."
    assert decided(free, {bent: 3}, bent).reading.text == free


def test_a_short_answer_that_the_engines_dispute_is_asked_about():
    scene = "committee/had_finished"
    assert decided("No.", {"No.": 0, "Yes.": 2.5}, "yes", scene).is_doubtful
    assert not decided("No.", {"No.": 0, "Yes.": 2.5}, "no", scene).is_doubtful
    assert decided("You can cross it off.", {"Yeah.": 6}, "yeah", scene).match is None


@pytest.mark.parametrize(("chance", "is_a_call"), [(0.95, False), (0.3, True)])
def test_the_wake_word_replaces_only_a_word_that_the_engine_doubts(chance, is_a_call):
    attention, words = attention_at(NARRATING), ("the", "curator", "read", "the", "log")
    free = Reading("The curator read the log.", sureness=tuple((one, chance) for one in words))
    proposed = Proposed((phrase_finder(attention.book, attention.arming).find("narrator read the log"),), True)
    assert bool(decide(Readings((free,)), ParakeetReader.tolerance, attention, True, proposed).match) == is_a_call


def test_a_stray_word_before_the_wake_word_leaves_a_reading_without_it():
    assert [one.text for one in decided("A narrator, who's up?").rivals] == ["narrator, who's up?"]
    assert decided("A narrator lied to us.").rivals == ()

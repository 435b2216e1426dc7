"""How long a pause must be to end an utterance."""

import pytest

from assistant.hearing.decision import Decision
from assistant.hearing.endpoints import MID_PHRASE_PAUSE, REQUEST_PAUSE, pause_after
from assistant.hearing.finding import phrase_finder
from assistant.hearing.readings import Reading
from benchmarks.hearing import scenes


@pytest.mark.parametrize(
    ("text", "sureness", "pause"),
    [
        ("Narrator, new question, complexity two questions", 0.3, MID_PHRASE_PAUSE),
        ("Narrator, new secret, the", 0.3, MID_PHRASE_PAUSE),
        ("Narrator, new secret, twins", 0.9, REQUEST_PAUSE),
        ("Narrator, new secret, two twins", 0.3, REQUEST_PAUSE),
        ("Narrator, Ben takes the Condition Queasy", 0.3, REQUEST_PAUSE),
    ],
)
def test_a_word_that_is_guessed_in_the_breath_before_a_dictation_does_not_end_it(text, sureness, pause):
    attention, reading = (
        scenes.attention_at("public-access/day"),
        Reading(text, sureness=((text.split()[-1], sureness),)),
    )
    match = phrase_finder(attention.book, attention.arming).find(text)
    assert pause_after(Decision(reading, match), reading, attention) == pause

"""Which words over the assistant's voice are a player's."""

import pytest

from assistant.games import game_named
from assistant.hearing.decision import Decision
from assistant.hearing.finding import phrase_finder
from assistant.hearing.own_voice import OwnVoice, Played
from assistant.hearing.readings import Reading, Readings
from assistant.hearing.reports import Attention
from assistant.hearing.stretches import Stretch
from assistant.hearing.transcripts import is_own_voice
from assistant.hearing.vosk.proposer import Proposal
from assistant.language.grammar.arming import Arming

SENTENCES = ["Shall I resume?", "Resuming.", "Dawn of day two.", "Key prompts.", "Would you like a recap?", "Tell me."]


def counts_over(sentence, words, free):
    book = game_named("committee").book
    arming = Arming(("difficulty",), answers=("confirm", "decline", "stop", "difficulty"), bare=True)
    played = OwnVoice(Played(text, 2 * at, 2 * at + 2) for at, text in enumerate(SENTENCES))
    match, start = phrase_finder(book, arming).find(words), 2 * SENTENCES.index(sentence) + 1
    assert match
    heard = {"readings": Readings((free,)), "decision": Decision(Reading(words), match)}
    return not is_own_voice(Stretch(start, start + 0.5, True, Proposal(), **heard), played, Attention(book, arming))


@pytest.mark.parametrize(
    ("words", "over", "counts"),
    [
        ("No", "Key prompts.", False),
        ("That's right", "Key prompts.", False),
        ("Narrator, no", "Key prompts.", True),
        ("Stop", "Key prompts.", True),
        ("No", "Would you like a recap?", True),
        ("Yes", "Tell me.", True),
    ],
)
def test_a_bare_yes_or_no_waits_for_the_question(words, over, counts):
    assert counts_over(over, words, Reading(words)) == counts


@pytest.mark.parametrize(
    ("words", "free", "sureness", "over", "counts"),
    [
        ("Three", "Three.", 0.95, "Tell me.", True),
        ("Three", "Three.", 0.95, "Key prompts.", False),
        ("Eight", "Yeah, yeah.", 0.28, "Would you like a recap?", False),
        ("One", "Mm-hmm.", 0.9, "Would you like a recap?", False),
        ("Yeah", "Yeah.", 0.29, "Would you like a recap?", False),
        ("Difficulty three", "Difficult tree.", 0.9, "Key prompts.", True),
        ("Difficulty three", "Difficulty three.", 0.5, "Key prompts.", True),
        ("Difficulty three", "If it could be.", 0.5, "Key prompts.", False),
        ("Stop", "Top of it.", 0.5, "Key prompts.", True),
    ],
)
def test_what_is_left_of_an_echo_is_not_bent_into_an_answer(words, free, sureness, over, counts):
    assert counts_over(over, words, Reading(free, sureness=((free, sureness),))) == counts


@pytest.mark.parametrize(
    ("start", "end", "is_echo"), [(1.0, 2.2, True), (1.0, 6.0, True), (1.9, 2.5, True), (1.9, 3.1, False)]
)
def test_a_player_may_repeat_a_hint_as_soon_as_it_ends(start, end, is_echo):
    played = OwnVoice([Played('Finish, and say "and so I prevailed".', 0, 2)])
    assert played.said(("and", "so", "i", "prevailed"), start, end) == is_echo

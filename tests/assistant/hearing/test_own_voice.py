"""Which words over the assistant's voice are a player's."""

import pytest

from assistant.games import game_named
from assistant.hearing.decision import Decision
from assistant.hearing.finding import phrase_finder
from assistant.hearing.own_voice import OwnVoice, Played
from assistant.hearing.readings import Reading
from assistant.hearing.reports import Attention
from assistant.hearing.stretches import Stretch
from assistant.hearing.transcripts import is_own_voice
from assistant.hearing.vosk.proposer import Proposal
from assistant.language.grammar.arming import Arming

SENTENCES = ["Shall I resume?", "Resuming.", "Dawn of day two.", "Key prompts.", "Would you like a recap?", "Tell me."]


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
    book, arming = game_named("public-access").book, Arming(answers=("confirm", "decline", "stop"), bare=True)
    played = OwnVoice(Played(text, 2 * at, 2 * at + 2) for at, text in enumerate(SENTENCES))
    match, start = phrase_finder(book, arming).find(words), 2 * SENTENCES.index(over) + 1
    assert match
    stretch = Stretch(start, start + 0.5, True, Proposal(), decision=Decision(Reading(words), match))
    assert is_own_voice(stretch, played, Attention(book, arming)) != counts


@pytest.mark.parametrize(
    ("start", "end", "is_echo"), [(1.0, 2.2, True), (1.0, 6.0, True), (1.9, 2.5, True), (1.9, 3.1, False)]
)
def test_a_player_may_repeat_a_hint_as_soon_as_it_ends(start, end, is_echo):
    played = OwnVoice([Played('Finish, and say "and so I prevailed".', 0, 2)])
    assert played.said(("and", "so", "i", "prevailed"), start, end) == is_echo

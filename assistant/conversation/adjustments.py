"""Changing the user's preferences by voice."""

from typing import Any

from assistant.conversation import commands, events
from assistant.conversation.controls import Control
from assistant.conversation.conversation import Conversation
from assistant.errors import Problem
from assistant.files import preferences
from assistant.games.seating import player_names
from assistant.language.text.words import plain_words
from state_machine.clock import LONGEST_HOURGLASS
from state_machine.messages import Facts, require, require_range

_RATE_STEP = 30
_SHORTEST_WAKE_WORD = 5


def _change(conversation: Conversation, sentence: str, facts: Facts, **changes: Any) -> None:
    narration, trouble = conversation.narration, ""
    try:
        preferences.change(narration.preferences, **changes)
    except Problem as problem:
        trouble = str(problem)
    narration.say(narration.words(sentence, **(changes | facts)), trouble)
    conversation.open_moment()


def _within(value: int, allowed: range) -> int:
    return min(max(value, allowed[0]), allowed[-1])


def change_rate(conversation: Conversation, command: commands.ChangeRate) -> None:
    rate = conversation.narration.rate + _RATE_STEP * command.step
    set_rate(conversation, commands.SetRate(_within(rate, preferences.RATES)))


def set_rate(conversation: Conversation, command: commands.SetRate) -> None:
    rate = require_range(command.number, preferences.RATES[0], preferences.RATES[-1])
    narration = conversation.narration
    if narration.ear:
        narration.earphones.set_rate(narration.ear, rate)
        narration.say(narration.words("rate_set", rate=rate))
        conversation.open_moment()
    else:
        _change(conversation, "rate_set", {}, rate=rate)


def change_volume(conversation: Conversation, command: commands.ChangeVolume) -> None:
    volume = conversation.narration.preferences.volume + command.step
    set_volume(conversation, commands.SetVolume(_within(volume, preferences.VOLUMES)))


def set_volume(conversation: Conversation, command: commands.SetVolume) -> None:
    volume = require_range(command.number, preferences.VOLUMES[0], preferences.VOLUMES[-1])
    _change(conversation, "volume_set", {}, volume=volume)


def next_voice(conversation: Conversation, command: commands.NextVoice) -> None:
    names, present = conversation.narration.voice.names(), conversation.narration.preferences.voice
    require(len(names) > 1, events.NoOtherVoice())
    following = (names.index(present) if present in names else 0) + 1
    _change(conversation, "voice_set", {}, voice=names[following % len(names)])


def change_level(conversation: Conversation, command: commands.ChangeLevel) -> None:
    levels = preferences.LEVELS
    index = levels.index(conversation.narration.preferences.level) + command.step
    set_level(conversation, commands.SetLevel(levels[_within(index, range(len(levels)))]))


def set_level(conversation: Conversation, command: commands.SetLevel) -> None:
    _change(conversation, "level_set", {}, level=command.level)


def set_cues(conversation: Conversation, command: commands.SetCues) -> None:
    _change(conversation, "cues_set", {}, cues=command.cues, warning_cues=command.cues)


def set_warning_cues(conversation: Conversation, command: commands.SetWarningCues) -> None:
    _change(conversation, "cues_set", {"cues": command.cues}, warning_cues=command.cues)


def set_warnings(conversation: Conversation, command: commands.SetWarnings) -> None:
    marks = [one for one in (command.first, command.second, command.third) if one is not None]
    length = 60 * command.minutes + command.seconds
    times = [*marks, length] if length or not marks else marks
    seconds = sorted({require_range(value, 1, LONGEST_HOURGLASS) for value in times}, reverse=True)
    _change(conversation, "warnings_set", {"seconds": seconds}, warnings=seconds)


def set_wake_word(conversation: Conversation, command: commands.SetWakeWord) -> None:
    words = plain_words(command.text)
    names = [plain_words(said) for said, _ in player_names(conversation.ledger.state)]
    fits = len(words) <= 2 and len("".join(words)) >= _SHORTEST_WAKE_WORD and words not in names
    require(fits and all(word.isascii() and word.isalpha() for word in words), events.BadWakeWord())
    _change(conversation, "wake_word_set", {}, wake_word=" ".join(words))


def set_sensitivity(conversation: Conversation, command: commands.SetSensitivity) -> None:
    _change(conversation, "sensitivity_set", {}, sensitivity=command.sensitivity)


def set_preference(conversation: Conversation, command: commands.SetPreference) -> None:
    facts = {"preference": command.preference, "value": command.value}
    _change(conversation, "preference_set", facts, **{command.preference: command.value})


ADJUSTMENTS: tuple[Control, ...] = (
    *(change_rate, set_rate, change_volume, set_volume, next_voice, change_level, set_level),
    *(set_cues, set_warning_cues, set_warnings, set_wake_word, set_sensitivity, set_preference),
)

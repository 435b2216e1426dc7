"""What the commands share in getting ready: preferences, a voice and engines."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager

from assistant.audio import devices
from assistant.cli import engine_choice
from assistant.cli.output import Terminal
from assistant.errors import Problem
from assistant.files import fault_log
from assistant.files import preferences as stored
from assistant.files.preferences import Preferences
from assistant.hearing.engines import Engines
from assistant.speaking.speaker_voice import SpeakerVoice
from assistant.speaking.voice import Speech, Voice

_DEVICES: dict[str, devices.Kind] = {"microphone": "input", "speaker": "output", "earphone": "output"}


def preferences_for(options: argparse.Namespace) -> Preferences:
    """A device that is named is remembered. The other options hold for this run."""
    preferences = stored.load()
    for key, kind in _DEVICES.items():
        if (name := getattr(options, key, None)) is not None:
            unset = name in ("", "none") or (name == "default" and key != "earphone")
            stored.change(preferences, **{key: "" if unset else devices.lasting_name(kind, devices.find(kind, name))})
    for key in ("whisper", "sensitivity", "screen_reader", "push_to_talk"):
        if value := getattr(options, key, None):
            setattr(preferences, key, value)
    return preferences


@contextmanager
def voice_for(preferences: Preferences, silent: bool) -> Iterator[tuple[Voice, str]]:
    """A voice, and the reason if it has to be a silent one. A problem inside is spoken on its way out."""
    voice, trouble = Voice(), ""
    if not silent:
        try:
            voice = SpeakerVoice(preferences)
        except Problem as problem:
            trouble = str(problem)
            fault_log.note(trouble)
    try:
        yield voice, trouble
    except Problem as problem:
        if not preferences.screen_reader:
            voice.tone("trouble", in_turn=True)
            voice.say(Speech(str(problem)))
            voice.finish()
        raise
    finally:
        voice.close()


def engines_for(options: argparse.Namespace, preferences: Preferences, terminal: Terminal, voice: Voice) -> Engines:
    """For a recording. A live game offers the better ear aloud instead."""
    choice = engine_choice.choose(options, preferences, lambda text: terminal.announce(voice, text))
    if choice.trouble:
        terminal.announce(voice, choice.trouble)
    if not options.json and (advice := engine_choice.advice(options, stored.load())):
        terminal.note(advice)
    return choice.engines

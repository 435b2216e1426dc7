"""Opening the best engines that the options allow and this machine can run."""

import argparse
from dataclasses import dataclass, replace

from assistant.errors import Problem
from assistant.files.preferences import Preferences
from assistant.hearing.engines import Engines, open_engines
from assistant.speech_models import catalogue, speed
from assistant.speech_models.finding import (
    LIGHT,
    VOSK_AND_WHISPER,
    Announce,
    ModelFolders,
    find_models,
    installed_whisper,
)

_THREADS = 2
_TOO_SLOW = "This computer is too slow for Parakeet, the better ear, so I will listen with the lighter one."
_HOW_TO_GET_IT = "To be heard much better, run table-narrator models download; it fetches {:.1f} gigabytes, once."


@dataclass(frozen=True)
class Choice:
    engines: Engines
    # Why Parakeet is not among them, though it is installed.
    trouble: str = ""


def wanted_by(options: argparse.Namespace) -> str:
    return VOSK_AND_WHISPER if options.engine == "auto" and options.whisper else str(options.engine)


def choose(options: argparse.Namespace, preferences: Preferences, announce: Announce) -> Choice:
    wanted = wanted_by(options)
    models = find_models(options.model, wanted, preferences.whisper, announce)
    if models.parakeet is None:
        return Choice(open_engines(models, _THREADS))
    has_lighter = bool(models.vosk or installed_whisper(preferences.whisper))
    try:
        better = _with_parakeet(Engines(), models, must_be_quick=wanted == "auto" and has_lighter)
    except Problem as problem:
        lighter = find_models(options.model, LIGHT, preferences.whisper, announce)
        return Choice(open_engines(lighter, _THREADS), str(problem))
    return Choice(replace(better, vosk=open_engines(ModelFolders(models.vosk), _THREADS).vosk))


def upgraded(engines: Engines) -> Engines:
    """These engines with the Parakeet that has just been installed, or a Problem that says why not."""
    return _with_parakeet(engines, ModelFolders(parakeet=catalogue.installed(catalogue.PARAKEET)), must_be_quick=True)


def _with_parakeet(engines: Engines, models: ModelFolders, must_be_quick: bool) -> Engines:
    parakeet = open_engines(ModelFolders(parakeet=models.parakeet), _THREADS).parakeet
    assert parakeet is not None
    if must_be_quick and not speed.is_quick_enough(parakeet.seconds_a_second, _THREADS):
        raise Problem(_TOO_SLOW)
    return replace(engines, parakeet=parakeet, whisper=None)


def advice(options: argparse.Namespace, preferences: Preferences) -> str:
    """How to get the better ear, unless it is here, other engines were asked for, or the user has said no."""
    has_declined = not (preferences.better_ear_offers_left or preferences.wants_better_ear)
    if wanted_by(options) != "auto" or has_declined or catalogue.installed(catalogue.PARAKEET):
        return ""
    return _HOW_TO_GET_IT.format(catalogue.catalogue()[catalogue.PARAKEET].megabytes / 1000)

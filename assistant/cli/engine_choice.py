"""Opening the best engines that the options allow and this machine can run."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, replace

from assistant.errors import Problem
from assistant.files import fault_log
from assistant.files.preferences import Preferences
from assistant.hearing.engines import Engines, open_engines
from assistant.libraries import absence, require_libraries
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
    # Why any that was wanted is not among them.
    trouble: str = ""


def wanted_by(options: argparse.Namespace) -> str:
    return VOSK_AND_WHISPER if options.engine == "auto" and options.whisper else str(options.engine)


def choose(options: argparse.Namespace, preferences: Preferences, announce: Announce) -> Choice:
    """An engine that won't run costs only itself, as long as another will."""
    wanted, problems = wanted_by(options), list[Problem]()

    @contextmanager
    def at_its_own_cost() -> Iterator[None]:
        try:
            yield
        except Problem as problem:
            fault_log.note(str(problem))
            problems.append(problem)

    def find(wanted: str) -> ModelFolders:
        return find_models(options.model, wanted, preferences.whisper, announce)

    if wanted in ("whisper", VOSK_AND_WHISPER):
        with at_its_own_cost():
            require_libraries("whisper")
    models, engines = find("vosk" if problems else wanted), Engines()
    if models.parakeet:
        has_lighter = bool(models.vosk or installed_whisper(preferences.whisper))
        with at_its_own_cost():
            engines = _with_parakeet(engines, models, must_be_quick=wanted == "auto" and has_lighter)
        models = models if engines.parakeet else find(LIGHT)
    if models.whisper:
        with at_its_own_cost():
            engines = open_engines(ModelFolders(whisper=models.whisper), _THREADS)
    if models.vosk:
        # One that the user has named is not passed over.
        with nullcontext() if options.model else at_its_own_cost():
            engines = replace(engines, vosk=open_engines(ModelFolders(models.vosk), _THREADS).vosk)
    if engines == Engines():
        raise problems[-1]
    if engines.whisper:
        engines.whisper.is_alone = engines.vosk is None
    return Choice(engines, " ".join(map(str, problems)))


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
    return absence("parakeet") or _HOW_TO_GET_IT.format(catalogue.catalogue()[catalogue.PARAKEET].megabytes / 1000)

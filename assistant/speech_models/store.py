"""Getting a model, or else its stand-in, while the user waits and is told how it goes."""

from collections.abc import Callable
from pathlib import Path

from assistant.errors import Problem
from assistant.files import fault_log
from assistant.speech_models.building import require_means
from assistant.speech_models.catalogue import Model, catalogue, installed
from assistant.speech_models.download import download, percent_held
from assistant.speech_models.failures import Interrupted

_LARGE_MEGABYTES = 1000
Announce = Callable[[str], None]


def download_usable(name: str, announce: Announce) -> Path:
    """That model, or else its stand-in."""
    model = catalogue()[name]
    try:
        return installed(name) or _download_aloud(name, model, announce)
    except Problem as problem:
        # Starting on another would waste what has come.
        if isinstance(problem, Interrupted) or not model.stand_in:
            raise
        fault_log.note(str(problem))
    announce(f"I could not get {model.title}, so I will use {catalogue()[model.stand_in].title}.")
    return download_usable(model.stand_in, announce)


def _download_aloud(name: str, model: Model, announce: Announce) -> Path:
    require_means(model)
    told, step = percent_held(name, model), 10 if model.megabytes >= _LARGE_MEGABYTES else 25
    announce(f"Downloading {model.title}, {model.megabytes} megabytes{f', from {told} percent' if told else ''}.")

    def on_percent(percent: int) -> None:
        nonlocal told
        if percent < 100 and percent // step > told // step:
            told = percent
            announce(f"{percent // step * step} percent.")
        elif percent == 100 and model.kind in ("parakeet", "whisper"):  # The others are ready in a moment.
            announce(f"Building {model.title}.")

    home = download(name, model, on_percent, announce)
    announce(f"{model.title} is ready.")
    return home

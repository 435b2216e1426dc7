"""Which speech engines this machine has, fetching them on the first run."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from assistant.errors import Problem
from assistant.files import folders
from assistant.hearing.judge import Judge
from assistant.hearing.listener import Listener
from assistant.hearing.reports import Attention
from assistant.hearing.vosk_engine import VoskEngine
from assistant.hearing.vosk_listener import VoskListener
from assistant.hearing.whisper_engine import WhisperEngine
from assistant.hearing.whisper_listener import WhisperListener
from assistant.speech_models import catalogue


@dataclass(frozen=True)
class Engines:
    vosk: VoskEngine | None
    whisper: WhisperEngine | None

    def description(self) -> str:
        if self.vosk and self.whisper:
            return "Listening with Vosk and Whisper."
        return "Listening with Vosk alone." if self.vosk else "Listening with Whisper alone, which is slower."

    def listener(self, attention: Attention) -> Listener:
        if self.vosk:
            return VoskListener(self.vosk, Judge(self.vosk, self.whisper), attention)
        assert self.whisper is not None
        return WhisperListener(self.whisper, attention)


def find_models(
    vosk_folder: Path | None, wanted: str, whisper_size: str, announce: Callable[[str], None]
) -> tuple[Path | None, Path | None]:
    """The folders of the Vosk and the Whisper model. `wanted` is "auto", "vosk" or "whisper"."""
    whisper = f"whisper-{whisper_size}"
    if whisper not in catalogue.catalogue():
        raise Problem(f"There is no model called {whisper}; choose another with --whisper, such as base.en.")
    found: dict[str, Path | None] = {}
    if wanted != "whisper":
        found[catalogue.VOSK] = catalogue.find_vosk(vosk_folder)
    if wanted != "vosk":
        found[whisper] = catalogue.usable(whisper)
    can_listen, problems = any(found.values()), []
    for name in [name for name, folder in found.items() if folder is None]:
        # Once it can listen, a model that could not be had is not tried again: a game opens no connection.
        given_up = folders.models() / f"{name}.unavailable"
        if can_listen and given_up.exists():
            continue
        try:
            found[name] = _download(name, announce)
        except Problem as problem:
            problems.append(problem)
            announce(f"I could not get {catalogue.catalogue()[name].title}.")
            with suppress(OSError):
                given_up.touch()
    if not any(found.values()):
        raise Problem(f"I have no speech model, because {problems[-1]}")
    return found.get(catalogue.VOSK), found.get(whisper)


def _download(name: str, announce: Callable[[str], None]) -> Path:
    from assistant.speech_models import store  # Imported late: a usual start needs no HTTP library.

    return store.download_usable(name, announce)


def open_engines(vosk: Path | None, whisper: Path | None, threads: int | None = None) -> Engines:
    threads = threads or (1 if vosk else 2)  # The other core is for Vosk, which reads each clip at the same time.
    return Engines(VoskEngine(vosk) if vosk else None, WhisperEngine(whisper, threads) if whisper else None)


def load_engines(
    vosk_folder: Path | None,
    wanted: str,
    whisper_size: str,
    announce: Callable[[str], None],
    threads: int | None = None,
) -> Engines:
    return open_engines(*find_models(vosk_folder, wanted, whisper_size, announce), threads)

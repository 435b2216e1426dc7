"""The speech engines that are open, and the listener that they make."""

from dataclasses import dataclass
from functools import cached_property

from assistant.hearing.light_reader import LightReader
from assistant.hearing.listener import Listener
from assistant.hearing.parakeet.network import Network
from assistant.hearing.parakeet.reader import ParakeetReader
from assistant.hearing.readings import Reader
from assistant.hearing.reports import Attention
from assistant.hearing.vosk.engine import VoskEngine
from assistant.hearing.whisper.engine import WhisperEngine
from assistant.speech_models.finding import ModelFolders


@dataclass(frozen=True)
class Engines:
    vosk: VoskEngine | None = None
    parakeet: Network | None = None
    whisper: WhisperEngine | None = None

    def description(self) -> str:
        reader = "Parakeet" if self.parakeet else "Whisper" if self.whisper else ""
        if self.vosk:
            return f"Listening with Vosk and {reader}." if reader else "Listening with Vosk alone."
        return f"Listening with {reader} alone, which is slower."

    @cached_property
    def reader(self) -> Reader:
        if self.parakeet:
            return ParakeetReader(self.parakeet)
        return LightReader([one for one in (self.vosk, self.whisper) if one], has_grammar=self.vosk is not None)

    def listener(self, attention: Attention) -> Listener:
        return Listener(self.vosk, self.reader, attention)


def open_engines(models: ModelFolders, threads: int = 2) -> Engines:
    return Engines(
        VoskEngine(models.vosk) if models.vosk else None,
        Network(models.parakeet, threads) if models.parakeet else None,
        WhisperEngine(models.whisper, threads, is_alone=not models.vosk) if models.whisper else None,
    )

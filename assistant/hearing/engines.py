"""The speech engines that are open, and the listener that they make."""

from dataclasses import dataclass

from assistant.hearing.judge import Judge
from assistant.hearing.listener import Listener
from assistant.hearing.parakeet.network import Network
from assistant.hearing.reports import Attention
from assistant.hearing.vosk_engine import VoskEngine
from assistant.hearing.vosk_listener import VoskListener
from assistant.hearing.whisper_engine import WhisperEngine
from assistant.hearing.whisper_listener import WhisperListener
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

    def listener(self, attention: Attention) -> Listener:
        if self.vosk:
            return VoskListener(self.vosk, Judge(self.vosk, self.whisper), attention)
        assert self.whisper is not None
        return WhisperListener(self.whisper, attention)


def open_engines(models: ModelFolders, threads: int = 2) -> Engines:
    return Engines(
        VoskEngine(models.vosk) if models.vosk else None,
        Network(models.parakeet, threads) if models.parakeet else None,
        WhisperEngine(models.whisper, threads) if models.whisper else None,
    )

"""What is known about a proposed phrase, and how that adds up to acting, asking or keeping still."""

from dataclasses import dataclass
from enum import Enum, auto


class Decision(Enum):
    ACT = auto()
    ASK = auto()
    IGNORE = auto()


@dataclass(frozen=True)
class Evidence:
    # Which engines are at work: "both", "vosk" or "whisper".
    setup: str
    # The length of the phrase, and how much the free reading sounds like it, from 0 to 1.
    sounds: int
    likeness: float
    confidence: float
    clarity: float
    errors: int
    woken: bool
    whole: bool
    # The free reading is itself this command.
    agreed: bool = False
    # It is another command, or it has a "not" or an "if" inside the phrase.
    rival: bool = False
    denied: bool = False
    # How much less likely the phrase is than the free reading, in nats.
    cost: float = 0.0


def score(evidence: Evidence) -> float:
    return -evidence.cost


def decide(evidence: Evidence, sensitivity: str) -> Decision:
    if evidence.agreed:
        return Decision.ACT
    return (
        Decision.ACT
        if evidence.cost < 6 and evidence.likeness > 0.6 and not evidence.denied
        else Decision.IGNORE
    )

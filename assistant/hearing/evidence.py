"""What is known about a proposed phrase, and how that adds up to acting, asking or keeping still."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

from assistant.hearing.readings import WHISPER
from assistant.hearing.testimony import Testimony
from assistant.language.context import SMALL_WORDS

# A logistic model for each set of engines, fitted by `python -m benchmarks.hearing fit` on the tuning voices.
WEIGHTS_FILE = Path(__file__).with_name("weights.json")
WEIGHTS: dict[str, dict[str, float]] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
# The score, in log odds, from which it acts. It asks about those that fall just short.
ACT_FROM = {"low": 1.5, "normal": 0.0, "high": -1.0}
_ASK_WITHIN = 0.7
_PLAINLY_ALIKE, _WORD_FOR_WORD = 0.8, 0.97
_PLAINLY_OTHER_SOUND = 15.0
_LONG_PHRASE_SOUNDS = 18
LIKE_WAKE_WORD = 0.7
# In log odds. The fit sees too little talk to learn it, so it is about the most that the tuning phrases can spare.
_UNHEARD_CALL_COST = 1.2
GRAMMAR = "grammar"


class Decision(Enum):
    ACT = auto()
    ASK = auto()
    IGNORE = auto()


@dataclass(frozen=True)
class Evidence:
    # The phrase: its length, and whether it has the wake word or is a bare answer.
    sounds: int
    woken: bool
    whole: bool
    clarity: float
    # By engine: "Vosk" and "Whisper" for their free readings, and GRAMMAR.
    testimonies: Mapping[str, Testimony]
    # The grammar's words are this command, give or take a word that sounds the same.
    guessed: bool = False
    # The clip's first word is not the speaker's first.
    mid_talk: bool = False
    # In nats, how much worse the phrase suits the audio than what was read: by sound alone, and as Whisper's text.
    sound_cost: float = 0.0
    text_cost: float = 0.0
    # In nats a word, how unsure Whisper was of its reading.
    doubt: float = 0.0

    @property
    def readings(self) -> dict[str, Testimony]:
        return {name: one for name, one in self.testimonies.items() if name != GRAMMAR}

    @property
    def mean_likeness(self) -> float:
        return sum(one.likeness for one in self.testimonies.values()) / len(self.testimonies)

    @property
    def weight_of_a_slip(self) -> float:
        """From 0 to 1. One wrong word makes a short phrase another sentence, and leaves a long one what it was."""
        return _LONG_PHRASE_SOUNDS / max(self.sounds, _LONG_PHRASE_SOUNDS)

    @property
    def sounds_otherwise(self) -> float:
        """From 0 to 1. A reading that suits the audio no better than the phrase is only another way to spell it."""
        return min(max(self.sound_cost, 0) / _PLAINLY_OTHER_SOUND, 1) * self.weight_of_a_slip

    @property
    def agreed(self) -> bool:
        """Whether the last and best of the free readings is this very command."""
        return list(self.testimonies.values())[-1].agreed

    @property
    def wake_likeness(self) -> float:
        return max(one.wake_likeness for one in self.readings.values())

    @property
    def is_unheard_call(self) -> bool:
        """The grammar finds the wake word in running talk many times an hour, where no free reading has it."""
        return self.woken and self.mid_talk and self.wake_likeness < LIKE_WAKE_WORD

    @property
    def is_story(self) -> bool:
        """A plain denial, or a question or a quotation that was read word for word, outweighs all else."""
        readings = list(self.readings.values())
        if readings[-1].in_story and readings[-1].likeness > _WORD_FOR_WORD:
            return True
        denials = sum(one.denied and one.likeness > _PLAINLY_ALIKE for one in self.testimonies.values())
        return all(one.in_story for one in readings) or (denials > len(readings) / 2 and not self.woken)

    @property
    def model(self) -> str:
        engines = " and ".join(self.readings)
        return f"{engines}, answer" if self.whole else engines


def features(evidence: Evidence) -> dict[str, float]:
    sounds = min(evidence.sounds, 36)
    length = math.log(sounds / 14)
    found: dict[str, float] = {"bias": 1, "length": length, "very long": sounds >= 26, "woken": evidence.woken}
    readings = evidence.readings
    found["wake word unlike"] = min(5 * (1 - evidence.wake_likeness), 2)
    if guess := evidence.testimonies.get(GRAMMAR):
        found |= {
            "guessed": evidence.guessed,
            "guessed, length": guess.agreed * length,
            "sounds guessed": (guess.likeness - 0.7) * sounds / 10,
            "best value unlike": 2 * (1 - max(one.value_likeness for one in evidence.testimonies.values())),
        }
    if len(readings) > 1:
        # Each engine garbles in its own way. When both have "hope" for "help", it was "hope".
        shared = frozenset.intersection(*(one.other_words for one in readings.values()))
        found["same other word"] = bool(shared - SMALL_WORDS)
        sure = math.exp(-evidence.doubt) * (not evidence.woken)
        found["same other word, sure"] = found["same other word"] * sure * evidence.sounds_otherwise
    found["sound cost"] = min(max(evidence.sound_cost * evidence.weight_of_a_slip, -10), 40) / 10
    if WHISPER in readings:
        found |= _of_whisper(evidence)
    for name, one in evidence.testimonies.items():
        own = _of_words(one) | (_of_reading(one, evidence) if name in readings else {})
        found |= {f"{name}: {feature}": value for feature, value in own.items()}
    return found


def _of_words(one: Testimony) -> dict[str, float]:
    plainly = min(max((one.likeness - 0.5) / 0.4, 0), 1)
    return {
        "unlike": min(5 * (1 - one.likeness), 2.5),
        "value unlike": 2 * (1 - one.value_likeness),
        "agreed": one.agreed,
        "rival": one.rival,
        "denied": one.denied * plainly,
        "in story": one.in_story * plainly,
    }


def _of_reading(one: Testimony, evidence: Evidence) -> dict[str, float]:
    in_talk, clear = not evidence.woken, (min(max(evidence.clarity, 18), 32) - 18) / 10
    return {
        "breaks": one.breaks - 1,
        # One or two words open the utterance: as like as not a "should" or a "do" that was garbled.
        "short lead": 0 < one.words_before <= 2 and in_talk and not evidence.mid_talk,
        # In a quiet room a reading deserves trust; in a noisy one, less.
        "disagreed, clear": clear * (not one.agreed) * in_talk * evidence.sounds_otherwise,
    }


def _of_whisper(evidence: Evidence) -> dict[str, float]:
    cost = evidence.text_cost
    return {
        "text cost": min(max(cost, -4), 40) / 10,
        "text cost a sound": min(max(cost, 0) / min(evidence.sounds, 36), 3),
        "sure text cost": min(max(cost, 0), 25) / 10 * math.exp(-evidence.doubt) * evidence.weight_of_a_slip,
        "doubt": min(evidence.doubt, 2),
        "question": evidence.testimonies[WHISPER].question and not evidence.woken,
    }


def score(evidence: Evidence) -> float:
    if evidence.is_story:
        return -math.inf
    weights = WEIGHTS[evidence.model]
    fitted = sum(weights.get(name, 0) * value for name, value in features(evidence).items())
    return fitted - _UNHEARD_CALL_COST * evidence.is_unheard_call


def decide(log_odds: float, sensitivity: str) -> Decision:
    short_by = ACT_FROM[sensitivity] - log_odds
    return Decision.ACT if short_by <= 0 else Decision.ASK if short_by <= _ASK_WITHIN else Decision.IGNORE

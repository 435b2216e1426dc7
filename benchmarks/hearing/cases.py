"""The clips of the benchmark: what is said, by which voice, and what should come of it."""

import hashlib
import random
import re
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from assistant.audio.samples import RATE, Samples, decoded, to_flac, trimmed
from assistant.files import folders
from assistant.language.numbers import read_number
from audio_fixtures.synthesis import speak
from benchmarks.hearing import acoustics, scenes, twists
from benchmarks.hearing.scenes import Meaning

# Where tables spend their time.
TALK_SCENES = (
    "committee/scene",
    "committee/narrating",
    "public-access/day",
    "committee/reflection",
    "public-access/tape",
)
_SPEEDS, _PITCHES = (0.9, 1.0, 1.1, 1.2), (0.92, 1.0, 1.08)
_WORDS_PER_CLIP, _CLIPS_AN_HOUR = 150, 72
_IN_A_HAZARD = (
    *("toast", "challenge", "difficulty", "desire_aid", "desire_harder", "use_attribute", "put_forward"),
    *("use_resource", "use_descriptor", "dire_need", "help", "cannot_help", "prevailed", "raise_attribute"),
    *("end_scene", "no_consequence", "embarrassed", "half_full", "tied", "lose", "goes_on", "applause"),
    *("where", "what_can_i_say", "repeat", "stop", "undo", "redo", "pause", "resume", "time_left", "my_dice"),
)


@dataclass(frozen=True)
class Case:
    kind: str  # "phrase", "answer", "stray word", "near miss", "twisted phrase" or "talk".
    split: str
    scene: str
    expected: Meaning | None = None
    # Synthetic speech: the talk before, the phrase, and the talk after. Or else a real recording.
    parts: tuple[str, str, str] = ("", "", "")
    voice: tuple[str, float, float] = ("", 1.0, 1.0)
    recording: Path | None = None
    open_ended: bool = False

    def sound(self, condition: str, data: Path) -> tuple[Samples, float]:
        """The clip in its room, and the time at which the phrase ends."""
        if self.recording:
            pieces = [trimmed(acoustics.load(self.recording), RATE // 50)]
        else:
            pieces = [_spoken(text, self.voice) if text else np.zeros(0, np.float32) for text in self.parts]
            pieces[0] = np.pad(pieces[0], (0, RATE // 10 if self.parts[0] else 0))
            pieces[2] = np.pad(pieces[2], (RATE // 20 if self.parts[2] else 0, 0))
        chance = random.Random(f"{self.parts}{self.voice}{self.recording and self.recording.name}")
        sound = acoustics.in_room(np.concatenate(pieces), condition, data, self.split, chance)
        return sound, acoustics.LEAD + sum(map(len, pieces[:2])) / RATE


def _spoken(text: str, voice: tuple[str, float, float]) -> Samples:
    path = (
        folders.models().parent
        / "benchmark-audio"
        / f"{hashlib.sha256(f'{text}{voice}'.encode()).hexdigest()[:24]}.flac"
    )
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_suffix(f".{random.getrandbits(32)}")
        unfinished.write_bytes(to_flac(speak(text, *voice)))
        unfinished.replace(path)
    return decoded(path.read_bytes(), RATE)


def _voice(split: str, chance: random.Random) -> tuple[str, float, float]:
    return chance.choice(scenes.SCRIPT[split]["voices"]), chance.choice(_SPEEDS), chance.choice(_PITCHES)


def phrase_cases(split: str) -> list[Case]:
    """Each phrase alone and in narration. Those said all evening, without the wake word, get twice the clips."""
    cases = []
    for phrase in scenes.phrases():
        chance = random.Random(f"{split}{phrase.text}")
        for take in range(2 if phrase.text.startswith("Narrator") else 4):
            before, after = scenes.narration(split, chance) if take % 2 and not phrase.stands_alone else ("", "")
            parts = (before and f"{before},", phrase.text + ("," if after else "."), after and f"{after}.")
            expected = scenes.meaning_of(phrase.scene, phrase.text)
            cases.append(
                Case(
                    "phrase",
                    split,
                    phrase.scene,
                    expected,
                    parts,
                    _voice(split, chance),
                    None,
                    phrase.open_ended,
                )
            )
    return cases


def near_miss_cases(split: str) -> list[Case]:
    return [
        Case(
            "near miss",
            split,
            scene,
            None,
            ("", f"{text}.", ""),
            _voice(split, random.Random(f"{text}{take}")),
        )
        for scene, text in scenes.near_misses(split)
        for take in range(2)
    ]


def twisted_cases(split: str, data: Path) -> list[Case]:
    """More near misses to fit on: each story phrase twisted, alone and in narration."""
    cases, vocabulary = [], twists.vocabulary(talk_lines(split, data))
    for phrase in scenes.phrases():
        chance = random.Random(f"{split} twisted {phrase.text}")
        for take, text in enumerate(twists.of(phrase, vocabulary, chance)):
            before, after = scenes.narration(split, chance) if take % 2 else ("", "")
            parts = (before and f"{before},", text + ("," if after else "."), after and f"{after}.")
            cases.append(Case("twisted phrase", split, phrase.scene, None, parts, _voice(split, chance)))
    return cases


def answer_cases(split: str, data: Path) -> list[Case]:
    """Real people's digits, yes, no and stop, straight after a question."""
    cases = []
    for path in sorted((data / "words").glob("*/*.flac")):
        word, speaker = path.parent.name, path.name.split("_")[0]
        scene = "public-access/clues" if read_number([word], 0) else "committee/had_finished"
        if word != "forward" and int(speaker, 16) % 2 == (split == "report"):
            cases.append(Case("answer", split, scene, scenes.meaning_of(scene, word), recording=path, open_ended=True))
    return cases


def stray_word_cases(split: str, data: Path) -> list[Case]:
    """The same words after a question that they don't answer."""
    other = {"public-access/clues": "committee/had_finished", "committee/had_finished": "public-access/clues"}
    answers = [case for case in answer_cases(split, data) if case.expected != ("stop", {})]
    return [replace(case, kind="stray word", scene=other[case.scene], expected=None) for case in answers]


def talk_lines(split: str, data: Path) -> list[str]:
    """One episode is for tuning, and the rest for the report."""
    files = sorted((data / "talk").glob("*.txt"))
    chosen = files[:1] if split == "tuning" else files[1:]
    return [line for file in chosen for line in file.read_text(encoding="utf-8").splitlines() if line.strip()]


def talk_cases(split: str, data: Path, hours: float) -> list[Case]:
    """Real read speech, then table talk by synthetic voices, about 150 words a minute."""
    chance = random.Random(split)
    recordings = acoustics.speech_files(data, split)[: int(hours * 120)]
    cases = [Case("talk", split, chance.choice(TALK_SCENES), recording=path) for path in recordings]
    words = re.sub(r"[^\w'.,?! ]", " ", " ".join(talk_lines(split, data))).split()
    # flite makes an hour of speech in under a minute, where Piper takes several.
    voices = scenes.SCRIPT[split]["voices"]
    quick = [voice for voice in voices if voice.startswith("flite")]
    for number in range(min(int(hours * _CLIPS_AN_HOUR), len(words) // _WORDS_PER_CLIP)):
        text = " ".join(words[number * _WORDS_PER_CLIP :][:_WORDS_PER_CLIP])
        clip = random.Random(f"{split}{number}")
        voice = (
            clip.choice(voices[:2] if number % 16 == 0 else quick),
            clip.choice(_SPEEDS[:2]),
            clip.choice(_PITCHES),
        )
        cases.append(Case("talk", split, TALK_SCENES[number % len(TALK_SCENES)], None, ("", text, ""), voice))
    return cases


def is_in_a_hazard(case: Case) -> bool:
    """Whether a Committee hazard, its help or its stymie is played with this phrase."""
    return case.expected is not None and case.expected[0] in _IN_A_HAZARD

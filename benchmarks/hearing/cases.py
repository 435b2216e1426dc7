"""The clips of the benchmark: what is said, by which voice, and what should come of it."""

import hashlib
import json
import random
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from assistant.audio.samples import RATE, Samples, decoded, to_flac, trimmed
from assistant.files import folders
from assistant.language.text.numbers import read_number
from audio_fixtures.synthesis import speak
from benchmarks.hearing import acoustics, scenes
from benchmarks.hearing.scenes import Meaning, Setting
from benchmarks.understanding.scoring import STORY, read_rows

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
_CALLS = Path(__file__).with_name("calls.toml")
_OWN_WORDS = Path(__file__).parents[1] / "understanding" / "tuning_lines"


@dataclass(frozen=True)
class Case:
    split: str
    setting: Setting
    # None if nothing should come of it.
    expected: Meaning | None = None
    # Synthetic speech: the talk before, the phrase, and the talk after. Or else a real recording.
    parts: tuple[str, str, str] = ("", "", "")
    voice: tuple[str, float, float] = ("", 1.0, 1.0)
    recording: Path | None = None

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


def _half(paths: Iterable[Path], split: str) -> list[Path]:
    return sorted(paths)[split == "report" :: 2]


def order_cases(split: str, data: Path) -> list[Case]:
    folder = data / "orders"
    labels = json.loads((folder / "labels.json").read_text(encoding="utf-8"))
    clips = _half(folder.glob("*.flac"), split)
    return [Case(split, folder / "phrases.toml", ("order", labels[path.name]), recording=path) for path in clips]


def call_cases(split: str, data: Path) -> list[Case]:
    clips = _half((data / "calls").glob("*/*.flac"), split)
    return [Case(split, _CALLS, (path.parent.name, {}), recording=path) for path in clips]


def phrase_cases(split: str, data: Path) -> list[Case]:
    """Each phrase alone and in narration. Those said all evening, without the wake word, get twice the clips."""
    cases = []
    for phrase in scenes.phrases():
        chance, expected = random.Random(f"{split}{phrase.text}"), scenes.meaning_of(phrase.scene, phrase.text)
        for take in range(2 if phrase.text.startswith("Narrator") else 4):
            before, after = scenes.narration(split, chance) if take % 2 and not phrase.stands_alone else ("", "")
            parts = (before and f"{before},", phrase.text + ("," if after else "."), after and f"{after}.")
            cases.append(Case(split, phrase.scene, expected, parts, _voice(split, chance)))
    return cases


def near_miss_cases(split: str, data: Path) -> list[Case]:
    return [
        Case(split, scene, None, ("", f"{text}.", ""), _voice(split, random.Random(f"{text}{take}")))
        for scene, text in scenes.near_misses(split)
        for take in range(2)
    ]


def own_words_cases(split: str, data: Path) -> list[Case]:
    """Requests of one utterance. The report's are understanding's own, and those to tune on lie beside the data."""
    folder = _OWN_WORDS if split == "report" else data.parent / "lines"
    rows = [row for file in sorted(folder.glob("*.tsv")) for row in read_rows(file)]
    return [
        Case(split, row, None, ("", row.line[0], ""), _voice(split, random.Random(row.line[0])))
        for row in rows
        if row.means != STORY and len(row.line) == 1
    ]


def answer_cases(split: str, data: Path) -> list[Case]:
    """Real people's digits, yes, no and stop, straight after a question."""
    cases = []
    for path in sorted((data / "words").glob("*/*.flac")):
        word, speaker = path.parent.name, path.name.split("_")[0]
        scene = "public-access/clues" if read_number([word], 0) else "committee/had_finished"
        if word != "forward" and int(speaker, 16) % 2 == (split == "report"):
            cases.append(Case(split, scene, scenes.meaning_of(scene, word), recording=path))
    return cases


def stray_word_cases(split: str, data: Path) -> list[Case]:
    """The same words after a question that they don't answer."""
    other: dict[Setting, str] = {
        "public-access/clues": "committee/had_finished",
        "committee/had_finished": "public-access/clues",
    }
    answers = [case for case in answer_cases(split, data) if case.expected != ("stop", {})]
    return [replace(case, setting=other[case.setting], expected=None) for case in answers]


def talk_lines(split: str, data: Path) -> list[str]:
    """One episode is for tuning, and the rest for the report."""
    files = sorted((data / "talk").glob("*.txt"))
    chosen = files[:1] if split == "tuning" else files[1:]
    return [line for file in chosen for line in file.read_text(encoding="utf-8").splitlines() if line.strip()]


def talk_cases(split: str, data: Path, hours: float) -> list[Case]:
    """Real read speech, then table talk by synthetic voices, about 150 words a minute."""
    chance = random.Random(split)
    recordings = acoustics.speech_files(data, split)[: int(hours * 120)]
    cases = [Case(split, chance.choice(TALK_SCENES), recording=path) for path in recordings]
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
        cases.append(Case(split, TALK_SCENES[number % len(TALK_SCENES)], None, ("", text, ""), voice))
    return cases

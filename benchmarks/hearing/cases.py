"""The clips of the benchmark: what is said, by which voice, and what should come of it."""

import json
import random
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from assistant.audio.samples import RATE, Samples, trimmed
from assistant.language.text.numbers import read_number
from audio_fixtures.synthesis import speak
from benchmarks.hearing import acoustics, scenes
from benchmarks.hearing.company import in_company
from benchmarks.hearing.scenes import Meaning, Setting
from benchmarks.hearing.voices import Said, by_anyone
from benchmarks.understanding.scoring import judge, read_rows

# Where tables spend their time.
TALK_SCENES = (
    "committee/scene",
    "committee/narrating",
    "public-access/day",
    "committee/reflection",
    "public-access/tape",
)
_WORDS_PER_CLIP, _CLIPS_AN_HOUR = 150, 72
# Hours of talk would take Kokoro hours to say.
_QUICK_VOICES = ("flite:slt", "flite:awb", "flite:rms")
_FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Case:
    split: str
    setting: Setting
    # A line for Kokoro, a real recording, or talk for a quicker voice.
    speech: Said | Path | str
    # None if nothing should come of it, or if the setting says what should.
    expected: Meaning | None = None

    @property
    def name(self) -> str:
        if isinstance(self.speech, Path):
            return "/".join(self.speech.parts[-2:])
        return self.speech if isinstance(self.speech, str) else f"{self.speech.text} ({self.speech.voice})"

    def sound(self, room: str, data: Path, company: str = "alone") -> tuple[Samples, float]:
        """The clip in its room, and the time at which the request ends."""
        tracks, chance = self.tracks(company)
        return acoustics.in_room(tracks, room, data, self.split, chance), tracks[0].end

    def tracks(self, company: str) -> tuple[list[acoustics.Track], random.Random]:
        """The request's comes first. With them is the chance from which the room is to be drawn."""
        chance, voice = random.Random(self.name), ""
        if isinstance(self.speech, Path):
            speech = trimmed(acoustics.load(self.speech), RATE // 50)
        elif isinstance(self.speech, str):
            speech = speak(self.speech, chance.choice(_QUICK_VOICES), pitch=chance.uniform(0.92, 1.08))
        else:
            speech, voice = self.speech.sound(), self.speech.voice
        return in_company(speech, voice, company, self.split, self._is_story, chance), chance

    def _is_story(self, line: str) -> bool:
        return isinstance(self.setting, Path) or not scenes.typed(self.setting, (line,))


def _half(paths: Iterable[Path], split: str) -> list[Path]:
    """In a fixed shuffle, as all the cases are, so that the first few are a fair sample."""
    half = sorted(paths)[split == "report" :: 2]
    return random.Random(split).sample(half, len(half))


def order_cases(split: str, data: Path) -> list[Case]:
    folder = data / "orders"
    labels = json.loads((folder / "labels.json").read_text(encoding="utf-8"))
    clips = _half(folder.glob("*.flac"), split)
    return [Case(split, folder / "phrases.toml", path, ("order", labels[path.name])) for path in clips]


def call_cases(split: str, data: Path) -> list[Case]:
    clips = _half((data / "calls").glob("*/*.flac"), split)
    return [Case(split, _FOLDER / "calls.toml", path, (path.parent.name, {})) for path in clips]


def phrase_cases(split: str, data: Path) -> list[Case]:
    phrases = scenes.phrases()
    return [
        Case(split, one.scene, by_anyone(f"{one.text}.", split), scenes.meaning_of(one.scene, one.text))
        for one in random.Random(split).sample(phrases, len(phrases))
    ]


def near_miss_cases(split: str, data: Path) -> list[Case]:
    return [Case(split, scene, by_anyone(f"{text}.", split)) for scene, text in scenes.near_misses(split)]


def request_cases(split: str, data: Path) -> list[Case]:
    return _understood(f"{split}.tsv", split)


def run_on_cases(split: str, data: Path) -> list[Case]:
    """A game's phrase, whose speaker goes on with an ending in their own words, or with story."""
    return _understood(f"run-ons-{split}.tsv", split)


def _understood(file: str, split: str) -> list[Case]:
    """Lines that are not understood when typed say nothing about hearing, and are left out."""
    rows = read_rows(_FOLDER / "requests" / file)
    return [
        Case(split, row, by_anyone(row.line[0], split))
        for row in random.Random(split).sample(rows, len(rows))
        if judge(row, [])[0] == "right"
    ]


def answer_cases(split: str, data: Path) -> list[Case]:
    """Real people's digits, yes, no and stop, straight after a question."""
    cases = []
    for path in sorted((data / "words").glob("*/*.flac")):
        word, speaker = path.parent.name, path.name.split("_")[0]
        scene = "public-access/clues" if read_number([word], 0) else "committee/had_finished"
        if word != "forward" and int(speaker, 16) % 2 == (split == "report"):
            cases.append(Case(split, scene, path, scenes.meaning_of(scene, word)))
    return random.Random(split).sample(cases, len(cases))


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
    cases = [Case(split, chance.choice(TALK_SCENES), path) for path in recordings]
    words = re.sub(r"[^\w'.,?! ]", " ", " ".join(talk_lines(split, data))).split()
    for number in range(min(int(hours * _CLIPS_AN_HOUR), len(words) // _WORDS_PER_CLIP)):
        text = " ".join(words[number * _WORDS_PER_CLIP :][:_WORDS_PER_CLIP])
        cases.append(Case(split, TALK_SCENES[number % len(TALK_SCENES)], text))
    return cases

"""Who spoke, on the laptop alone: python -m benchmarks.hearing.speakers {tuning,report} [ROW ...] --data FOLDER

A row is LINES/LEARNT/HEARD[/COMPANY], such as real/clean/table. A voice is learnt as by `--voice`, and then
changes seats. Each line is streamed through the listener once, and the prints that it made are judged at many tables.
"""

import argparse
import os
import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import numpy as np

from assistant.audio.samples import RATE, Samples, trimmed
from assistant.conversation import situation
from assistant.files import folders
from assistant.hearing.parakeet.network import Network
from assistant.hearing.parakeet.voice_space import VoiceSpace
from assistant.hearing.voice_learning import voiceprint_in
from assistant.hearing.voiceprints import KnownVoices, Verdict, Voiceprint
from assistant.language.text.utterance import Utterance
from assistant.speech_models import catalogue
from benchmarks.hearing import acoustics, cases, keeping, runs, scenes
from benchmarks.hearing.acoustics import LEAD, SEATS, Track
from benchmarks.hearing.company import in_company, story
from benchmarks.hearing.scenes import Setting
from benchmarks.hearing.voices import VOICES, Said

_WAYS = ("table/table", "clean/table", "table/clean", "table/loud")
_ROWS = (
    *(f"{lines}/{way}" for lines in ("requests", "real") for way in _WAYS),
    *("requests/table/table/between", "phrases/table/table", "real-short/table/table"),
)
_HEADINGS = (
    "| Row | Speakers | Lines | Right | Wrong | Stranger named | One known: right | One known: stranger named "
    "| Own voice ruled out | Stranger ruled out |"
)
# In seconds.
_LESSON, _BREATH = 10.0, 0.3
_TABLES_A_LINE = 40
_SCENE = "public-access/day"


class Speaker(NamedTuple):
    name: str
    lesson: Samples
    lines: list[tuple[Samples, Setting]]


def _kokoro(kind: Callable[[str, Path], list[cases.Case]], split: str, data: Path, most: int) -> Iterator[Speaker]:
    """Learnt from sentences of story."""
    lines = [(case.speech, case.setting) for case in kind(split, data)[:most] if isinstance(case.speech, Said)]
    for voice in VOICES[split]:
        told, lesson = sorted(story(split), key=lambda one: one.voice != voice), list[Samples]()
        while sum(map(len, lesson)) < _LESSON * RATE:
            lesson.append(np.pad(told[len(lesson)]._replace(voice=voice).sound(), (0, int(_BREATH * RATE))))
        own = [(said.sound(), setting) for said, setting in lines if said.voice == voice]
        yield Speaker(voice, np.concatenate(lesson)[: int(_LESSON * RATE)], own)


def _real(seconds: float, split: str, data: Path, most: int) -> Iterator[Speaker]:
    """Each has one recording, whose start is the lesson and whose end is the line."""
    recordings = (
        (path.stem, trimmed(acoustics.load(path), RATE // 50)) for path in acoustics.speech_files(data, split)
    )
    for name, speech in [one for one in recordings if len(one[1]) >= (_LESSON + 3) * RATE][:most]:
        yield Speaker(name, speech[: int(_LESSON * RATE)], [(speech[-int(seconds * RATE) :], _SCENE)])


_LINES = {
    "requests": partial(_kokoro, cases.request_cases),
    "phrases": partial(_kokoro, cases.phrase_cases),
    "real": partial(_real, 3.0),
    "real-short": partial(_real, 1.5),
}
# Of a request's own words, and of all of its stretch.
Prints = tuple[Voiceprint, Voiceprint | None]


@dataclass(frozen=True)
class _Noting(KnownVoices):
    noted: list[Prints] = field(default_factory=list, compare=False)

    def verdict(self, request: Voiceprint, wider: Voiceprint | None = None) -> Verdict:
        self.noted.append((request, wider))
        return Verdict()


@cache
def _voice_reader() -> keeping.KeepingVoices:
    if not (folder := catalogue.installed(catalogue.PARAKEET)):
        raise SystemExit("Run table-narrator models download first.")
    return keeping.KeepingVoices(VoiceSpace(Network(folder, 1)))


def _prints_of_line(sound: Samples, start: float, end: float, setting: Setting, own: Voiceprint) -> Prints | None:
    """Those of the utterance that holds most of the line, if any does."""
    noting, found = _Noting((("", own),)), list[tuple[float, Prints]]()
    assert not isinstance(setting, Path)
    attention = replace(situation.attention(scenes.clerk_at(setting).conversation), voices=noting)
    for report in runs.listeners("parakeet", is_keeping=True)(attention).feed(np.pad(sound, (0, RATE))):
        if isinstance(report, Utterance) and report.text and report.started is not None and report.ended is not None:
            found.append((min(report.ended, end) - max(report.started, start), noting.noted[-1]))
    return max((one for one in found if one[0] > 0), key=lambda one: one[0], default=(0, None))[1]


class Heard(NamedTuple):
    learnt: dict[str, Voiceprint]
    lines: list[tuple[str, Prints | None]]


def hear(row: str, split: str, data: Path, most: int, keep: Path) -> Heard:
    lines, learnt_in, room, company = [*row.split("/"), "alone"][:4]
    heard = Heard({}, [])
    for speaker in _LINES[lines](split, data, most):
        with keeping.kept_in(keep / "speakers" / f"{keeping.key_of(row, speaker.name)}.pickle"):
            chance = random.Random(speaker.name)
            seat = chance.randrange(SEATS)
            lesson = acoustics.in_room([Track(speaker.lesson, seat)], learnt_in, data, split, chance)
            if own := voiceprint_in([lesson], _voice_reader()):
                heard.learnt[speaker.name] = own
            for speech, setting in speaker.lines:
                tracks = in_company(speech, speaker.name, company, split, lambda line: True, chance)
                turn = seat + chance.randrange(1, SEATS) - tracks[0].seat
                tracks = [one._replace(seat=(one.seat + turn) % SEATS) for one in tracks]
                sound, start = acoustics.in_room(tracks, room, data, split, chance), LEAD + tracks[0].start
                prints = _prints_of_line(sound, start, start + len(speech) / RATE, setting, own) if own else None
                heard.lines.append((speaker.name, prints))
    return heard


def shares(heard: Heard) -> list[float]:
    """In percent, as in the headings. A line that was not heard, or whose speaker was not learnt, is not right."""
    counts, chance = Counter[int](), random.Random(0)
    for name, prints in heard.lines:
        for _ in range(_TABLES_A_LINE if prints else 0):
            assert prints is not None
            others = chance.sample([one for one in heard.learnt if one != name], SEATS)
            own, stranger, alone, other_alone = (
                KnownVoices(tuple((one, heard.learnt[one]) for one in table)).verdict(*prints)
                for table in ([name, *others[1:]], others, [name], others[:1])
            )
            outcomes = (own.speaker == name, own.speaker not in ("", name), stranger.speaker, alone.speaker)
            outcomes_alone = (other_alone.speaker, name in own.unlike, other_alone.unlike)
            counts.update(at for at, one in enumerate((*outcomes, *outcomes_alone)) if one)
    return [100 * counts[at] / (_TABLES_A_LINE * len(heard.lines)) for at in range(7)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("split", choices=("tuning", "report"))
    parser.add_argument("rows", nargs="*", default=_ROWS, help=f"the lines are {', '.join(_LINES)}")
    parser.add_argument("--data", type=Path, required=True, help="the folder of recordings")
    parser.add_argument("--most", type=int, default=100, help="lines in a row")
    parser.add_argument("--keep", type=Path, default=folders.models().parent / "benchmark-work", help="for slow work")
    options = parser.parse_args()
    print(_HEADINGS)
    for row in options.rows:
        heard = hear(row, options.split, options.data.resolve(), options.most, options.keep)
        figures = " | ".join(f"{share:.1f}" for share in shares(heard))
        print(f"| {row} | {len(heard.learnt)} | {len(heard.lines)} | {figures} |", flush=True)


if __name__ == "__main__":
    main()

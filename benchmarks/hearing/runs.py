"""One row of the benchmark: which clips, in which room, through which engines, and what came of each."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from assistant.files.preferences import Sensitivity
from assistant.hearing.engines import Engines, open_engines
from assistant.hearing.listener import Listener
from assistant.language.grammar.slots import DICTATED
from assistant.speech_models import catalogue
from assistant.speech_models.finding import ModelFolders
from benchmarks.hearing import acoustics, cases, keeping, phones, scenes, trials
from benchmarks.hearing.cases import Case
from benchmarks.hearing.trials import NewListener, Trial
from benchmarks.hearing.voices import Said
from benchmarks.understanding.scoring import Row

KINDS: dict[str, Callable[[str, Path], list[Case]]] = {
    "orders": cases.order_cases,
    "calls": cases.call_cases,
    "answers": cases.answer_cases,
    "stray-words": cases.stray_word_cases,
    "phrases": cases.phrase_cases,
    "near-misses": cases.near_miss_cases,
    "requests": cases.request_cases,
    "run-ons": cases.run_on_cases,
}
TALK = "talk"
ENGINES = {
    "parakeet": ("vosk", "parakeet"),
    "parakeet-alone": ("parakeet",),
    "vosk": ("vosk",),
    "whisper": ("whisper",),
    "vosk-and-whisper": ("vosk", "whisper"),
}


@dataclass(frozen=True)
class Run:
    kind: str
    room: str
    company: str
    split: str
    data: Path
    engines: str = "parakeet"
    sensitivity: Sensitivity = "normal"
    # Where work is kept. Without it the run is live, with both cores, and its times mean something.
    keep: Path | None = None
    # Where the phones are, if there are any.
    layout: str = ""

    def cases(self, most: int | None, hours: float) -> list[Case]:
        if self.kind == TALK:
            return cases.talk_cases(self.split, self.data, hours)
        return _cases(self.kind, self.split, self.data)[:most]


@cache
def _cases(kind: str, split: str, data: Path) -> list[Case]:
    return KINDS[kind](split, data)


@dataclass(frozen=True)
class Outcome:
    case: Case
    trial: Trial
    is_right: bool
    is_wrong: bool
    phrase_end: float
    # The speaker's phone, if they have one.
    phone: str = ""


def play(run: Run, case: Case) -> Outcome:
    name = keeping.key_of(run.kind, run.room, run.company, case.name, *filter(None, [run.layout]))
    with keeping.kept_in(run.keep and run.keep / run.engines / f"{name}.pickle"):
        version = keeping.version_of("**/*.py", "**/*.toml", "../benchmarks/hearing/*.py")
        return keeping.kept(keeping.key_of(version, run.sensitivity), lambda: _outcome(run, case))


def _outcome(run: Run, case: Case) -> Outcome:
    tracks, chance = case.tracks(run.company)
    places = phones.places_of(run.layout, run.room, tracks[0].seat) if run.layout else {}
    named = {phones.name_of(seat): place for seat, place in places.items()}
    sound = (
        phones.heard_by_all(tracks, run.room, named, run.data, run.split, chance)
        if named
        else acoustics.in_room(tracks, run.room, run.data, run.split, chance)
    )
    new_listener = listeners(run.engines, is_keeping=run.keep is not None)
    trial = trials.play(sound, case.setting, new_listener, run.sensitivity, in_talk=run.kind == TALK)
    right = [[case.expected]] if case.expected else []
    if isinstance(row := case.setting, Row):
        # Other commands with the same effect are right too.
        right = [scenes.typed(row, row.means), scenes.typed(row, row.line)]
    is_right = any(scenes.are_alike(trial.acted, one) for one in right)
    dictates = any(name in DICTATED for _, slots in trial.acted for name in slots)
    if trial.state and right and not (is_right or dictates) and isinstance(case.speech, Said):
        # So is the same change by other steps, as by an action and its late ending.
        lines = case.setting.means if isinstance(case.setting, Row) else (case.speech.text,)
        is_right = not isinstance(case.setting, Path) and trial.state == scenes.state_after(case.setting, lines)
    phone = phones.name_of(tracks[0].seat) if tracks[0].seat in places else ""
    return Outcome(case, trial, is_right, bool(trial.acted) and not is_right, tracks[0].end, phone)


@cache
def listeners(engines: str, is_keeping: bool, threads: int = 2) -> NewListener:
    folders = {"vosk": catalogue.find_vosk(None), "whisper": catalogue.usable("whisper-base.en")}
    folders["parakeet"] = catalogue.installed(catalogue.PARAKEET)
    if lacking := [name for name in ENGINES[engines] if folders[name] is None]:
        raise SystemExit(f"Run table-narrator models download {lacking[0]} first.")
    models = ModelFolders(**{name: folders[name] for name in ENGINES[engines]})
    if not is_keeping:
        return open_engines(models, threads).listener
    vosk = keeping.KeepingVosk(models.vosk) if models.vosk else None
    parakeet = keeping.KeepingNetwork(models.parakeet, 1) if models.parakeet else None
    whisper = open_engines(models, 1).whisper if models.whisper else None
    reader = keeping.KeepingReader(Engines(vosk, parakeet, whisper).reader)
    return lambda attention: Listener(vosk, reader, attention)

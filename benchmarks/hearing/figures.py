"""From trials to the tables and the plot in the manual."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from assistant.hearing.evidence import ACT_FROM, score
from benchmarks.hearing.fit import is_part
from benchmarks.hearing.trials import Trial

HEADINGS = ("Engines", "What is said", "Room", "Clips", "Right", "Wrong action", "Asked", "CPU")


def share(count: int, trials: Sequence[Trial]) -> str:
    return f"{100 * count / len(trials):.1f}%"


def row(engines: str, kind: str, condition: str, trials: Sequence[Trial]) -> str:
    hours = sum(trial.seconds for trial in trials) / 3600
    wrong, asked = sum(trial.wrong for trial in trials), sum(bool(trial.asked) for trial in trials)
    right = share(sum(trial.heard for trial in trials), trials) if trials[0].case.expected else ""
    cells = [str(len(trials)), right, share(wrong, trials), share(asked, trials)]
    if kind == "talk":
        cells = [
            f"{hours:.1f} h",
            "",
            *(str(sum(len(getattr(t, field)) for t in trials)) for field in ("acted", "asked")),
        ]
    cpu = sum(trial.cpu_seconds for trial in trials) / (3600 * hours)
    return f"| {' | '.join([engines, kind, condition, *cells, f'{cpu:.2f}'])} |"


def delays(trials: Sequence[Trial]) -> list[str]:
    lines = [
        "| From the end of | Clips | To the tone, median | 95th percentile | To the action, median |",
        "|" + " --- |" * 5,
    ]
    for label, open_ended in (("a closed phrase", False), ("a phrase that may go on", True)):
        heard = [t for t in trials if t.heard and t.case.open_ended == open_ended]
        tones, actions = ([1000 * (getattr(t, field) or 0) for t in heard] for field in ("tone_delay", "action_delay"))
        figures = (np.median(tones), np.percentile(tones, 95), np.median(actions))
        lines.append(f"| {label} | {len(heard)} | {' | '.join(f'{one:.0f} ms' for one in figures)} |")
    return lines


def trade_off(phrases: Sequence[Trial], near_misses: Sequence[Trial], threshold: float) -> tuple[float, float]:
    """The percent of phrases missed and of near misses acted on, were the judge's line drawn here."""

    def passes(trial: Trial) -> bool:
        wanted = trial.case.expected
        return any(
            score(evidence) >= threshold for found, evidence, _ in trial.weighed if not wanted or is_part(found, wanted)
        )

    return 100 - 100 * float(np.mean(list(map(passes, phrases)))), 100 * float(np.mean(list(map(passes, near_misses))))


def plot(path: Path, phrases: Sequence[Trial], near_misses: Sequence[Trial]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 4), layout="constrained")
    axes = figure.subplots()
    # The judge skips part of its work on hopeless phrases, so scores below this range aren't comparable.
    misses, false = zip(*(trade_off(phrases, near_misses, line) for line in np.arange(-3, 4.1, 0.25)), strict=True)
    (curve,) = axes.plot(false, misses)
    for name, line in ACT_FROM.items():
        missed, acted = trade_off(phrases, near_misses, line)
        axes.plot(acted, missed, "o", color=curve.get_color())
        axes.annotate(name, (acted, missed), xytext=(5, 5), textcoords="offset points")
    axes.set(xlabel="Near misses acted on, %", ylabel="Phrases missed, %", xlim=(0, 30), ylim=(0, 40))
    axes.set_title("Misses against false actions at the table (synthetic voices)")
    axes.grid(alpha=0.3)
    figure.savefig(path, dpi=110)

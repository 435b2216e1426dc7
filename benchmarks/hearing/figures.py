"""From outcomes to the rows of the manual's tables."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from benchmarks.hearing.runs import TALK, Outcome, Run

HEADINGS = "| What is said | Room | Company | Clips | Right | Wrong | Asked |\n" + "| --- " * 7 + "|"


def row(run: Run, outcomes: Sequence[Outcome]) -> str:
    trials = [one.trial for one in outcomes]
    if run.kind == TALK:
        counts = sum(len(one.acted) for one in trials), sum(len(one.asked) for one in trials)
        cells = [f"{sum(one.seconds for one in trials) / 3600:.1f} h", "", *map(str, counts)]
    else:
        shares = [(one.is_right, one.is_wrong, bool(one.trial.asked and not one.trial.acted)) for one in outcomes]
        cells = [str(len(trials)), *(f"{share:.1%}" for share in np.mean(shares, axis=0))]
    return f"| {' | '.join([run.kind, run.room, run.company, *cells])} |"


def speakers(outcomes: Sequence[Outcome]) -> str:
    taken = [(author, one.phone) for one in outcomes if one.is_right for author in one.trial.authors[:1]]
    right, wrong = (sum(bool(author) and (author == phone) == is_it for author, phone in taken) for is_it in (1, 0))
    return f"  Of {len(taken)} heard right, {right} had the right speaker, {wrong} a wrong one, and the rest none."


def costs(outcomes: Sequence[Outcome]) -> str:
    """Only a run that keeps nothing, on an idle machine, has times that mean something."""
    load = sum(one.trial.cpu_seconds for one in outcomes) / sum(one.trial.seconds for one in outcomes)
    heard = [one for one in outcomes if one.is_right]
    tones = [1000 * ((one.trial.tone_at or 0) - one.phrase_end) for one in heard] or [0]
    actions = [1000 * ((one.trial.action_at or 0) - one.phrase_end) for one in heard] or [0]
    return (
        f"  {load:.2f} of a core. The tone after {np.median(tones):.0f} ms, and {np.percentile(tones, 95):.0f} ms at "
        f"the 95th percentile; the action after {np.median(actions):.0f} ms."
    )


def fault(outcome: Outcome) -> str:
    case, trial = outcome.case, outcome.trial
    said = f"{case.name} {case.expected or ''}" if isinstance(case.speech, Path) else case.name[-130:]
    spoken = [f"{who}: {text}" if who else text for who, text in zip(trial.speakers, trial.utterances, strict=True)]
    utterances = spoken if len(spoken) < 8 else trial.answered
    verdict = "WRONG" if outcome.is_wrong else "speaker" if outcome.is_right else "asked" if trial.asked else "missed"
    return f"  {verdict}: {said} {outcome.phone} -> {utterances} {trial.acted or trial.asked or ''}"

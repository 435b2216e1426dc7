"""From outcomes to the rows of the manual's tables."""

from collections.abc import Sequence

import numpy as np

from benchmarks.hearing.runs import TALK, Outcome, Run

HEADINGS = "| What is said | Room | Clips | Right | Wrong action | Asked |\n" + "| --- " * 6 + "|"


def row(run: Run, outcomes: Sequence[Outcome]) -> str:
    trials = [one.trial for one in outcomes]
    if run.kind == TALK:
        counts = sum(len(one.acted) for one in trials), sum(len(one.asked) for one in trials)
        cells = [f"{sum(one.seconds for one in trials) / 3600:.1f} h", "", *map(str, counts)]
    else:
        shares = [(one.is_right, one.is_wrong, bool(one.trial.asked and not one.trial.acted)) for one in outcomes]
        cells = [str(len(trials)), *(f"{share:.1%}" for share in np.mean(shares, axis=0))]
    return f"| {' | '.join([run.kind, run.room, *cells])} |"


def costs(outcomes: Sequence[Outcome], speech_from: float) -> str:
    """Only a run that keeps nothing, on an idle machine, has times that mean something."""
    cpu, speech = sum(one.trial.cpu_seconds for one in outcomes), sum(one.phrase_end - speech_from for one in outcomes)
    seconds = sum(one.trial.seconds for one in outcomes)
    lines = [f"CPU: {cpu / seconds:.3f} of a core, {cpu / speech:.2f} s a second of speech."]
    for label, is_alone in (("that a pause follows", True), ("that talk follows", False)):
        heard = [one for one in outcomes if one.is_right and is_alone != bool(one.case.parts[2])]
        if tones := [1000 * ((one.trial.tone_at or 0) - one.phrase_end) for one in heard]:
            actions = [1000 * ((one.trial.action_at or 0) - one.phrase_end) for one in heard]
            lines.append(
                f"{len(heard)} phrases {label}: the tone after {np.median(tones):.0f} ms, "
                f"{np.percentile(tones, 95):.0f} ms at the 95th percentile; "
                f"the action after {np.median(actions):.0f} ms."
            )
    return "\n".join(lines)


def fault(outcome: Outcome) -> str:
    case, trial = outcome.case, outcome.trial
    said = (
        f"{case.recording.name} {case.expected or ''}" if case.recording else f"{case.parts[1][:90]} ({case.voice[0]})"
    )
    utterances = trial.utterances if len(trial.utterances) < 8 else trial.answered
    verdict = "WRONG" if outcome.is_wrong else "asked" if trial.asked else "missed"
    return f"  {verdict}: {said} -> {utterances} {trial.acted or ''}"

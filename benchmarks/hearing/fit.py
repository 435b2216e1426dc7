"""Fitting the judge's weights to the proposals that it weighed on the tuning voices."""

import json
from collections import defaultdict
from collections.abc import Iterable

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from assistant.hearing.evidence import WEIGHTS, WEIGHTS_FILE, features
from benchmarks.hearing.scenes import Meaning
from benchmarks.hearing.trials import Trial

_SHRINKAGE = 2.0
# An hour of talk stands for a whole evening's. Some twisted phrases can't be told from the real thing by any ear.
_COSTS = {"phrase": 1.0, "answer": 1.0, "stray word": 1.0, "near miss": 1.0, "twisted phrase": 0.4, "talk": 12.0}
# What each weight is expected to be. The fit is drawn toward these, and may not change their signs.
_EXPECTED = {
    "length": 0.5, "very long": 1, "guessed": 1.5, "guessed, length": 0.3, "sounds guessed": 0.7,
    "best value unlike": -1, "same other word": -0.7, "same other word, sure": -3,
    "wake word unlike": -1,
    "unlike": -0.2, "value unlike": -0.3, "agreed": 1, "rival": -1, "denied": -1.5, "in story": -1.5,
    "breaks": 0.2, "short lead": -0.4, "disagreed, clear": -0.8, "question": -0.7,
    "sound cost": -1, "text cost": -0.6, "text cost a sound": -0.3, "sure text cost": -0.5, "doubt": 0.6,
}  # fmt: skip


def expected_weight(feature: str) -> float:
    return _EXPECTED.get(feature.split(": ")[-1], 0)


def is_part(part: Meaning, whole: Meaning | None) -> bool:
    """A phrase without its ending is neither right nor wrong: the ending is looked for afterwards."""
    if whole is None or part[0] != whole[0] or part[1].get("player") != whole[1].get("player"):
        return False
    return all(whole[1].get(k) == v for k, v in part[1].items())


def fit(trials: Iterable[Trial]) -> None:
    rows = defaultdict(list)
    for trial in trials:
        for meaning, evidence, check in trial.weighed:
            right = is_part(meaning, trial.case.expected)
            # A runner-up to the right phrase loses to it anyway, so it says little about where the line lies.
            beaten = not right and any(is_part(m, trial.case.expected) for m, _, c in trial.weighed if c == check)
            cost = _COSTS[trial.case.kind] / (5 if beaten else 1)
            if not evidence.is_story:
                rows[evidence.model].append((features(evidence), right, cost))
    for model, samples in rows.items():
        names = list(samples[0][0])
        values = np.array([list(row.values()) for row, _, _ in samples], float)
        signs = np.array([1.0 if right else -1.0 for _, right, _ in samples])
        WEIGHTS[model] = dict(
            zip(names, _logistic(values, signs, np.array([s[2] for s in samples]), names), strict=True)
        )
    WEIGHTS_FILE.write_text(json.dumps(WEIGHTS, indent=1) + "\n", encoding="utf-8")


def _logistic(values: np.ndarray, signs: np.ndarray, costs: np.ndarray, names: list[str]) -> list[float]:
    expected = np.array([expected_weight(name) for name in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        margins, drift = signs * (values @ weights), weights - expected
        slope = -(costs * signs * expit(-margins)) @ values + 2 * _SHRINKAGE * drift
        return float(-costs @ log_expit(margins) + _SHRINKAGE * drift @ drift), slope

    bounds = [(0 if one > 0 else None, 0 if one < 0 else None) for one in expected]
    return [round(float(one), 2) for one in minimize(loss, np.zeros(len(names)), jac=True, bounds=bounds).x]

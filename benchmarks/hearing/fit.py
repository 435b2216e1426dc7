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
# A false action matters more than a miss, and an hour of talk stands for a whole evening's.
_COSTS = {"phrase": 1.0, "answer": 1.0, "stray word": 1.0, "near miss": 1.0, "talk": 5.0}
# What each weight is expected to be. The fit is drawn toward these, and may not change their signs.
_EXPECTED = {
    "length": 1, "very long": 1.5, "guess unlike": -0.7, "guessed": 2, "guessed in story": -2, "unlike": -0.4,
    "agreed": 2, "rival": -1.5, "denied": -1, "cost": -0.8, "reading doubt": 0.4, "duel unlike": -0.7,
    "duel lost": -0.7, "alone": 0.7,
    "value unlike": -0.7, "breaks": 0.4, "short lead": -0.7, "disagreed, clear": -0.8,
}  # fmt: skip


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
            rows[evidence.model].append((features(evidence), right, _COSTS[trial.case.kind] / (5 if beaten else 1)))
    for model, samples in rows.items():
        names = list(samples[0][0])
        values = np.array([list(row.values()) for row, _, _ in samples], float)
        signs = np.array([1.0 if right else -1.0 for _, right, _ in samples])
        WEIGHTS[model] = dict(
            zip(names, _logistic(values, signs, np.array([s[2] for s in samples]), names), strict=True)
        )
    WEIGHTS_FILE.write_text(json.dumps(WEIGHTS, indent=1) + "\n", encoding="utf-8")


def _logistic(values: np.ndarray, signs: np.ndarray, costs: np.ndarray, names: list[str]) -> list[float]:
    expected = np.array([_EXPECTED.get(name, 0) for name in names])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        margins, drift = signs * (values @ weights), weights - expected
        slope = -(costs * signs * expit(-margins)) @ values + 2 * _SHRINKAGE * drift
        return float(-costs @ log_expit(margins) + _SHRINKAGE * drift @ drift), slope

    bounds = [(0 if one > 0 else None, 0 if one < 0 else None) for one in expected]
    return [round(float(one), 2) for one in minimize(loss, np.zeros(len(names)), jac=True, bounds=bounds).x]

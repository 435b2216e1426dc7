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

_SHRINKAGE = 0.4
# A false action matters more than a miss, and an hour of talk stands for a whole evening's.
_COSTS = {"phrase": 1.0, "answer": 1.0, "stray word": 1.0, "near miss": 1.5, "talk": 8.0}
# More of these can only count against a phrase, whatever a small sample suggests.
_AGAINST = (
    "guess unlike",
    "guessed in story",
    "unlike",
    "rival",
    "denied",
    "cost",
    "hinted cost",
    "worst word",
)


def _is_part(part: Meaning, whole: Meaning | None) -> bool:
    """A phrase without its ending is neither right nor wrong: the ending is looked for afterwards."""
    return whole is not None and part[0] == whole[0] and all(whole[1].get(k) == v for k, v in part[1].items())


def fit(trials: Iterable[Trial]) -> None:
    rows = defaultdict(list)
    for trial in trials:
        for meaning, evidence, _ in trial.weighed:
            right = _is_part(meaning, trial.case.expected)
            rows[evidence.model].append((features(evidence), right, _COSTS[trial.case.kind]))
    for model, samples in rows.items():
        names = list(samples[0][0])
        values = np.array([list(row.values()) for row, _, _ in samples], float)
        signs = np.array([1.0 if right else -1.0 for _, right, _ in samples])
        WEIGHTS[model] = dict(
            zip(names, _logistic(values, signs, np.array([s[2] for s in samples]), names), strict=True)
        )
    WEIGHTS_FILE.write_text(json.dumps(WEIGHTS, indent=1) + "\n", encoding="utf-8")


def _logistic(values: np.ndarray, signs: np.ndarray, costs: np.ndarray, names: list[str]) -> list[float]:
    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        margins = signs * (values @ weights)
        slope = -(costs * signs * expit(-margins)) @ values + 2 * _SHRINKAGE * weights
        return float(-costs @ log_expit(margins) + _SHRINKAGE * weights @ weights), slope

    bounds = [(None, 0 if name in _AGAINST else None) for name in names]
    return [round(float(one), 2) for one in minimize(loss, np.zeros(len(names)), jac=True, bounds=bounds).x]

"""Fits the calibrated model to the labelled cases that the rules leave open."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from judge.casefiles import BadCases
from judge.cases import Ruling
from judge.examples import FOLDS, Example
from judge.features import describe
from judge.offline import by_finding, by_scorer
from judge.rules.examination import examine
from judge.scorer import Scorer, compress

# Only game-style cases have a category. They are few, and where they and the public labels
# disagree the game wins, so each counts several times.
GAME_WEIGHT = 3
PENALTY = 20
FEWEST = 20
_NEWTON_STEPS = 12


class Fit(NamedTuple):
    scorer: Scorer
    held_out: list[Ruling]  # for each example, from a model that saw nothing of its question


def fit(examples: Sequence[Example]) -> Fit:
    rulings: dict[int, Ruling] = {}
    open_cases: dict[int, dict[str, float]] = {}
    for index, example in enumerate(examples):
        examination = examine(example.case)
        if examination.finding:
            rulings[index] = by_finding(examination.finding)
        else:
            open_cases[index] = describe(examination)

    def train(skipped_fold: int | None) -> Scorer:
        kept = [index for index in open_cases if examples[index].fold != skipped_fold]
        return _regress([open_cases[index] for index in kept], [examples[index] for index in kept])

    scorers = [train(fold) for fold in range(FOLDS)]
    for index, features in open_cases.items():
        rulings[index] = by_scorer(scorers[examples[index].fold], features)
    return Fit(train(None), [rulings[index] for index in range(len(examples))])


def _regress(rows: list[dict[str, float]], examples: list[Example]) -> Scorer:
    """Ridge logistic regression on standardised features, by Newton's method."""
    labels = np.array([example.correct for example in examples], float)
    if min(labels.sum(), len(labels) - labels.sum()) < FEWEST:
        raise BadCases(
            f"Too few cases to fit: the rules must leave open {FEWEST} right and {FEWEST} wrong ones."
        )
    counts = np.array([GAME_WEIGHT if example.case.category else 1 for example in examples])
    raw = np.array([[compress(value) for value in row.values()] for row in rows])
    mean, spread = raw.mean(0), raw.std(0) + 1e-2
    inputs = np.column_stack([np.ones(len(raw)), (raw - mean) / spread])
    penalty = np.diag([0.0] + [PENALTY] * raw.shape[1])

    weights = np.zeros(inputs.shape[1])
    for _ in range(_NEWTON_STEPS):
        predicted = 0.5 + np.tanh(inputs @ weights / 2) / 2
        gradient = inputs.T @ (counts * (predicted - labels)) + penalty @ weights
        curvature = (inputs.T * (counts * predicted * (1 - predicted))) @ inputs + penalty
        weights -= np.linalg.solve(curvature, gradient)

    slopes = weights[1:] / spread
    named = {name: round(float(slope), 5) for name, slope in zip(rows[0], slopes, strict=True)}
    return Scorer(round(float(weights[0] - slopes @ mean), 5), named)

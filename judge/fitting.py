"""Fits the calibrated model to the labelled cases that the rules leave open."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from judge.casefiles import BadCases
from judge.cases import Ruling
from judge.derived import LISTS, derive
from judge.examples import FOLDS, Example
from judge.features import describe
from judge.offline import by_finding, by_scorer
from judge.rules.examination import examine
from judge.scorer import Scorer, compress

# Only game-style cases have a category. They are few, and where they and the public labels
# disagree the game wins, so each counts several times.
GAME_WEIGHT = 3
LIST_WEIGHT = 0.4  # more would catch more lists of guesses, and reject more fuller answers
LARGEST_SOURCE = 1000  # no other source counts for more open cases than this, or its habits would prevail
PENALTY = 10
FEWEST = 20
_NEWTON_STEPS = 12


class Fit(NamedTuple):
    scorer: Scorer
    held_out: list[Ruling]  # for each example, from a model that saw nothing of its question


class _Open(NamedTuple):
    example: Example
    features: dict[str, float]


def fit(examples: Sequence[Example]) -> Fit:
    outcomes = list(map(_settle, examples))
    cases = [outcome for outcome in outcomes if isinstance(outcome, _Open)]
    # A derived example teaches only what stray words mean.
    cases += [
        one for one in map(_settle, derive(examples)) if isinstance(one, _Open) and one.features["strays"]
    ]

    scorers = [_regress([case for case in cases if case.example.fold != fold]) for fold in range(FOLDS)]
    held_out = [
        by_scorer(scorers[one.example.fold], one.features) if isinstance(one, _Open) else one
        for one in outcomes
    ]
    return Fit(_regress(cases), held_out)


def _settle(example: Example) -> Ruling | _Open:
    examination = examine(example.case)
    return by_finding(examination.finding) if examination.finding else _Open(example, describe(examination))


def _weigh(examples: Sequence[Example]) -> list[float]:
    sizes = Counter(example.source for example in examples)

    def weight(example: Example) -> float:
        if example.source == LISTS:
            return LIST_WEIGHT
        return GAME_WEIGHT if example.case.category else min(1, LARGEST_SOURCE / sizes[example.source])

    return list(map(weight, examples))


def _regress(cases: list[_Open]) -> Scorer:
    """Ridge logistic regression on standardised features, by Newton's method."""
    examples, rows = [case.example for case in cases], [case.features for case in cases]
    labels = np.array([example.correct for example in examples], float)
    if min(labels.sum(), len(labels) - labels.sum()) < FEWEST:
        raise BadCases(
            f"Too few cases to fit: the rules must leave open {FEWEST} right and {FEWEST} wrong ones."
        )
    counts = np.array(_weigh(examples))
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

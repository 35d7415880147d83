"""Fits the calibrated model to the labelled cases that the rules leave open."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from judge.casefiles import BadCases
from judge.cases import Ruling
from judge.derived import FULLER, LISTS, STRANGERS, derive
from judge.examples import FOLDS, Example
from judge.features import Description, Shape, describe
from judge.offline import by_finding, by_scorer
from judge.rules.examination import examine
from judge.scorer import Regression, Scorer, compress

# Only game-style cases have a category. Where they and the public labels disagree the game wins, so
# each counts for more, except in the sets that hold nothing but hard cases.
GAME_WEIGHT = 3.0
OTHER_WEIGHT = 2.0
LARGEST_SOURCE = 1200  # no other source counts for more than this in all, or its habits would prevail
SOURCE_WEIGHTS = {
    "built-in extras": 0.7,
    "built-in meanings": 0.5,
    "built-in spellings": 1.0,
    "built-in garbled": 0.15,  # players seldom invent a word
    FULLER: 1.0,
    STRANGERS: 0.15,
    LISTS: 0.4,  # more would catch more lists of guesses, and reject more fuller answers
}
PENALTY = 45
FEWEST = 20
_NEWTON_STEPS = 12
_SLACK = 0.03  # keeps a feature that few cases have from being blown up


class Fit(NamedTuple):
    scorer: Scorer
    held_out: list[Ruling]  # for each example, from a model that saw nothing of its question


class _Open(NamedTuple):
    example: Example
    description: Description


def fit(examples: Sequence[Example]) -> Fit:
    outcomes = list(map(_settle, examples))
    cases = [outcome for outcome in outcomes if isinstance(outcome, _Open)]
    # A derived example teaches only what stray words and odd spellings mean.
    derived = [one for one in map(_settle, derive(examples)) if isinstance(one, _Open)]
    cases += [one for one in derived if one.description.shape in (Shape.FULLER, Shape.RESPELLED)]
    importance = _weigh([case.example for case in cases])
    tables = {shape: _Table(shape, cases, importance) for shape in Shape}

    def without(fold: int | None) -> Scorer:
        return {shape: table.regress(without=fold) for shape, table in tables.items()}

    scorers = list(map(without, range(FOLDS)))
    held_out = [
        by_scorer(scorers[one.example.fold], one.description) if isinstance(one, _Open) else one
        for one in outcomes
    ]
    return Fit(without(None), held_out)


def _settle(example: Example) -> Ruling | _Open:
    examination = examine(example.case)
    return by_finding(examination.finding) if examination.finding else _Open(example, describe(examination))


def _weigh(examples: Sequence[Example]) -> list[float]:
    sizes = Counter(example.source for example in examples)

    def weight(example: Example) -> float:
        if example.source in SOURCE_WEIGHTS:
            return SOURCE_WEIGHTS[example.source]
        if example.case.category:
            return GAME_WEIGHT
        return min(OTHER_WEIGHT, LARGEST_SOURCE / sizes[example.source])

    return list(map(weight, examples))


class _Table:
    """The open cases of one shape, as numbers."""

    def __init__(self, shape: Shape, cases: list[_Open], importance: list[float]) -> None:
        chosen = [at for at, case in enumerate(cases) if case.description.shape is shape]
        rows = [cases[at].description.features for at in chosen]
        self.shape = shape
        self.names = sorted({name for row in rows for name, value in row.items() if value})
        self.values = np.array([[compress(row.get(name, 0)) for name in self.names] for row in rows])
        self.labels = np.array([cases[at].example.correct for at in chosen], float)
        self.folds = np.array([cases[at].example.fold for at in chosen])
        self.importance = np.array(importance)[chosen]

    def regress(self, *, without: int | None) -> Regression:
        """Ridge logistic regression on standardised features, by Newton's method."""
        kept = self.folds != without
        raw, labels, importance = self.values[kept], self.labels[kept], self.importance[kept]
        if min(labels.sum(), len(labels) - labels.sum()) < FEWEST:
            raise BadCases(
                f"Too few cases to fit: the rules must leave open {FEWEST} right and {FEWEST} wrong "
                f"{self.shape} ones."
            )
        mean, spread = raw.mean(0), raw.std(0) + _SLACK
        inputs = np.column_stack([np.ones(len(raw)), (raw - mean) / spread])
        penalty = np.diag([0.0] + [PENALTY] * raw.shape[1])

        weights = np.zeros(inputs.shape[1])
        for _ in range(_NEWTON_STEPS):
            predicted = 0.5 + np.tanh(inputs @ weights / 2) / 2
            gradient = inputs.T @ (importance * (predicted - labels)) + penalty @ weights
            curvature = (inputs.T * (importance * predicted * (1 - predicted))) @ inputs + penalty
            weights -= np.linalg.solve(curvature, gradient)

        slopes = weights[1:] / spread
        named = {name: round(float(slope), 5) for name, slope in zip(self.names, slopes, strict=True)}
        return Regression(round(float(weights[0] - slopes @ mean), 5), named)

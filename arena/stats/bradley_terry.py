"""Fits Bradley-Terry ratings to totals of wins, draws and losses, so game order cannot matter.

A draw is half a win. Firth's correction keeps a perfect record finite and removes most of the
bias of small samples. Draws make results less noisy than the model assumes, so the intervals come
from a sandwich estimate that allows for them.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from players.intervals import Z_95

ELO_A_LOGIT = 400 / math.log(10)
MOST_STEPS = 500
# Counted with each pairing's games when its share of draws is estimated: a few draws prove little.
IMAGINED_DECISIVE_GAMES = 1

Floats: TypeAlias = NDArray[np.floating[Any]]


class Record(NamedTuple):
    """The games of `first` against `second`."""

    first: int
    second: int
    wins: int
    draws: int
    losses: int


@dataclass(frozen=True, slots=True)
class Strength:
    """A bound is None when no result limits that side, as when every game was won."""

    elo: float
    low: float | None
    high: float | None


def fit(records: Iterable[Record], anchors: Mapping[int, float]) -> dict[int, Strength]:
    """Rate everyone whom a chain of games links to an anchor. Anchors keep the Elo that they are given."""
    records = sorted(records)
    took_points = [(r.first, r.second) for r in records if r.wins or r.draws]
    took_points += [(r.second, r.first) for r in records if r.losses or r.draws]
    gave_points = [(giver, taker) for taker, giver in took_points]
    free = sorted(_reached(anchors, took_points + gave_points) - anchors.keys())
    strengths = {anchor: Strength(elo, elo, elo) for anchor, elo in anchors.items()}
    if free:
        capped, floored = _reached(anchors, took_points), _reached(anchors, gave_points)
        for who, elo, margin in zip(free, *_solve(records, free, anchors), strict=True):
            low, high = elo - margin if who in floored else None, elo + margin if who in capped else None
            strengths[who] = Strength(elo, low, high)
    return strengths


def _reached(starts: Iterable[int], arrows: list[tuple[int, int]]) -> set[int]:
    onward = defaultdict(list)
    for source, target in arrows:
        onward[source].append(target)
    reached = set(starts)
    frontier = list(reached)
    while frontier:
        new = set(onward[frontier.pop()]) - reached
        reached |= new
        frontier += new
    return reached


def _solve(
    records: list[Record], free: list[int], anchors: Mapping[int, float]
) -> tuple[list[float], list[float]]:
    slots = {who: slot for slot, who in enumerate(free)}
    records = [record for record in records if record.first in slots or record.second in slots]
    pairings = _Pairings(len(free), [(slots.get(r.first, -1), slots.get(r.second, -1)) for r in records])
    known = np.array([anchors.get(r.first, 0) - anchors.get(r.second, 0) for r in records]) / ELO_A_LOGIT
    wins, draws, losses = np.array([record[2:] for record in records], dtype=float).T
    games = wins + draws + losses

    logits: Floats = np.zeros(len(free))
    for _ in range(MOST_STEPS):
        expected = 1 / (1 + np.exp(-known - pairings.differences(logits)))
        information = games * expected * (1 - expected)
        inverse = pairings.inverse(information)
        leverage = information * pairings.variances(inverse)
        surplus = wins + draws / 2 - games * expected + leverage * (0.5 - expected)
        # The correction adds `leverage` games to each pairing, and the step must allow for them.
        step = pairings.solve(information * (1 + leverage / games), surplus)
        logits += np.clip(step, -1, 1)
        if np.abs(step).max() < 1e-4:
            break

    draw_share = np.minimum(draws, 2 * games * np.minimum(expected, 1 - expected))
    draw_share /= games + IMAGINED_DECISIVE_GAMES
    variances = pairings.sandwich(inverse, information - games * draw_share / 4)
    return (logits * ELO_A_LOGIT).tolist(), (Z_95 * ELO_A_LOGIT * np.sqrt(variances)).tolist()


class _Pairings:
    """Linear algebra on who played whom. Slot -1 stands for every anchor.

    When everyone played only anchors, as thousands of people do, each matrix is diagonal and is
    kept as a vector.
    """

    def __init__(self, size: int, slots: list[tuple[int, int]]) -> None:
        self._size = size
        self._first, self._second = np.array(slots).T % (size + 1)
        self._diagonal = all(-1 in pair for pair in slots)

    def differences(self, values: Floats) -> Floats:
        padded = np.append(values, 0)
        return np.asarray(padded[self._first] - padded[self._second])

    def inverse(self, weights: Floats) -> Floats:
        matrix = self._matrix(weights)
        return 1 / matrix if self._diagonal else np.linalg.inv(matrix)

    def solve(self, weights: Floats, surplus: Floats) -> Floats:
        matrix, totals = self._matrix(weights), self._totals(surplus, -surplus)
        return totals / matrix if self._diagonal else np.linalg.solve(matrix, totals)

    def variances(self, covariance: Floats) -> Floats:
        """Of each pairing's difference."""
        if self._diagonal:
            return np.abs(self.differences(covariance))
        padded, first, second = np.pad(covariance, (0, 1)), self._first, self._second
        return np.asarray(padded[first, first] + padded[second, second] - 2 * padded[first, second])

    def sandwich(self, inverse: Floats, weights: Floats) -> Floats:
        noise = self._matrix(weights)
        return inverse * noise * inverse if self._diagonal else np.diag(inverse @ noise @ inverse)

    def _totals(self, of_first: Floats, of_second: Floats) -> Floats:
        slots, values = np.append(self._first, self._second), np.append(of_first, of_second)
        return np.bincount(slots, values, self._size + 1)[:-1].astype(float)

    def _matrix(self, weights: Floats) -> Floats:
        totals = self._totals(weights, weights)
        if self._diagonal:
            return totals
        between = np.zeros((self._size + 1, self._size + 1))
        np.add.at(between, (self._first, self._second), weights)
        return np.diag(totals) - (between + between.T)[:-1, :-1]

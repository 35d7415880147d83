"""Elo differences, their 95% intervals and the precision that a number of games buys."""

import math
from dataclasses import dataclass
from statistics import NormalDist

from arena.stats.pairs import Results, boundary
from players.intervals import Z_95


@dataclass(frozen=True, slots=True)
class Estimate:
    """A perfect or a zero score has no finite Elo and only one bound; the missing values are None."""

    elo: float | None
    low: float | None
    high: float | None
    # The likelihood of superiority: the confidence that the true difference is above zero.
    superiority: float


def expected_score(elo: float) -> float:
    return 1 / (1 + math.pow(10, -elo / 400))


def elo_of(score: float) -> float:
    return 400 * math.log10(score / (1 - score))


def estimate(results: Results) -> Estimate:
    """The interval holds the scores that Pearson's test would not reject: Wilson's, for five outcomes."""
    if not results.games:
        return Estimate(None, None, None, 0.5)
    score = results.points / results.games

    def bound(towards: float) -> float | None:
        if score == towards:
            return None
        return elo_of(boundary(lambda s: results.chi_squared(s) < Z_95**2, inside=score, outside=towards))

    deviations = math.copysign(math.sqrt(abs(results.chi_squared(0.5))), score - 0.5)
    return Estimate(
        elo_of(score) if 0 < score < 1 else None, bound(0), bound(1), NormalDist().cdf(deviations)
    )


def precision(games: int) -> float:
    """Half the width of the interval for evenly matched players who never draw. Draws narrow it."""
    return elo_of(0.5 + Z_95 / (2 * math.sqrt(games + Z_95**2))) if games > 0 else math.inf

"""A player's results with the pair of games as the unit, and how well a true score explains them.

Two games from one opening are not independent, so each pair counts once, with one of five totals.
Nothing here assumes that there are many pairs: a hypothesis is judged by the likeliest distribution
of totals that agrees with it, which may put weight on totals that have not been seen.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

PAIR_TOTALS = (0, 0.5, 1, 1.5, 2)
BISECTIONS = 36


@dataclass(frozen=True, slots=True)
class Results:
    # How often each (points, games) occurred. A game whose partner is missing is a unit of its own.
    units: Mapping[tuple[float, int], int]

    @classmethod
    def of(cls, pairs: Iterable[Sequence[float]]) -> Self:
        """Each item holds the player's points in the games of one pair."""
        return cls(Counter((sum(points), len(points)) for points in pairs if points))

    @property
    def games(self) -> int:
        return sum(games * count for (_, games), count in self.units.items())

    @property
    def points(self) -> float:
        return sum(points * count for (points, _), count in self.units.items())

    @property
    def pentanomial(self) -> list[int]:
        return [self.units.get((total, 2), 0) for total in PAIR_TOTALS]

    def log_likelihood(self, score: float) -> float:
        """Of a true mean `score` a game, relative to that of the observed one."""
        tilt = self._tilt(score)
        return -sum(count * math.log1p(tilt * surplus) for surplus, count in self._surpluses(score))

    def chi_squared(self, score: float) -> float:
        """Pearson's statistic against a true mean `score` a game."""
        return self._tilt(score) * (self.points - self.games * score)

    def _surpluses(self, score: float) -> list[tuple[float, int]]:
        return [(points - games * score, count) for (points, games), count in sorted(self.units.items())]

    def _tilt(self, score: float) -> float:
        """The likeliest distribution with this mean is the observed one over 1 + tilt * surplus."""
        surpluses = self._surpluses(score)
        most_games = max(games for _, games in self.units)
        return boundary(
            lambda tilt: sum(count * surplus / (1 + tilt * surplus) for surplus, count in surpluses) > 0,
            inside=-1 / (most_games * (1 - score)),
            outside=1 / (most_games * score),
        )


def boundary(holds: Callable[[float], bool], *, inside: float, outside: float) -> float:
    """Where `holds` stops being true between the two values. Neither of them is tried."""
    for _ in range(BISECTIONS):
        middle = (inside + outside) / 2
        inside, outside = (middle, outside) if holds(middle) else (inside, middle)
    return (inside + outside) / 2

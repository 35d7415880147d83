"""The generalised sequential probability ratio test over pairs of games."""

import math
from dataclasses import dataclass
from typing import Literal

from arena.stats.elo import expected_score
from arena.stats.pairs import Results


@dataclass(frozen=True, slots=True)
class Sprt:
    """Tests H0, that the player is `elo0` above its opponent, against H1, that it is `elo1` above.

    Give it whole pairs in the order in which they were scheduled. Decisive games end sooner than
    drawn ones, so the order in which parallel games finish is biased.
    """

    elo0: float
    elo1: float
    alpha: float = 0.05
    beta: float = 0.05

    def __post_init__(self) -> None:
        if not -1000 <= self.elo0 < self.elo1 <= 1000:
            raise ValueError("SPRT needs two Elo differences from -1000 to 1000, the lower one first.")

    @property
    def bounds(self) -> tuple[float, float]:
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    def llr(self, results: Results) -> float:
        if not results.games:
            return 0
        h0, h1 = (results.log_likelihood(expected_score(elo)) for elo in (self.elo0, self.elo1))
        return h1 - h0

    def verdict(self, results: Results) -> Literal["H0", "H1"] | None:
        """The accepted hypothesis, or None while the test must go on."""
        llr, (lower, upper) = self.llr(results), self.bounds
        return "H0" if llr <= lower else "H1" if llr >= upper else None

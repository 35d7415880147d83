"""What a report holds."""

from dataclasses import dataclass
from typing import Literal

from arena.reports.bundle import Totals
from arena.stats.elo import Estimate

Verdict = Literal["stronger", "weaker", "too close to call", "too few games"]


@dataclass(frozen=True, slots=True)
class Outcome:
    """A pairing's result for its first player, under one treatment of the games."""

    treatment: str
    wins: int
    draws: int
    losses: int
    # How many pairs gave 0, ½, 1, 1½ and 2 points.
    pentanomial: list[int]
    estimate: Estimate
    verdict: Verdict

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


@dataclass(frozen=True, slots=True)
class Pairing:
    first: str
    second: str
    # As played, then under each other treatment.
    outcomes: list[Outcome]


@dataclass(frozen=True, slots=True)
class Performance:
    player: str
    configurations: list[str]
    wins: int
    draws: int
    losses: int
    mean_material: float
    totals: Totals

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2


@dataclass(frozen=True, slots=True)
class Standing:
    """A place in a round robin. Its Elo is relative to the leader, and None if no games link them."""

    player: str
    elo: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True, slots=True)
class SequentialTest:
    llr: float
    lower: float
    upper: float


@dataclass(frozen=True, slots=True)
class Report:
    sentence: str
    cautions: list[str]
    games: int
    tainted: int
    capped: int
    endings: dict[str, int]
    pairings: list[Pairing]
    performances: dict[str, Performance]
    standings: list[Standing]
    sprt: SequentialTest | None

"""The ways to score games that the harness shaped: tainted by a fallback or forfeit, or capped."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from arena.reports.bundle import WHITE_POINTS, GameRecord

WINNING_PAWNS = 3
WINNING_CENTIPAWNS = 300

# Gives White's points, or None to drop the game.
Rule: TypeAlias = Callable[[GameRecord], float | None]


def count(game: GameRecord) -> float:
    return WHITE_POINTS[game.result]


def drop(game: GameRecord) -> None:
    return None


def first_fallback_loses(game: GameRecord) -> float:
    """What would have happened had invalid replies forfeited."""
    return count(game) if game.first_fallback is None else float(game.first_fallback == "black")


def by_material(game: GameRecord) -> float:
    return _by_lead(game.material, WINNING_PAWNS)


def by_engine(game: GameRecord) -> float:
    return _by_lead(game.evaluation or 0, WINNING_CENTIPAWNS)


def _by_lead(lead: int, winning: int) -> float:
    return 0.5 if abs(lead) < winning else float(lead > 0)


@dataclass(frozen=True, slots=True)
class Treatment:
    """A rule for each kind of game. With none, that kind is left to the other rule or counted."""

    label: str
    tainted: Rule | None = None
    capped: Rule | None = None

    def white_points(self, game: GameRecord) -> float | None:
        rule = (self.tainted if game.tainted else None) or (self.capped if game.capped else None)
        return (rule or count)(game)


AS_PLAYED = Treatment("Every game counted")


def treatments_for(games: Sequence[GameRecord]) -> list[Treatment]:
    """Those that can make a difference to these games, after the result as it was played."""
    tainted, capped = any(game.tainted for game in games), [game for game in games if game.capped]
    treatments = [AS_PLAYED]
    if tainted:
        treatments.append(Treatment("Tainted games dropped", tainted=drop))
        treatments.append(Treatment("Tainted games adjudicated", tainted=first_fallback_loses))
    if capped:
        treatments.append(Treatment("Capped games dropped", capped=drop))
        treatments.append(Treatment("Capped games adjudicated by material", capped=by_material))
        if all(game.evaluation is not None for game in capped):
            treatments.append(Treatment("Capped games adjudicated by Stockfish", capped=by_engine))
    if tainted and capped:
        treatments.append(Treatment("Both kinds dropped", drop, drop))
        treatments.append(Treatment("Both kinds adjudicated", first_fallback_loses, by_material))
    return treatments

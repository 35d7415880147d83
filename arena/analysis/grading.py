"""Turns an engine's evaluations into each move's centipawn loss, and each side's totals."""

from collections.abc import Sequence

# Beyond this a game is simply won. Without a ceiling, one slower mate would outweigh every other move.
CEILING = 1000
MISTAKE, BLUNDER = 100, 300


def loss(before: int, after: int, colour: str, *, was_best: bool) -> int | None:
    """None in a game that was and stays decided, where every move would look perfect."""
    if before == after and abs(before) == CEILING:
        return None
    if was_best:
        return 0
    return max(0, before - after if colour == "white" else after - before)


def grade(centipawns: int | None) -> str:
    if centipawns is None or centipawns < MISTAKE:
        return ""
    return "blunder" if centipawns >= BLUNDER else "mistake"


def totals(losses: Sequence[int]) -> dict[str, int]:
    grades = [grade(each) for each in losses]
    return {
        "reviewed_moves": len(losses),
        "centipawns_lost": sum(losses),
        "mistakes": grades.count("mistake"),
        "blunders": grades.count("blunder"),
    }

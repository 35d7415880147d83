"""A review, ready to draw."""

import math
from dataclasses import dataclass
from typing import Any

from arena.analysis import grading
from arena.bots import stockfish
from arena.models import Colour, Game, Move, Review
from arena.reports.figures import pawns

# The lead that is drawn about three quarters of the way to the edge.
CURVE_CENTIPAWNS = 400
LISTED_SLIPS = 8


@dataclass(frozen=True, slots=True)
class Ply:
    """Places are percentages of the graph."""

    number: int
    move: str
    colour: str
    evaluation: str
    loss: int
    grade: str
    best: str
    left: float
    x: float
    y: float


def review_context(game: Game) -> dict[str, Any]:
    if game.result == Game.Result.NONE or not game.plies:
        return {}
    review = Review.objects.filter(game=game).first()
    if not review or not review.done:
        return {"game": game, "waiting": bool(review), "installed": bool(stockfish.path())}
    plies = [_ply(move, review) for move in game.moves.only("game", "ply", "san", "fen")]
    worst = sorted((ply for ply in plies if ply.grade), key=lambda ply: -ply.loss)[:LISTED_SLIPS]
    return {
        "game": game,
        "review": review,
        "plies": plies,
        "ply_width": round(100 / len(plies), 2),
        "first_height": _height(review.evaluations[0]),
        "outline": " ".join(f"{ply.x},{ply.y}" for ply in plies),
        "slips": sorted(worst, key=lambda ply: ply.number),
        "sides": [_side(game, colour, review.totals[colour]) for colour in Colour.values],
    }


def _ply(move: Move, review: Review) -> Ply:
    lead, loss = review.evaluations[move.ply], review.losses[move.ply - 1]
    width = 100 / len(review.losses)
    decided = abs(lead) == grading.CEILING
    return Ply(
        number=move.ply,
        move=move.numbered,
        colour=move.colour,
        evaluation=f"{'White' if lead > 0 else 'Black'} is winning" if decided else pawns(lead / 100),
        loss=loss or 0,
        grade=grading.grade(loss),
        best=review.best_moves[move.ply - 1],
        left=round((move.ply - 0.5) * width, 2),
        x=round(move.ply * width, 2),
        y=_height(lead),
    )


def _height(lead: int) -> float:
    return round(50 - 47 * math.tanh(lead / CURVE_CENTIPAWNS), 1)


def _side(game: Game, colour: str, totals: dict[str, int]) -> dict[str, Any]:
    moves = totals["reviewed_moves"]
    mean = round(totals["centipawns_lost"] / moves) if moves else None
    return {"player": game.player(colour), "colour": colour, "mean_loss": mean, **totals}

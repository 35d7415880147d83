"""What watchers are told. Every event carries the game's state, so none depends on the one before."""

from collections.abc import Iterable
from typing import Any

from arena.models import Game, Move, Side
from arena.models.game import SIDE_TOTALS
from live.hub import Event

GAME_FIELDS = ("id", "status", "fen", "last_uci", "plies", "turn", "result", "termination", "rated")
MOVE_FIELDS = ("colour", *(f.name for f in Move._meta.fields if f.name not in ("id", "game")))
SIDE_FIELDS = ("colour", "invalid_replies", *SIDE_TOTALS)


def state(kind: str, game: Game, sides: Iterable[Side]) -> Event:
    paused = game.status == Game.Status.PAUSED
    return {
        "type": kind,
        "game": {**_pick(game, GAME_FIELDS), "pause_reason": game.match.pause_reason if paused else ""},
        "sides": {side.colour: _pick(side, SIDE_FIELDS) for side in sides},
    }


def moved(game: Game, sides: Iterable[Side], move: Move) -> Event:
    return {**state("move", game, sides), "move": _pick(move, MOVE_FIELDS)}


def snapshot(game: Game) -> Event:
    moves = [_pick(move, MOVE_FIELDS) for move in game.moves.filter(ply__lte=game.plies)]
    return {**state("snapshot", game, game.sides.all()), "start_fen": game.start_fen, "moves": moves}


def _pick(row: object, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(row, name) for name in names}

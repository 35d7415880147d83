"""Reads an exported bundle back, and checks it against its own moves and its own report."""

import json
from dataclasses import asdict

import chess
from pydantic import TypeAdapter, ValidationError

from arena.models import Termination
from arena.position import Ending, Position, material
from arena.reports.bundle import Bundle, GameRecord
from arena.reports.report import report_on

LOST_BY_THE_MOVER = (Termination.FORFEIT, Termination.ABANDONED)


class BadBundle(Exception):
    pass


def load(document: bytes) -> Bundle:
    try:
        bundle = TypeAdapter(Bundle).validate_python(parsed := json.loads(document))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the top level"
        raise BadBundle(f"It is not a match's bundle. At {where}: {first['msg']}.") from error
    except (ValueError, RecursionError) as error:
        raise BadBundle(f"It is not JSON: {error}") from error
    if len(bundle.players) < 2:
        raise BadBundle("It names fewer than two players.")
    for game in bundle.games:
        if problem := _problem_with(game, bundle):
            raise BadBundle(f"Game {game.number} {problem}.")
    try:
        recomputed = json.dumps(asdict(report_on(bundle)), allow_nan=False)
    except (ValueError, ArithmeticError) as error:
        raise BadBundle(f"Its figures make no sense: {error}") from error
    if "report" in parsed and _rounded(json.dumps(parsed["report"])) != _rounded(recomputed):
        raise BadBundle("Its report does not follow from its games. Remove the report to see the true one.")
    return bundle


def _rounded(document: str) -> object:
    """The last digits of a fit differ between machines."""
    return json.loads(document, parse_float=lambda text: round(float(text), 3))


def _problem_with(game: GameRecord, bundle: Bundle) -> str:
    if len({game.white.player, game.black.player} & bundle.players.keys()) != 2:
        return "is not between two of the match's players"
    try:
        position = Position(game.start_fen)
        for uci in game.moves.split():
            if position.ending(bundle.match.max_moves):
                return "goes on after it has ended"
            if not (move := position.board.parse_uci(uci)):
                return "has a null move"
            position.push(move)
    except ValueError as error:
        return f"cannot be replayed: {error}"
    board = position.board
    if game.result == "*":
        return ""
    if board.board_fen() != game.final_fen.partition(" ")[0]:
        return "does not reach its final position"
    if material(board, chess.WHITE) - material(board, chess.BLACK) != game.material:
        return "misstates its material"
    ending = position.ending(bundle.match.max_moves)
    if not ending and game.termination == Termination.RESIGNATION:
        return ""
    if not ending and game.termination in LOST_BY_THE_MOVER:
        ending = Ending(Termination(game.termination), position.turn.other)
    if not ending or (ending.termination, ending.result) != (game.termination, game.result):
        return "has a result that its moves do not give"
    return ""

"""Four ways to pick a move without an engine, weakest first. Each breaks ties at random."""

import random
from collections.abc import Callable

import chess

from arena.position import VALUES, Flag, captured_value, flags, piece_on

MATE = 1000
FLAG_WORTH = {
    Flag.MATE: MATE,
    Flag.PROMOTION: 8,
    Flag.CAPTURE: 4,
    Flag.CHECK: 1,
    Flag.CASTLING: 1,
    Flag.ATTACKED: -3,
}


def any_move(board: chess.Board, rng: random.Random) -> chess.Move:
    return rng.choice(list(board.generate_legal_moves()))


def greedy(board: chess.Board, rng: random.Random) -> chess.Move:
    """Mates if it can. Otherwise it wins the most material at once, whatever follows."""
    mates = mate_finder(board)
    return _best(board, rng, lambda move: MATE if mates(move) else _gain(board, move))


def by_hints(board: chess.Board, rng: random.Random) -> chess.Move:
    """Sees only the flags that a hinted model is shown, so it measures what they give away."""
    return _best(board, rng, lambda move: sum(FLAG_WORTH[flag] for flag in flags(board, move)))


def search(board: chess.Board, rng: random.Random) -> chess.Move:
    """Looks at every reply, for mates and material."""
    best_so_far = -MATE

    def worth(move: chess.Move) -> int:
        nonlocal best_so_far
        gain = _gain(board, move)
        board.push(move)
        value = gain - _best_reply(board, enough=gain - best_so_far)
        board.pop()
        best_so_far = max(best_so_far, value)
        return value

    return _best(board, rng, worth)


def _best_reply(board: chess.Board, enough: int) -> int:
    """Stops at a reply worth `enough`, which already shows the move to be no improvement."""
    best = -MATE if board.is_check() else 0
    mates = mate_finder(board)
    for reply in board.generate_legal_moves():
        if mates(reply):
            return MATE
        value = _gain(board, reply)
        if value and board.is_attacked_by(not board.turn, reply.to_square):
            value -= VALUES[piece_on(board, reply.from_square)]
        best = max(best, value)
        if best >= enough:
            break
    return best


def mate_finder(board: chess.Board) -> Callable[[chess.Move], bool]:
    """Playing a move to see is slow, so only those that leave or reach the king's sight are tried."""
    king = board.king(not board.turn)
    assert king is not None
    gaze = board.copy(stack=False)
    gaze.set_piece_at(king, chess.Piece(chess.QUEEN, not board.turn))
    sight = gaze.attacks_mask(king) | chess.BB_KNIGHT_ATTACKS[king]

    def mates(move: chess.Move) -> bool:
        in_sight = sight & (chess.BB_SQUARES[move.from_square] | chess.BB_SQUARES[move.to_square])
        if not (in_sight or move.to_square == board.ep_square or board.is_castling(move)):
            return False
        board.push(move)
        mated = board.is_checkmate()
        board.pop()
        return mated

    return mates


def _gain(board: chess.Board, move: chess.Move) -> int:
    return captured_value(board, move) + (VALUES[move.promotion] - 1 if move.promotion else 0)


def _best(board: chess.Board, rng: random.Random, worth: Callable[[chess.Move], int]) -> chess.Move:
    moves = list(board.generate_legal_moves())
    rng.shuffle(moves)
    return max(moves, key=worth)

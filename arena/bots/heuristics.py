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
    """Wins the most material at once, whatever follows."""
    return _best(board, rng, lambda move: _gain(board, move))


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
    for reply in board.generate_legal_moves():
        value = _gain(board, reply)
        board.push(reply)
        if board.is_checkmate():
            value = MATE
        elif value and board.is_attacked_by(board.turn, reply.to_square):
            value -= VALUES[piece_on(board, reply.to_square)]
        board.pop()
        best = max(best, value)
        if best >= enough:
            break
    return best


def _gain(board: chess.Board, move: chess.Move) -> int:
    return captured_value(board, move) + (VALUES[move.promotion] - 1 if move.promotion else 0)


def _best(board: chess.Board, rng: random.Random, worth: Callable[[chess.Move], int]) -> chess.Move:
    moves = list(board.generate_legal_moves())
    rng.shuffle(moves)
    return max(moves, key=worth)

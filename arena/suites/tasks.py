"""The positions of a suite. Generated ones come from seeded random games, which no model has seen."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

import chess

from arena.bots.heuristics import mate_finder
from arena.models import Puzzle
from arena.position import Position

# Early enough in a random game, the position could still be one from the books.
FIRST_FRESH_PLY = 16
LAST_PLY_FOR_LEGALITY = 80
MAX_MOVES = 100


@dataclass(frozen=True, slots=True)
class Task:
    position: Position
    # The solver's moves with the opponent's replies between them. With none, any legal move is right.
    solution: tuple[chess.Move, ...] = ()
    puzzle: Puzzle | None = None


def mates(board: chess.Board) -> list[chess.Move]:
    return list(filter(mate_finder(board), list(board.generate_legal_moves())))


def any_legal_move(rng: random.Random) -> Task:
    plies = rng.randint(FIRST_FRESH_PLY, LAST_PLY_FOR_LEGALITY)
    return Task(next(position for position in _wander(rng) if len(position.history) == plies))


def mate_in_one(rng: random.Random) -> Task:
    return next(
        Task(position, (found[0],))
        for position in _wander(rng)
        if len(position.history) >= FIRST_FRESH_PLY
        and (found := mates(position.board))
        and len(found) < position.board.legal_moves.count()
    )


def from_puzzle(puzzle: Puzzle) -> Task:
    setup, *solution = map(chess.Move.from_uci, puzzle.moves.split())
    position = Position(puzzle.fen)
    position.push(setup)
    return Task(position, tuple(solution), puzzle)


def _wander(rng: random.Random) -> Iterator[Position]:
    """The unfinished positions of one random game after another."""
    while True:
        position = Position()
        while not position.ending(MAX_MOVES):
            yield position
            position.push(rng.choice(list(position.board.generate_legal_moves())))

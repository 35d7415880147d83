"""A book of standard openings, each of which leaves the game about level."""

import random
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import chess


@dataclass(frozen=True, slots=True)
class Opening:
    name: str
    moves: tuple[str, ...]

    def board(self) -> chess.Board:
        """The position after the opening, with its moves on the stack."""
        board = chess.Board()
        for san in self.moves:
            board.push_san(san)
        return board

    @property
    def uci(self) -> list[str]:
        return [move.uci() for move in self.board().move_stack]

    @property
    def fen(self) -> str:
        return self.board().fen()


@cache
def book() -> tuple[Opening, ...]:
    lines = (files(__name__) / "book.txt").read_text(encoding="utf-8").splitlines()
    return tuple(Opening(name, tuple(moves.split())) for name, moves in (line.split(" | ") for line in lines))


def draw(count: int, seed: int | str) -> list[Opening]:
    """None repeats until the book is used up, and a longer draw begins with the shorter one."""
    shuffler = random.Random(seed)
    drawn: list[Opening] = []
    while len(drawn) < count:
        drawn += shuffler.sample(book(), len(book()))
    return drawn[:count]

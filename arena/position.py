"""A game's position, the facts that players are told about it, and how it ends. No I/O."""

from collections import defaultdict
from dataclasses import dataclass
from enum import StrEnum

import chess

from arena.models import Colour, Game, Termination

VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 0}
# No position can occur three times in fewer plies.
SHORTEST_THREEFOLD = 8


class Flag(StrEnum):
    CAPTURE = "capture"
    CHECK = "check"
    MATE = "mate"
    PROMOTION = "promotion"
    CASTLING = "castling"
    ATTACKED = "attacked"


@dataclass(frozen=True, slots=True)
class Played:
    number: int
    colour: Colour
    piece: chess.PieceType
    move: chess.Move
    san: str
    capture: bool

    @property
    def check(self) -> bool:
        return self.san.endswith(("+", "#"))

    @property
    def numbered(self) -> str:
        return f"{self.number}{'.' if self.colour == Colour.WHITE else '...'} {self.san}"


@dataclass(frozen=True, slots=True)
class Ending:
    termination: Termination
    winner: Colour | None = None

    @property
    def result(self) -> Game.Result:
        if self.winner is None:
            return Game.Result.NONE if self.termination == Termination.ABORTED else Game.Result.DRAW
        return Game.Result.WHITE_WINS if self.winner == Colour.WHITE else Game.Result.BLACK_WINS


class Position:
    def __init__(self, fen: str = chess.STARTING_FEN) -> None:
        self.board = chess.Board(fen)
        self.history: list[Played] = []

    @property
    def turn(self) -> Colour:
        return Colour.of(self.board.turn)

    def push(self, move: chess.Move) -> Played:
        board = self.board
        number, colour, capture = board.fullmove_number, self.turn, board.is_capture(move)
        piece = piece_on(board, move.from_square)
        self.history.append(Played(number, colour, piece, move, board.san_and_push(move), capture))
        if not board.halfmove_clock:
            # Nothing earlier can recur, so looking for repetitions never costs more as the game goes on.
            board.clear_stack()
        return self.history[-1]

    def ending(self, max_moves: int) -> Ending | None:
        """A draw that could be claimed is taken, but only once it is on the board."""
        board = self.board
        if not any(board.generate_legal_moves()):
            mated = board.is_check()
            return Ending(Termination.CHECKMATE, self.turn.other) if mated else Ending(Termination.STALEMATE)
        if board.is_insufficient_material():
            return Ending(Termination.INSUFFICIENT_MATERIAL)
        if board.halfmove_clock >= 100:
            return Ending(Termination.FIFTY_MOVES)
        if board.halfmove_clock >= SHORTEST_THREEFOLD and board.is_repetition(3):
            return Ending(Termination.REPETITION)
        return Ending(Termination.MOVE_LIMIT) if len(self.history) >= 2 * max_moves else None


def playable_fen(text: str) -> str:
    """All six fields of a position from which a game can be played. Raises ValueError otherwise."""
    try:
        position = Position(text.strip())
    except ValueError:
        raise ValueError("That is not a FEN.") from None
    if not position.board.is_valid() or position.board.fullmove_number > 9999:
        raise ValueError("That position cannot arise in a game of chess.")
    if ending := position.ending(max_moves=1):
        raise ValueError(f"The game is already over in that position: {ending.termination.label.lower()}.")
    return position.board.fen()


def piece_on(board: chess.Board, square: chess.Square) -> chess.PieceType:
    piece = board.piece_type_at(square)
    assert piece is not None
    return piece


def material(board: chess.Board, colour: chess.Color) -> int:
    return sum(value * board.pieces_mask(piece, colour).bit_count() for piece, value in VALUES.items())


def captured_value(board: chess.Board, move: chess.Move) -> int:
    return VALUES[board.piece_type_at(move.to_square) or chess.PAWN] if board.is_capture(move) else 0


def flags(board: chess.Board, move: chess.Move) -> list[Flag]:
    facts = {
        Flag.CAPTURE: board.is_capture(move),
        Flag.PROMOTION: bool(move.promotion),
        Flag.CASTLING: board.is_castling(move),
    }
    board.push(move)
    if board.is_check():
        facts[Flag.CHECK if any(board.generate_legal_moves()) else Flag.MATE] = True
    facts[Flag.ATTACKED] = board.is_attacked_by(board.turn, move.to_square)
    board.pop()
    return [flag for flag, holds in facts.items() if holds]


def bare_sans(board: chess.Board) -> dict[chess.Move, str]:
    """Every legal move in SAN without + or #, which would be hints.

    `board.san` would play each move and generate its rivals afresh, at several times the cost.
    """
    rivals: defaultdict[tuple[chess.PieceType, chess.Square], list[chess.Move]] = defaultdict(list)
    for move in board.generate_legal_moves():
        rivals[piece_on(board, move.from_square), move.to_square].append(move)
    return {
        move: _bare_san(board, piece, move, moves) for (piece, _), moves in rivals.items() for move in moves
    }


def _bare_san(board: chess.Board, piece: chess.PieceType, move: chess.Move, rivals: list[chess.Move]) -> str:
    origin, target = chess.SQUARE_NAMES[move.from_square], chess.SQUARE_NAMES[move.to_square]
    if piece == chess.PAWN:
        promotion = f"={chess.piece_symbol(move.promotion).upper()}" if move.promotion else ""
        return (target if origin[0] == target[0] else f"{origin[0]}x{target}") + promotion
    if piece == chess.KING and board.is_castling(move):
        return "O-O" if target[0] == "g" else "O-O-O"
    which = ""
    if len(rivals) > 1:
        origins = "".join(chess.SQUARE_NAMES[rival.from_square] for rival in rivals)
        which = next((mark for mark in origin if origins.count(mark) == 1), origin)
    takes = "x" if board.occupied & chess.BB_SQUARES[move.to_square] else ""
    return f"{chess.piece_symbol(piece).upper()}{which}{takes}{target}"

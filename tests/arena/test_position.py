import random

import chess
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arena.bots import heuristics
from arena.position import Ending, Position, bare_sans, flags, playable_fen
from tests.arena.playing import MATE_IN_ONE_FEN, after

THREE_QUEENS = "4k3/8/8/8/7Q/8/8/K3Q2Q b - - 0 1"
PROMOTIONS_AND_CASTLING = "r3k2r/1P4P1/8/3pP3/8/8/1p4p1/R3K2R w KQkq d6 0 1"


def random_game(seed):
    rng = random.Random(seed)
    position = Position(rng.choice([chess.STARTING_FEN, THREE_QUEENS, PROMOTIONS_AND_CASTLING]))
    while not position.ending(25):
        yield position.board
        position.push(heuristics.any_move(position.board, rng))


def test_a_repetition_that_is_only_available_is_not_yet_a_draw():
    assert after("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1").ending(60) is None
    assert after("Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8").ending(60) == Ending("repetition")


def test_the_position_right_after_a_pawn_move_counts_towards_a_repetition():
    assert after("e4 e5 Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8").ending(60) == Ending("repetition")


@pytest.mark.parametrize(
    ("fen", "moves", "ending"),
    [
        (MATE_IN_ONE_FEN, "Ra8", Ending("checkmate", "white")),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 90", "Ra8", Ending("checkmate", "white")),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 99 90", "Ra7", Ending("fifty_moves")),
        ("7k/8/6K1/8/8/8/8/5Q2 w - - 0 1", "Qf7", Ending("stalemate")),
        ("7k/8/8/8/8/8/p7/KN6 w - - 0 1", "Kxa2", Ending("insufficient_material")),
        (chess.STARTING_FEN, "f3 e5 g4 Qh4", Ending("checkmate", "black")),
        (chess.STARTING_FEN, "f3 e5 g4 Qg5", Ending("move_limit")),
    ],
)
def test_endings_with_a_limit_of_two_moves(fen, moves, ending):
    assert after(moves, fen).ending(2) == ending


@given(st.integers())
def test_bare_san_is_the_librarys_without_its_marks(seed):
    for board in list(map(chess.Board.copy, random_game(seed)))[::4]:
        assert bare_sans(board) == {move: board.san(move).rstrip("+#") for move in board.legal_moves}


@pytest.mark.parametrize(
    ("fen", "uci", "expected"),
    [
        (MATE_IN_ONE_FEN, "a1a8", {"mate"}),
        (MATE_IN_ONE_FEN, "a1a7", set()),
        (PROMOTIONS_AND_CASTLING, "e5d6", {"capture"}),
        (PROMOTIONS_AND_CASTLING, "b7b8q", {"promotion", "check", "attacked"}),
        ("4k3/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1", {"castling"}),
    ],
)
def test_flags(fen, uci, expected):
    assert set(flags(chess.Board(fen), chess.Move.from_uci(uci))) == expected


def test_a_short_fen_is_given_all_six_fields():
    assert playable_fen(" 6k1/5ppp/8/8/8/8/8/R3K3 w ") == MATE_IN_ONE_FEN


@pytest.mark.parametrize(
    ("fen", "problem"),
    [
        ("", "not a FEN"),
        ("8/8/8/8/8/8/8/8 w - - 0 1", "cannot arise"),
        ("R5k1/5ppp/8/8/8/8/8/4K3 b - - 0 1", "already over"),
    ],
)
def test_a_start_that_cannot_be_played_is_refused(fen, problem):
    with pytest.raises(ValueError, match=problem):
        playable_fen(fen)

import random

import chess
import pytest

from arena.bots import heuristics, stockfish
from arena.errors import NotAllowed
from arena.models import Match
from arena.organising import matches
from players.models import Call
from tests.arena.playing import MATE_IN_ONE_FEN, play, play_game, players, replayed

needs_stockfish = pytest.mark.skipif(not stockfish.path(), reason="Stockfish is not installed")
POISONED_PAWN = "4k3/8/4p3/3p4/8/8/8/3QK3 w - - 0 1"


def picks(bot, fen):
    return {bot(chess.Board(fen), random.Random(seed)).uci() for seed in range(8)}


@pytest.mark.parametrize("bot", [heuristics.greedy, heuristics.by_hints, heuristics.search])
@pytest.mark.parametrize(
    ("fen", "mates"),
    [
        (MATE_IN_ONE_FEN, {"a1a8"}),
        ("6rk/6pp/8/p5N1/1P6/8/8/K7 w - - 0 1", {"g5f7"}),
        ("4rkr1/4p1p1/8/8/8/8/8/4K2R w K - 0 1", {"e1g1", "h1f1"}),
        ("R3N1k1/5ppp/8/8/8/8/8/K7 w - - 0 1", {"e8c7", "e8d6", "e8f6"}),
    ],
)
def test_a_mate_in_one_is_taken(bot, fen, mates):
    assert picks(bot, fen) <= mates


def test_greedy_takes_a_poisoned_pawn_and_the_search_does_not():
    assert picks(heuristics.greedy, POISONED_PAWN) == {"d1d5"}
    assert "d1d5" not in picks(heuristics.search, POISONED_PAWN)


def test_the_search_does_not_grab_a_knight_and_get_mated():
    assert "d1d5" not in picks(heuristics.search, "4r1k1/5ppp/8/3n4/8/8/5PPP/3R2K1 w - - 0 1")


def test_the_hints_bot_cannot_tell_a_bishop_from_a_pawn():
    assert picks(heuristics.by_hints, "7k/8/8/2b1p3/3P4/8/8/K7 w - - 0 1") == {"d4c5", "d4e5"}


def test_bots_play_legal_rated_games_and_leave_no_ledger_rows(transactional_db, roster):
    match = play("random", "greedy", "hints-only", "search", games_per_pairing=2, max_moves=10)
    assert [game.rated and bool(replayed(game)) for game in match.games.all()] == [True] * 12
    assert not Call.objects.exists()


@needs_stockfish
def test_stockfish_beats_random_and_its_entry_names_its_version(transactional_db, roster):
    game = play_game("stockfish-2100", "random", max_moves=100)
    assert (game.result, game.termination) == ("1-0", "checkmate")
    assert game.white_entry.version.startswith("Stockfish ")


@needs_stockfish
def test_a_stockfish_that_dies_pauses_the_match_and_one_that_is_gone_is_refused(
    transactional_db, roster, monkeypatch
):
    monkeypatch.setattr(stockfish, "path", lambda: "false")
    match = play("stockfish-1350", "random")
    assert (match.status, match.pause_reason) == ("paused", "Stockfish stopped or would not start.")
    monkeypatch.setattr(stockfish, "path", lambda: None)
    with pytest.raises(NotAllowed, match="needs Stockfish"):
        matches.create(Match(), players("stockfish-1350", "random"))

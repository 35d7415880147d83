import io

import chess.pgn
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from arena.models import Game, Move
from arena.reports import pgn
from tests.arena.stored import FOOLS_MATE, entry, match_of, store_game

pytestmark = pytest.mark.django_db


def exported():
    return "".join(pgn.export(Game.objects.order_by("pk")))


def read_one(text):
    stream = io.StringIO(text)
    game = chess.pgn.read_game(stream)
    assert not game.errors
    assert chess.pgn.read_game(stream) is None
    return game


def play(moves=FOOLS_MATE, result="0-1", name="Alpha", **fields):
    white, black = entry("alpha", name=name), entry("random", "bot")
    return store_game(match_of(white, black), white, black, result, moves, **fields)


def test_a_game_begins_with_the_seven_tags_and_replays():
    play()
    game = read_one(exported())
    assert [line.split()[0][1:] for line in exported().splitlines()[:7]] == chess.pgn.TAG_ROSTER
    assert game.end().board().is_checkmate()
    assert (game.headers["Result"], game.headers["Termination"]) == ("0-1", "normal")
    assert "FEN" not in game.headers


def test_a_rejected_move_and_a_fallback_are_comments():
    rejected = [{"fault": "illegal", "problem": "Ke2 is not legal here."}] * 2
    play(notes={3: {"rejected": rejected, "fallback": True}})
    nodes = list(read_one(exported()).mainline())
    assert [node.san() for node in nodes] == FOOLS_MATE.split()
    comment = " ".join(nodes[2].comment.split())
    assert comment.count("Rejected, illegal: Ke2 is not legal here.") == 2
    assert "Fallback" in comment


def test_our_summary_is_not_passed_off_as_the_models_reason():
    notes = {1: {"reason": "Solid.", "reason_by": "player"}, 2: {"reason": "e5 61%", "reason_by": "arena"}}
    play(notes=notes)
    assert "1. f3 {Reason: Solid.} 1... e5 {Our summary: e5 61%}" in exported()


def test_a_custom_start_has_a_six_field_fen_and_its_own_move_numbers():
    play("Kd7 Qb7+", "1/2-1/2", start_fen="4k3/8/8/8/8/8/1Q6/4K3 b - - 3 40", termination="move_limit")
    game = read_one(exported())
    assert (game.headers["SetUp"], game.headers["FEN"]) == ("1", "4k3/8/8/8/8/8/1Q6/4K3 b - - 3 40")
    assert "40... Kd7 41. Qb7+ {Move limit.} 1/2-1/2" in exported()
    assert game.headers["Termination"] == "adjudication"


def test_an_unfinished_game_has_no_result():
    play("e4", "*", termination="", status="paused")
    assert read_one(exported()).headers["Termination"] == "unterminated"


def test_a_name_cannot_add_a_tag():
    play(name='x"]\n[Result "1-0\\')
    assert read_one(exported()).headers["Result"] == "0-1"


TRICKS = ["}", "{", " %", "\n", "\n\n[Event ", "[%eval 9]", " 1-0 ", "\\", ";", " e4 ", "x" * 70, "é", " "]


def test_no_reason_can_change_the_game():
    play()

    @settings(suppress_health_check=[HealthCheck.too_slow])
    @given(st.lists(st.sampled_from(TRICKS), max_size=30).map("".join))
    def check(reason):
        Move.objects.update(reason=reason, reason_by="player")
        text = exported()
        nodes = list(read_one(text).mainline())
        assert [node.san() for node in nodes] == FOOLS_MATE.split()
        assert all(node.eval() is None for node in nodes)
        assert not any(line.startswith("%") for line in text.splitlines())

    check()


def test_a_move_made_during_the_export_is_left_out():
    play(result="*")
    Game.objects.update(plies=3)
    game = read_one(exported())
    assert (game.headers["PlyCount"], game.end().ply()) == ("3", 3)

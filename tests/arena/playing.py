"""Plays matches in the test's own process, as the `match` command does."""

import asyncio

import chess

from arena.models import Match
from arena.organising import matches
from arena.position import Position
from live.runner import Runner
from players.models import Player

REFERENCE_FEN = "r2qr1k1/1b2bp2/p2p1np1/1pnPp1Bp/P1p1P3/2P2NNP/1PBQ1PP1/R3R1K1 w - - 2 21"
MATE_IN_ONE_FEN = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"


def after(moves, fen=chess.STARTING_FEN):
    position = Position(fen)
    for san in moves.split():
        position.push(position.board.parse_san(san))
    return position


def players(*slugs):
    return [Player.objects.get(slug=slug) for slug in slugs]


def begin(*slugs, fen="", **terms):
    terms = {"games_per_pairing": 1, "max_moves": 3, "seed": 1, "preflight": False, **terms}
    if fen:
        terms |= {"start": Match.Start.FEN, "start_fen": fen}
    return matches.start(matches.create(Match(**terms), players(*slugs)))


def run(match):
    """Until no job of the match is left to run."""
    asyncio.run(asyncio.wait_for(Runner(match.key).run(), 240))
    return Match.objects.get(pk=match.pk)


def play(*slugs, **terms):
    return run(begin(*slugs, **terms))


def play_game(*slugs, **terms):
    return play(*slugs, **terms).games.get()


def side_of(game, colour="white"):
    return game.sides.get(colour=colour)


def replayed(game):
    """The board after the stored moves, which must be legal and numbered without a gap."""
    board = chess.Board(game.start_fen)
    for ply, move in enumerate(game.moves.all(), 1):
        assert (move.ply, move.uci) == (ply, board.push_san(move.san).uci())
    assert (board.fen(), len(board.move_stack)) == (game.fen, game.plies)
    return board

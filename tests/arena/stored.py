"""Finished games written straight to the database, for tests of what is made of them."""

import chess
from django.utils import timezone

from arena.models import Entry, Game, Match, Move, Seat, Side
from players.models import Player

FOOLS_MATE = "f3 e5 g4 Qh4#"


def player(slug, vendor="openai", name=None):
    return Player.objects.get_or_create(slug=slug, defaults={"name": name or slug, "vendor": vendor})[0]


def entry(slug, vendor="openai", name=None, **configuration):
    if vendor == "openai":
        configuration = {"protocol": "choice", "hints": "none", "prompt_version": 1, **configuration}
    return Entry.objects.get_or_create(player=player(slug, vendor, name), **configuration)[0]


def match_of(*entries, **terms):
    match = Match.objects.create(**{"status": "finished", "ending": "played_out", **terms})
    Seat.objects.bulk_create(Seat(match=match, player=each.player) for each in entries)
    return match


def store_game(match, white, black, result, moves="", *, notes=None, white_side=(), black_side=(), **fields):
    """`notes` holds the fields of single moves by ply, and each side's totals are a dict."""
    board = chess.Board(fields.get("start_fen", chess.STARTING_FEN))
    rows = []
    for ply, san in enumerate(moves.split(), 1):
        uci = board.push_san(san).uci()
        rows.append(Move(ply=ply, uci=uci, san=san, fen=board.fen(), **(notes or {}).get(ply, {})))
    totals = {"white": {"moves": 10, **dict(white_side)}, "black": {"moves": 10, **dict(black_side)}}
    fallbacks = sum(side.get("fallbacks", 0) for side in totals.values())
    number = match.games.count() + 1
    game = Game.objects.create(
        match=match,
        number=number,
        protocol=match.protocol,
        hints=match.hints,
        white=white.player,
        black=black.player,
        white_entry=white,
        black_entry=black,
        result=result,
        **{
            "pair": (number + 1) // 2,
            "status": "finished",
            "termination": "repetition" if result == "1/2-1/2" else "checkmate",
            "fen": board.fen(),
            "plies": len(rows),
            "fallbacks": fallbacks,
            "rated": not fallbacks and "start_fen" not in fields and white.player != black.player,
            "started_at": timezone.now(),
            "finished_at": timezone.now(),
            **fields,
        },
    )
    for row in rows:
        row.game = game
    Move.objects.bulk_create(rows)
    for colour, each in (("white", white), ("black", black)):
        Side.objects.create(
            game=game, colour=colour, player=each.player, entry=each, version=each.version, **totals[colour]
        )
    return game


def store_series(first, second, outcomes, match=None, **fields):
    """Games with alternating colours. `outcomes` is a string of W, D and L for the first entry."""
    match = match or match_of(first, second)
    for index, outcome in enumerate(outcomes):
        white, black = (second, first) if index % 2 else (first, second)
        result = "1/2-1/2" if outcome == "D" else "1-0" if (outcome == "W") == (white == first) else "0-1"
        store_game(match, white, black, result, **fields)
    return match

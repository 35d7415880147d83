"""How time, terms and results are written on the chess pages."""

import math
from collections.abc import Iterable

import chess
from django import template

from arena.models import Game, Hints, Match
from arena.reports import figures
from players.models import Player

register = template.Library()
register.filter("duration", figures.duration)


@register.filter
def versus(players: Iterable[Player]) -> str:
    names = [player.name for player in players]
    return " vs ".join(names) if len(names) == 2 else ", ".join(names)


@register.filter
def score(match: Match) -> str:
    """Each player's points. Empty unless two different players have a result between them."""
    players = match.players
    if not match.points or len(players) != 2 or players[0] == players[1]:
        return ""
    return "–".join(figures.points(match.points.get(str(player.pk), 0)) for player in players)


@register.filter
def terms(match: Match) -> str:
    return f"{match.protocol} protocol, {'with' if match.hints == Hints.FLAGS else 'no'} hints"


@register.filter
def brief_terms(match: Match) -> str:
    return f"{match.protocol}{' + hints' if match.hints == Hints.FLAGS else ''}"


@register.filter
def in_check(fen: str) -> bool:
    return chess.Board(fen).is_check()


@register.filter
def full_moves(game: Game) -> int:
    return math.ceil(game.plies / 2)


@register.filter
def verdict(game: Game) -> str:
    """How the game stands or ended, in a few words."""
    if game.status != Game.Status.FINISHED:
        return game.get_status_display()
    ending = game.get_termination_display()
    if game.result == Game.Result.NONE:
        return ending
    winner = {"1-0": game.white, "0-1": game.black}.get(game.result)
    return f"{winner} won: {ending.lower()}" if winner else f"Draw: {ending.lower()}"

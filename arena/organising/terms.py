"""Checks the terms of a match before it exists."""

from collections.abc import Sequence
from math import comb, isfinite

from django.core.exceptions import ValidationError
from django.utils.text import capfirst

from arena import openings
from arena.errors import NotAllowed
from arena.models import Hints, Match, Protocol
from arena.models.match import DEFAULT_BUDGET_USD, MAX_GAMES
from arena.organising import rights
from arena.position import playable_fen
from arena.refereeing import harness
from arena.stats.sprt import Sprt
from players.models import Player

MAX_PLAYERS = 20


def settle(match: Match, players: Sequence[Player]) -> None:
    """Fill in what follows from the rest, or raise NotAllowed. Saves nothing, and needs no keys."""
    if not 2 <= len(players) <= MAX_PLAYERS:
        raise NotAllowed(f"A match needs from 2 to {MAX_PLAYERS} players.")
    if match.kind == Match.Kind.GAME:
        match.games_per_pairing, match.preflight = 1, False
    else:
        match.kind = Match.Kind.MATCH if len(players) == 2 else Match.Kind.ROUND_ROBIN
    if match.protocol == Protocol.BLIND:
        match.hints = Hints.NONE
    if not rights.is_trusted(match.creator):
        match.budget_usd = None
    elif match.budget_usd is None:
        match.budget_usd = DEFAULT_BUDGET_USD
    check_fields(match)
    match.games_planned = match.games_per_pairing * comb(len(players), 2)
    if match.games_planned > MAX_GAMES:
        raise NotAllowed(f"A match may have at most {MAX_GAMES:,} games in all.")
    _check_players(match, players)
    _check_start(match)
    _check_sprt(match)
    rights.limit_terms(match, players)


def check_fields(match: Match) -> None:
    if not isfinite(match.budget_usd or 0):
        raise NotAllowed("The budget must be a number of dollars.")
    try:
        match.clean_fields()
    except ValidationError as error:
        name, problems = next(iter(error.message_dict.items()))
        label = getattr(Match._meta.get_field(name), "verbose_name", name)
        raise NotAllowed(f"{capfirst(label)}: {problems[0]}") from None


def check_available(players: Sequence[Player]) -> None:
    for player in players:
        if reason := harness.unavailable_reason(player):
            raise NotAllowed(reason)


def _check_players(match: Match, players: Sequence[Player]) -> None:
    if len(players) > 2 and (match.kind == Match.Kind.GAME or len(set(players)) < len(players)):
        raise NotAllowed("Only a round robin has more than two players, and each may enter once.")
    people = [player.user_id for player in players if player.is_person]
    if people and (match.kind != Match.Kind.GAME or not match.creator_id or people != [match.creator_id]):
        raise NotAllowed("A person can only start a single game of their own against a machine.")


def _check_start(match: Match) -> None:
    if match.start != Match.Start.FEN:
        match.start_fen = ""
    else:
        try:
            match.start_fen = playable_fen(match.start_fen)
        except ValueError as error:
            raise NotAllowed(str(error)) from None
    if match.start == Match.Start.BOOK:
        longest = (max(len(line.moves) for line in openings.book()) + 1) // 2
        if match.max_moves <= longest:
            raise NotAllowed(f"The book's openings run to move {longest}, so the move limit must be higher.")


def _check_sprt(match: Match) -> None:
    if not match.sprt:
        return
    if match.kind != Match.Kind.MATCH:
        raise NotAllowed("Stopping early needs a match of two players.")
    try:
        Sprt(match.sprt_elo0, match.sprt_elo1)
    except ValueError as error:
        raise NotAllowed(str(error)) from None

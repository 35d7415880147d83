"""What a person at the board can ask for. The game's job carries it out, being its only writer."""

import chess
from django.db import transaction

from arena.errors import NotAllowed
from arena.models import Colour, Game
from live import jobs
from live.models import Job

RESIGN = "resign"


def colour_of(game: Game, user_id: int | None) -> Colour | None:
    return next((colour for colour in Colour if user_id and game.player(colour).user_id == user_id), None)


@transaction.atomic
def submit_move(game_id: int, user_id: int | None, ply: object, uci: object) -> None:
    """`ply` is the one that the person meant to play, so a repeated or stale move changes nothing."""
    game, colour = _own_game(game_id, user_id)
    if game.status != Game.Status.PLAYING:
        raise NotAllowed("This game is paused.")
    if game.turn != colour or game.request or ply != game.plies + 1:
        raise NotAllowed("It is not your turn.")
    if uci not in [move.uci() for move in chess.Board(game.fen).legal_moves]:
        raise NotAllowed("That is not a legal move.")
    _request(game, str(uci))


@transaction.atomic
def resign(game_id: int, user_id: int | None) -> None:
    """Before the person's first move this aborts the game."""
    _request(_own_game(game_id, user_id)[0], RESIGN)


def _own_game(game_id: int, user_id: int | None) -> tuple[Game, Colour]:
    # The job's row first, as the job itself does, or the two could deadlock.
    Job.objects.select_for_update().filter(key=Game(pk=game_id).key).first()
    game = Game.objects.with_players().select_for_update(of=["self"]).filter(pk=game_id).first()
    if game is None or (colour := colour_of(game, user_id)) is None:
        raise NotAllowed("You are not playing in this game.")
    if not game.player(colour).enabled:
        raise NotAllowed("Your account can no longer play.")
    if game.status == Game.Status.FINISHED:
        raise NotAllowed("This game is over.")
    return game, colour


def _request(game: Game, request: str) -> None:
    Game.objects.filter(pk=game.pk).update(request=request)
    jobs.wake(Job.objects.filter(key=game.key))

"""What a finished game sets in motion. It is only queued here, so no game waits for it."""

from typing import Any

from django.conf import settings
from django.db import transaction

from arena import backlog
from arena.bots import stockfish
from arena.models import Game, Review


@transaction.atomic
def queue_followups(game: Game, **_: Any) -> None:
    if game.result == Game.Result.NONE:
        return
    backlog.request("ratings")
    if settings.REVIEW_NODES and game.plies and stockfish.path():
        Review.objects.get_or_create(game=game)
        backlog.request("reviews")

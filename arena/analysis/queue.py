"""Reviews finished games one at a time, newest first, as that is the one that someone is looking at."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

import chess.engine
from django.conf import settings
from django.db.models import F, QuerySet

from arena import backlog
from arena.analysis import engine
from arena.bots import stockfish
from arena.models import Game, Match, Move, Review
from live.db import in_db
from live.jobs import Lease

logger = logging.getLogger(__name__)


async def job(lease: Lease) -> None:
    async def drain() -> None:
        if stockfish.path() and settings.REVIEW_NODES:
            await work_through(Review.objects.all(), settings.REVIEW_NODES, lease.commit)

    await backlog.serve(lease, drain)


async def work_through(
    queue: QuerySet[Review], nodes: int, commit: Callable[[Callable[[], None]], Awaitable[None]]
) -> None:
    waiting = queue.filter(done=False).select_related("game").order_by("-game")

    def take() -> tuple[Game, list[Move]] | None:
        if not (review := waiting.first()):
            return None
        return (review.game, list(review.game.moves.only("game", "uci", "book", "fallback")))

    while await in_db(waiting.exists):
        async with engine.started() as running:
            while taken := await in_db(take):
                game, moves = taken
                try:
                    review = await engine.review(running, game, moves, nodes)
                except (chess.engine.EngineError, TimeoutError) as error:
                    # Dropped, so that one position which kills the engine cannot block the queue.
                    logger.error("Stockfish could not review game %s: %r", game.pk, error)
                    await in_db(Review.objects.filter(game=game).delete)
                    break
                await commit(partial(_save, review, game))


def _save(review: Review, game: Game) -> None:
    review.save()
    Match.objects.filter(pk=game.match_id).update(reviews_saved=F("reviews_saved") + 1)

"""What a finished game sets in motion. It is only queued here, so no game waits for it."""

from typing import Any

from django.conf import settings
from django.db import transaction

from arena import backlog
from arena.bots import stockfish
from arena.models import Game, Match, Review
from live import jobs
from live.models import Job

# The report of a match with more is worked out by a job, and kept.
MOST_GAMES_REPORTED_AT_ONCE = 200


@transaction.atomic
def queue_followups(game: Game, **_: Any) -> None:
    is_large = game.match.games_planned > MOST_GAMES_REPORTED_AT_ONCE
    if is_large and Match.objects.filter(pk=game.match_id, status=Match.Status.FINISHED).exists():
        request_report(game.match)
    if game.result == Game.Result.NONE:
        return
    backlog.request("ratings")
    if settings.REVIEW_NODES and game.plies and stockfish.path():
        Review.objects.get_or_create(game=game)
        backlog.request("reviews")


def request_report(match: Match) -> None:
    job, _ = Job.objects.get_or_create(key=f"report.{match.pk}")
    if job.state == Job.State.DONE:
        jobs.wake(Job.objects.filter(key=job.key, state=Job.State.DONE))

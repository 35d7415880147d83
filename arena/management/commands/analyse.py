import asyncio
from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from arena.analysis.queue import work_through
from arena.bots import stockfish
from arena.management.lookups import match_numbered
from arena.models import Review
from arena.reports import text
from live.db import in_db

MOST_NODES = 10_000_000


class Command(BaseCommand):
    help = "Review a match's games with Stockfish now, and print its report. A server does this by itself."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("match_id", metavar="ID", type=int)
        parser.add_argument(
            "--nodes",
            type=int,
            default=settings.REVIEW_NODES,
            help="to search in each position; games reviewed with fewer are done again",
        )

    def handle(self, *args: Any, match_id: int, nodes: int, **options: Any) -> None:
        match = match_numbered(match_id)
        if not 1 <= nodes <= MOST_NODES:
            raise CommandError(f"--nodes must be from 1 to {MOST_NODES:,}.")
        if not stockfish.path():
            raise CommandError("Stockfish is not installed, or not on PATH.")
        games = match.games.decided().filter(plies__gt=0, review=None).values_list("pk", flat=True)
        Review.objects.bulk_create((Review(game_id=pk) for pk in games), ignore_conflicts=True)
        reviews = Review.objects.filter(game__match=match)
        waiting = reviews.filter(nodes__lt=nodes).update(done=False)

        with tqdm(total=waiting, unit="game", disable=None) as progress:

            async def commit(write: Callable[[], None]) -> None:
                await in_db(write)
                progress.update()

            asyncio.run(work_through(reviews, nodes, commit))
        if failed := games.all().count():
            raise CommandError(f"Stockfish failed on {failed} of the games.")
        self.stdout.write(text.describe(match))

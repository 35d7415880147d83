"""What makes the games in play wait: another game ending, an account being deleted, ratings being rebuilt."""

import asyncio
import gc
import statistics
import time
from datetime import timedelta

from django.db import connection, transaction

from arena import backlog
from arena.followups import queue_followups, request_report
from arena.models import Game, Match
from jevpardy import rebuilding
from jevpardy.models import Room
from jevpardy.rooms.results import end_game
from live.db import in_db
from live.models import Job
from live.runner import Runner
from players import totals
from players.models import Reckoning, User
from tests.benchmarks.generator.population import REGULAR

RUNS = 7
PROBE_EVERY_SECONDS = 0.02


def upkeep(sites, _):
    for site in sites:
        site.connect()
        room, game = Room.objects.ended().first(), Game.objects.decided().latest("pk")
        print(f"{site.games:,} games")
        print(f"  ending a trivia game: {_undone(end_game, room.pk, Room.Status.FINISHED):.1f} ms of CPU")
        print(f"  queueing a chess refit: {_undone(queue_followups, game):.1f} ms of CPU")
        leaving = _undone(lambda: User.objects.get(username=REGULAR).delete())
        print(f"  deleting the busiest account: {leaving:.1f} ms of CPU")
        print(f"  adding up an hour's spending: {_undone(_add_up_an_hour):.1f} ms of CPU")
        gc.freeze()  # as the server does
        asyncio.run(_beside("ladder rebuild", rebuilding.rebuild_soon))
        asyncio.run(_beside("chess refit", lambda: backlog.request("ratings")))
        asyncio.run(_beside("largest match's report", lambda: request_report(Match.objects.earliest("pk"))))


def _add_up_an_hour():
    Reckoning.objects.update(until=totals.settled_until() - timedelta(hours=1))
    totals.catch_up()


def _undone(work, *arguments):
    times = []
    for _ in range(RUNS):
        with transaction.atomic():
            began = time.process_time()
            work(*arguments)
            times.append(1000 * (time.process_time() - began))
            transaction.set_rollback(True)
    return statistics.median(times)


async def _beside(name, queue):
    """How long a game's query waits, from the moment that it is due, while the job runs."""
    await in_db(lambda: connection.close())
    await in_db(queue)
    runner, waits = asyncio.create_task(Runner().run()), []
    began, cpu, unfinished = time.monotonic(), time.process_time(), True
    while unfinished:
        due = time.monotonic() + PROBE_EVERY_SECONDS
        await asyncio.sleep(PROBE_EVERY_SECONDS)
        unfinished = await in_db(Job.objects.active().exists)
        waits.append(1000 * (time.monotonic() - due))
    runner.cancel()
    await asyncio.wait([runner])
    cpu, wall, cuts = time.process_time() - cpu, time.monotonic() - began, sorted(waits)
    p50, p99, most = (cuts[int(share * (len(cuts) - 1))] for share in (0.5, 0.99, 1))
    print(f"  {name}: {wall:.1f} s, {cpu:.1f} s of CPU")
    print(f"    a game waits p50 {p50:.0f} ms, p99 {p99:.0f} ms, at most {most:.0f} ms")

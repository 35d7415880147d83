"""Shares the jobs out through Docket: every process offers those that are due, and one worker gets each.

A delivery only tells its worker to claim the job in the database, so a lost or repeated one does no harm.
The job then outlives the Docket task, because a Docket worker that loses Redis takes nothing new until
all its tasks have ended, and a game can last an hour.
"""

import contextlib
from datetime import timedelta

from django.conf import settings
from django.db import Error as DatabaseError
from docket import Docket, Worker
from redis import RedisError

from live.cluster.broker import site_name
from live.db import in_db
from live.models import Job
from live.runner import Alarm, Runner
from live.tasks import until_one_ends

TASK = "take"
# A worker takes only a few at a time, so that a burst of games is spread over all of them.
TAKEN_AT_ONCE = 2


async def share_jobs(runner: Runner | None) -> None:
    """Without a runner, this process only offers."""

    async def take(key: str) -> None:
        assert runner
        await runner.take(key)

    async with Docket(await in_db(site_name), settings.REDIS_URL, execution_ttl=timedelta(0)) as docket:
        docket.register(take, [TASK])
        accepting = [_accept(docket, runner.name)] if runner else []
        await until_one_ends(_offer(docket), *accepting, grace=1)


async def _offer(docket: Docket) -> None:
    with Alarm() as alarm:
        while True:
            with contextlib.suppress(DatabaseError, RedisError, OSError):
                due = Job.objects.filter(attended=False).claimable().values_list("key", "claim")
                claims: dict[str, int] = await in_db(dict, due)
                # Docket drops an offer whose key it already has.
                offers = [docket.call(TASK, key=f"{key}@{claim}")(key) for key, claim in claims.items()]
                if offers:
                    await docket.add_many(offers)
            await alarm.wait()


async def _accept(docket: Docket, name: str) -> None:
    async with Worker(
        docket,
        name,
        concurrency=TAKEN_AT_ONCE,
        redelivery_timeout=timedelta(seconds=2),
        reconnection_delay=timedelta(seconds=1),
        schedule_automatic_tasks=False,
    ) as worker:
        await worker.run_forever()

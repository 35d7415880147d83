"""Claims jobs, keeps their leases alive and runs them on this process's event loop."""

import asyncio
import contextlib
import logging
import os
import secrets
import time
import traceback
from datetime import timedelta
from typing import Self

from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from live.db import in_db
from live.jobs import Lease, LeaseLost, function_for, queue_changed
from live.models import Job, JobQuerySet

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=6)
TICK_SECONDS = 1
FAILURES_BEFORE_PARKING = 5
HEALTHY_RUN_SECONDS = 60


class Alarm:
    """Rings every tick, and as soon as this process has changed the queue."""

    def __init__(self) -> None:
        self._rung = asyncio.Event()

    def __enter__(self) -> Self:
        self._loop = asyncio.get_running_loop()
        queue_changed.connect(self.ring)
        return self

    def __exit__(self, *_: object) -> None:
        queue_changed.disconnect(self.ring)

    def ring(self, **_: object) -> None:
        self._loop.call_soon_threadsafe(self._rung.set)

    async def wait(self) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(TICK_SECONDS):
                await self._rung.wait()
        self._rung.clear()


class Runner:
    """Runs every unattended job or, for a command, only the jobs of one group.

    It claims a job when told to `take` it, or once the job has been due for as long as `after`.
    """

    def __init__(self, group: str = "", *, after: timedelta = timedelta(0)) -> None:
        self.name = f"{os.getpid()}.{secrets.token_hex(8)}"
        self._group, self._after = group, after
        self._running: dict[str, tuple[Lease, asyncio.Task[None]]] = {}
        self._alarm = Alarm()
        self._renewed_at = 0.0

    async def run(self) -> None:
        """Run until cancelled or, with a group, until none of its jobs is left to run."""
        with self._alarm:
            try:
                while not self._group or self._running or await in_db(self._jobs().active().exists):
                    try:
                        await self._tick()
                    except DatabaseError as error:
                        logger.error(
                            "Cannot reach the database; trying again: %s", str(error).partition("\n")[0]
                        )
                    await self._alarm.wait()
            finally:
                await self._hand_back()

    async def take(self, key: str) -> None:
        await in_db(self._claim, self._jobs().filter(key=key).claimable())
        self._alarm.ring()

    def _jobs(self) -> JobQuerySet:
        return Job.objects.filter(group=self._group) if self._group else Job.objects.filter(attended=False)

    def _mine(self) -> JobQuerySet:
        return Job.objects.active().filter(owner=self.name)

    async def _tick(self) -> None:
        # Copied first, so that a job which ends during the query is not started again.
        running = dict(self._running)
        claims = await in_db(self._claim_and_renew)
        for key, (lease, task) in running.items():
            if (key not in claims or claims[key].claim != lease.claim) and not task.cancelling():
                task.cancel()
        for key in claims.keys() - running.keys():
            task = asyncio.create_task(self._execute(claims[key]), name=key)
            task.add_done_callback(self._forget)
            self._running[key] = claims[key], task

    def _forget(self, task: asyncio.Task[None]) -> None:
        del self._running[task.get_name()]
        # It may have been woken while it ran, or be the last of its group.
        self._alarm.ring()

    def _claim(self, due: JobQuerySet) -> None:
        if (free := due.exclude(owner=self.name)).exists():
            free.update_unlocked(owner=self.name, claim=F("claim") + 1, lease_until=timezone.now() + LEASE)

    def _claim_and_renew(self) -> dict[str, Lease]:
        self._claim(self._jobs().claimable(self._after))
        if self._running and time.monotonic() - self._renewed_at >= TICK_SECONDS:
            self._mine().update_unlocked(lease_until=timezone.now() + LEASE)
            self._renewed_at = time.monotonic()
        return {row[0]: Lease(*row) for row in self._mine().values_list("key", "claim", "step")}

    async def _execute(self, lease: Lease) -> None:
        started = time.monotonic()
        try:
            await function_for(lease.key)(lease)
            await in_db(lease.held().update, state=Job.State.DONE, owner="")
        except LeaseLost:
            logger.info("%s is no longer ours", lease.key)
        except Exception:
            logger.exception("%s failed", lease.key)
            was_healthy = time.monotonic() - started > HEALTHY_RUN_SECONDS
            with contextlib.suppress(DatabaseError):
                await in_db(_postpone, lease, traceback.format_exc(), was_healthy)

    async def _hand_back(self) -> None:
        tasks = [task for _, task in self._running.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        with contextlib.suppress(DatabaseError):
            await in_db(self._mine().update, owner="", lease_until=timezone.now())


@transaction.atomic
def _postpone(lease: Lease, error: str, was_healthy: bool) -> None:
    if job := lease.held().select_for_update().first():
        job.failures = 1 if was_healthy else job.failures + 1
        job.error, job.owner = error, ""
        job.lease_until = timezone.now() + timedelta(seconds=2 ** (job.failures - 2))
        if job.failures >= FAILURES_BEFORE_PARKING:
            job.state = Job.State.PARKED
        job.save()

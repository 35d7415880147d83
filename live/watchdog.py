"""Tells watchers what no event has: that a job is parked, or has taken steps in another process."""

import asyncio
import contextlib
import json

from django.conf import settings
from django.db import Error as DatabaseError

from live import hub
from live.db import in_db
from live.models import Job

PARKED = '{"type":"parked"}'
LOOK_SECONDS = 1.0


async def keep_watchers_informed(runner_name: str | None) -> None:
    seen: dict[str, int] = {}
    announced: dict[str, int] = {}
    were_parked: set[str] = set()
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        with contextlib.suppress(DatabaseError):
            steps, parked = await in_db(_look, hub.watched(), runner_name)
            # In a cluster the events themselves are on their way, so they get a head start.
            due, seen = seen if settings.REDIS_URL else steps, steps
            for key, step in due.items() - announced.items():
                await hub.deliver(key, json.dumps({"type": "step", "step": step}))
            for key in parked ^ were_parked:
                await hub.deliver(key, PARKED if key in parked else hub.RESYNC)
            announced, were_parked = due, parked


def _look(keys: list[str], runner_name: str | None) -> tuple[dict[str, int], set[str]]:
    jobs = Job.objects.filter(key__in=keys).exclude(owner=runner_name).values_list("key", "step", "state")
    return {key: step for key, step, _ in jobs}, {key for key, _, state in jobs if state == Job.State.PARKED}

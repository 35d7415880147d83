"""Tells watchers of steps that no event brought them, as when a command plays in another process."""

import asyncio
import contextlib

from django.db import Error as DatabaseError

from live import hub
from live.db import in_db
from live.models import Job


async def announce_foreign_steps(runner_name: str) -> None:
    announced: dict[str, int] = {}
    while True:
        await asyncio.sleep(1)
        with contextlib.suppress(DatabaseError):
            watched = [topic for topic in hub.topics() if not topic.endswith(hub.INBOX)]
            foreign = Job.objects.filter(key__in=watched).exclude(owner=runner_name)
            steps: dict[str, int] = await in_db(dict, foreign.values_list("key", "step"))
            for key, step in steps.items() - announced.items():
                await hub.publish(key, {"type": "step", "step": step})
            announced = steps

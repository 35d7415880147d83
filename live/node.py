"""What a `serve` or `worker` process does on its event loop, besides answering requests."""

import asyncio
import gc
import signal
import sys
import threading
import time
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import connection
from django.dispatch import Signal

from live import hub
from live.runner import Runner
from live.setup import hourly, serving
from live.tasks import until_one_ends
from live.watchdog import keep_watchers_informed

# After this, any process claims a job for itself, so games go on while Redis is away.
DOCKETS_HEAD_START = timedelta(seconds=2)


async def run(*, runs_jobs: bool = True) -> None:
    """Until cancelled."""
    runner = Runner(after=DOCKETS_HEAD_START if settings.REDIS_URL else timedelta(0)) if runs_jobs else None
    # The loop and the database thread hand the interpreter back and forth at every query.
    sys.setswitchinterval(0.001)
    send_in_background(serving)
    works = [keep_watchers_informed(runner.name if runner else None), _keep_the_hours()]
    if runner:
        works.append(runner.run())
    if settings.REDIS_URL:
        from live.cluster.dispatch import share_jobs

        works.append(share_jobs(runner))
    await hub.relayed(until_one_ends(*works))


async def run_until_signalled() -> None:
    running = asyncio.create_task(run())
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, running.cancel)
    await asyncio.wait([running])
    if not running.cancelled():
        running.result()


async def _keep_the_hours() -> None:
    while True:
        send_in_background(hourly)
        await asyncio.sleep(3600 - time.time() % 3600)


def send_in_background(event: Signal, **arguments: Any) -> None:
    def send() -> None:
        event.send_robust(None, **arguments)
        connection.close()
        if event is not hourly:
            # What is loaded by now lives for good; scanning it again would pause every game.
            gc.freeze()

    threading.Thread(target=send, daemon=True).start()

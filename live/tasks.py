import asyncio
from collections.abc import Coroutine
from typing import Any, TypeAlias

Work: TypeAlias = Coroutine[Any, Any, None]

# Long enough for jobs to settle their calls and be handed back.
STOPPING_SECONDS = 5


async def until_one_ends(*works: Work, grace: float = STOPPING_SECONDS) -> None:
    """Run these together. When one returns or raises, end the rest and do as it did.

    The Redis libraries now and then swallow a cancellation, on which a TaskGroup would hang. So a task
    that outlasts `grace` seconds is cancelled again.
    """
    tasks = [asyncio.create_task(work) for work in works]
    try:
        ended, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        await _end(tasks, grace)
    ended.pop().result()


async def _end(tasks: list[asyncio.Task[None]], grace: float) -> None:
    ending = asyncio.gather(*tasks, return_exceptions=True)
    interruption = None
    while not ending.done():
        for task in tasks:
            task.cancel()
        try:
            await asyncio.wait([ending], timeout=grace)
        except asyncio.CancelledError as error:
            interruption = error
    if interruption:
        raise interruption

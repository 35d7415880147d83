"""Limits the calls in flight to one address: in this process and, with Redis, across the cluster."""

import asyncio
import contextlib
import math
from functools import lru_cache

from django.conf import settings

from players.models import Player

# The rest is kept for calls that a person is waiting on, which slow chess moves would otherwise shut out.
UNHURRIED_SHARE = 0.75


class Busy(Exception):
    """No slot came free in time."""


class Slot(contextlib.AsyncExitStack):
    def __init__(self, player: Player, urgent: bool, longest_wait: float) -> None:
        super().__init__()
        limit = settings.CONCURRENCY.get(player.spec.variable_prefix) or settings.CONCURRENCY[""]
        self._address, self._urgent, self._limit = player.address, urgent, max(1, int(limit))
        self._longest_wait = None if longest_wait == math.inf else longest_wait

    async def __aenter__(self) -> "Slot":
        try:
            async with asyncio.timeout(self._longest_wait):
                await self._acquire()
        except BaseException as error:
            await self.aclose()
            if isinstance(error, TimeoutError):
                raise Busy from error
            raise
        return self

    async def _acquire(self) -> None:
        share = self._limit if self._urgent else max(1, int(self._limit * UNHURRIED_SHARE))
        loop = asyncio.get_running_loop()
        if share < self._limit:
            await self.enter_async_context(_semaphore(loop, self._address, share))
        await self.enter_async_context(_semaphore(loop, self._address, self._limit))
        if settings.REDIS_URL:
            from players.shared_slots import shared_slot

            await self.enter_async_context(shared_slot(self._address, share))


@lru_cache(maxsize=1024)
def _semaphore(loop: asyncio.AbstractEventLoop, address: str, size: int) -> asyncio.Semaphore:
    return asyncio.Semaphore(size)

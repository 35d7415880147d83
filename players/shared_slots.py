"""Slots that every process draws from. Each is a short lease in Redis, so a dead process frees its own."""

import asyncio
import contextlib
import logging
import random
import uuid
from collections.abc import AsyncIterator

from django.conf import settings
from redis import RedisError
from redis.asyncio import Redis

from players.per_loop import PerLoop

logger = logging.getLogger(__name__)

LEASE_SECONDS = 6
POLL_SECONDS = 0.05
# Takes or renews a lease. It reads Redis's clock, so the machines' own need not agree.
TAKE = """
local now = tonumber(redis.call('TIME')[1])
redis.call('ZREMRANGEBYSCORE', KEYS[1], 0, now)
if ARGV[2] ~= 'any' and redis.call('ZCARD', KEYS[1]) >= tonumber(ARGV[2]) then return 0 end
redis.call('ZADD', KEYS[1], now + ARGV[3], ARGV[1])
return redis.call('EXPIRE', KEYS[1], ARGV[3])
"""

_client = PerLoop(
    lambda: Redis.from_url(
        settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1, max_connections=1000
    )
)


@contextlib.asynccontextmanager
async def shared_slot(address: str, limit: int) -> AsyncIterator[None]:
    """While Redis is away, games go on under each process's own limit."""
    redis = await _client()
    key, holder = f"jevarena:slots:{address}", uuid.uuid4().hex

    async def take(room: str) -> bool:
        try:
            return bool(await redis.eval(TAKE, 1, key, holder, room, LEASE_SECONDS))
        except RedisError as error:
            logger.info("Cannot share the limit on calls through Redis: %s", error)
            return True

    async def renew() -> None:
        while True:
            await asyncio.sleep(LEASE_SECONDS / 3)
            await take("any")

    renewal = None
    try:
        while not await take(str(limit)):  # noqa: ASYNC110  (the slot is freed in another process)
            await asyncio.sleep(POLL_SECONDS * random.uniform(0.5, 1.5))
        renewal = asyncio.create_task(renew())
        yield
    finally:
        if renewal:
            renewal.cancel()
        with contextlib.suppress(RedisError):
            await redis.zrem(key, holder)

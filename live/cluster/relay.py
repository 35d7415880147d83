"""Carries the hub's messages between processes, over channels-redis's pub/sub layer.

No game waits for Redis. What cannot be sent is dropped, and once the link is back every watcher in
the cluster is told to look again.
"""

import asyncio
import contextlib
import itertools
import logging
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from channels_redis.pubsub import RedisPubSubChannelLayer
from django.conf import settings
from redis import RedisError

from live import hub
from live.cluster.broker import TIMEOUTS

logger = logging.getLogger(__name__)

# No job has this key.
EVERYONE = "everyone"
BEAT_SECONDS = 0.5
SILENCE_SECONDS = 5
LONGEST_WAIT = 1

Errand: TypeAlias = Callable[["Link"], Awaitable[None]]


class Relay:
    def __init__(self, site_name: str) -> None:
        host = {"address": settings.REDIS_URL, **TIMEOUTS}
        self._layer = RedisPubSubChannelLayer(hosts=[host], prefix=site_name)
        self._link: Link | None = None
        self._lost = False

    def send(self, topic: str, text: str) -> None:
        if self._link:
            self._link.errands.put_nowait(lambda link: link.send(topic, text))

    def leave(self, topic: str) -> None:
        if self._link:
            self._link.errands.put_nowait(lambda link: link.leave(topic))

    async def join(self, topic: str) -> None:
        if self._link:
            self._link.errands.put_nowait(lambda link: link.join(topic))
            await self.flush()

    async def flush(self) -> None:
        """Wait, but not for long, until all that was asked so far has left."""
        flushed = asyncio.Event()

        async def mark(link: Link) -> None:
            flushed.set()

        if self._link:
            self._link.errands.put_nowait(mark)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(flushed.wait(), LONGEST_WAIT)

    async def run(self) -> None:
        while True:
            link = self._link = Link(self._layer)
            try:
                await self._use(link)
            except* (RedisError, OSError) as errors:
                if not self._lost:
                    reason = str(errors.exceptions[0]) or "it is silent"
                    logger.warning("Lost Redis, so rooms may stall until it is back: %s", reason)
                self._lost = True
            finally:
                self._link = None
                await link.close()
            await asyncio.sleep(BEAT_SECONDS)

    async def _use(self, link: "Link") -> None:
        await link.open()
        if self._lost:
            self._lost = False
            logger.warning("Redis is back.")
            await link.send(EVERYONE, "")
            await hub.resync()
        async with asyncio.TaskGroup() as tasks:
            for work in (link.run_errands, link.beat, link.receive):
                tasks.create_task(work())


class Link:
    """One unbroken connection: one channel for the process, in one group for each topic."""

    def __init__(self, layer: RedisPubSubChannelLayer) -> None:
        self.errands: asyncio.Queue[Errand] = asyncio.Queue()
        self._layer, self._channel = layer, ""

    async def open(self) -> None:
        self._channel = await self._layer.new_channel()
        for topic in (EVERYONE, *hub.topics()):
            await self.join(topic)

    async def close(self) -> None:
        with contextlib.suppress(RedisError, OSError):
            await self._layer.flush()

    async def join(self, topic: str) -> None:
        await self._layer.group_add(topic, self._channel)

    async def leave(self, topic: str) -> None:
        await self._layer.group_discard(topic, self._channel)

    async def send(self, topic: str, text: str) -> None:
        await self._layer.group_send(topic, {"from": self._channel, "topic": topic, "text": text})

    async def run_errands(self) -> None:
        while True:
            errand = await self.errands.get()
            await errand(self)

    async def beat(self) -> None:
        """The layer reconnects without a word. A beat that does not come back shows the gap."""
        for number in itertools.count():
            await asyncio.sleep(BEAT_SECONDS)
            await self._layer.send(self._channel, {"beat": number})

    async def receive(self) -> None:
        # The timeout also ends the link of a process that was frozen, before it acts on stale mail.
        async with asyncio.timeout(SILENCE_SECONDS) as silence:
            for number in itertools.count():
                while "beat" not in (message := await self._layer.receive(self._channel)):
                    await self._deliver(message)
                if message["beat"] != number:
                    raise ConnectionError("messages went missing")
                silence.reschedule(asyncio.get_running_loop().time() + SILENCE_SECONDS)

    async def _deliver(self, message: dict[str, Any]) -> None:
        if message["from"] == self._channel:
            return
        try:
            await (
                hub.resync()
                if message["topic"] == EVERYONE
                else hub.deliver(message["topic"], message["text"])
            )
        except Exception:
            logger.exception("A listener to %s failed", message["topic"])

"""Carries the hub's messages between processes, over channels-redis's pub/sub layer.

No game waits for Redis. What cannot be sent is dropped, and once the link is back every watcher in
the cluster is told to look again.
"""

import asyncio
import contextlib
import itertools
import logging
import time
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

from channels_redis.pubsub import RedisPubSubChannelLayer
from django.conf import settings
from redis import RedisError

from live import hub
from live.cluster.broker import TIMEOUTS, site_name
from live.db import in_db
from live.tasks import until_one_ends

logger = logging.getLogger(__name__)

# No job has this key.
EVERYONE = "everyone"
BEAT_SECONDS = 0.5
SILENCE_SECONDS = 5
LONGEST_WAIT = 1

Errand: TypeAlias = Callable[["Link"], Awaitable[None]]


class Relay:
    def __init__(self) -> None:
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
        host = {"address": settings.REDIS_URL, **TIMEOUTS}
        layer = RedisPubSubChannelLayer(hosts=[host], prefix=await in_db(site_name))
        while True:
            link = self._link = Link(layer)
            try:
                await self._use(link)
            except (RedisError, OSError) as error:
                if not self._lost:
                    logger.warning("Lost Redis, so rooms may stall until it is back: %s", error)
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
        await until_one_ends(link.run_errands(), link.beat(), link.receive(), grace=BEAT_SECONDS)


class Link:
    """One unbroken connection: one channel for the process, in one group for each topic."""

    def __init__(self, layer: RedisPubSubChannelLayer) -> None:
        self.errands: asyncio.Queue[Errand] = asyncio.Queue()
        self._layer, self._channel = layer, ""
        self._beat_at = time.monotonic()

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
            self._check_pulse()

    async def receive(self) -> None:
        for number in itertools.count():
            while "beat" not in (message := await self._layer.receive(self._channel)):
                await self._deliver(message)
            if message["beat"] != number:
                raise ConnectionError("messages went missing")
            self._check_pulse()
            self._beat_at = time.monotonic()

    def _check_pulse(self) -> None:
        """This also stops a process that was frozen from acting on stale mail."""
        if time.monotonic() - self._beat_at > SILENCE_SECONDS:
            raise TimeoutError(f"it or this process stalled for {SILENCE_SECONDS} seconds")

    async def _deliver(self, message: dict[str, Any]) -> None:
        self._check_pulse()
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

"""Delivers events to the listeners of a topic. An event is encoded once, however many listen.

In a cluster, a relay carries each event to the other processes that have listeners to its topic.
"""

import asyncio
import json
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from django.conf import settings

from live.tasks import Work, until_one_ends

if TYPE_CHECKING:
    from live.cluster.relay import Relay

Event: TypeAlias = dict[str, Any]
Listener: TypeAlias = Callable[[str], Awaitable[None]]

INBOX = ".inbox"
RESYNC = '{"type":"resync"}'

_listeners: dict[str, set[Listener]] = {}
_relay: "Relay | None" = None


def inbox_of(topic: str) -> str:
    """Where to write to a job or a socket, as against listening to it."""
    return topic + INBOX


async def subscribe(topic: str, listener: Listener) -> None:
    is_first = topic not in _listeners
    _listeners.setdefault(topic, set()).add(listener)
    if is_first and _relay:
        try:
            await _relay.join(topic)
        except asyncio.CancelledError:
            await unsubscribe(topic, listener)
            raise


async def unsubscribe(topic: str, listener: Listener) -> None:
    listeners = _listeners.get(topic, set())
    listeners.discard(listener)
    if not listeners and _listeners.pop(topic, None) is not None and _relay:
        _relay.leave(topic)


def topics() -> list[str]:
    return list(_listeners)


def watched() -> list[str]:
    """The keys of the jobs that have watchers in this process."""
    return [topic for topic in _listeners if not topic.endswith(INBOX)]


async def publish(topic: str, event: Event) -> None:
    if _relay or topic in _listeners:
        text = json.dumps(event, separators=(",", ":"))
        if _relay:
            _relay.send(topic, text)
        await deliver(topic, text)


async def deliver(topic: str, text: str) -> None:
    """To this process's listeners only."""
    for listener in tuple(_listeners.get(topic, ())):
        await listener(text)


async def resync() -> None:
    """Tell this process's watchers that they may have missed something."""
    for topic in watched():
        await deliver(topic, RESYNC)


async def relayed(work: Work) -> None:
    """Run `work` with this process's hub joined to the cluster's, if there is one."""
    global _relay
    if not settings.REDIS_URL:
        return await work
    from live.cluster.relay import Relay

    async def work_and_flush() -> None:
        await work
        await relay.flush()

    relay = _relay = Relay()
    try:
        await until_one_ends(relay.run(), work_and_flush())
    finally:
        _relay = None

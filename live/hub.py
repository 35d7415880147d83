"""Delivers events to the listeners of a topic. An event is encoded once, however many listen."""

import json
from collections.abc import Awaitable, Callable
from typing import Any, TypeAlias

Event: TypeAlias = dict[str, Any]
Listener: TypeAlias = Callable[[str], Awaitable[None]]

INBOX = ".inbox"

_listeners: dict[str, set[Listener]] = {}


def inbox_of(topic: str) -> str:
    """Where to write to a job or a socket, as against listening to it."""
    return topic + INBOX


async def subscribe(topic: str, listener: Listener) -> None:
    _listeners.setdefault(topic, set()).add(listener)


async def unsubscribe(topic: str, listener: Listener) -> None:
    listeners = _listeners.get(topic, set())
    listeners.discard(listener)
    if not listeners:
        _listeners.pop(topic, None)


def topics() -> list[str]:
    return list(_listeners)


async def publish(topic: str, event: Event) -> None:
    if listeners := _listeners.get(topic):
        text = json.dumps(event, separators=(",", ":"))
        for listener in tuple(listeners):
            await listener(text)

"""Stands before every socket: bounds what one client holds and sends, and closes those of the signed out.

A client is a signed-in person, or else an address. The counts are kept in each web process.
"""

import contextlib
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any

from autobahn.exception import Disconnected
from django.conf import settings

from live import hub
from live.consumers import TOO_FAST
from players.accounts.people import sign_out_topic
from players.throttle import address_behind_proxies

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

SIGNED_OUT = 4401
# In a window, a client may open or use each socket that it may hold this many times.
USES_A_SOCKET = 3
WINDOW_SECONDS = 30


class SocketGuard:
    def __init__(self, inner: Callable[..., Awaitable[None]]) -> None:
        self._inner = inner
        self._held: Counter[str] = Counter()
        self._used: Counter[str] = Counter()
        self._window_began = time.monotonic()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        user_id = scope["user"].pk
        client = str(user_id or _address(scope))
        if self._held[client] >= settings.SOCKETS_PER_CLIENT or not self._may_use(client):
            await send({"type": "websocket.close", "code": TOO_FAST})
            return
        line = Line(receive, send, lambda: self._may_use(client))
        self._held[client] += 1
        try:
            if user_id:
                await hub.subscribe(sign_out_topic(user_id), line.sign_out)
            await self._inner(scope, line.receive, line.send)
        finally:
            self._held[client] -= 1
            if not self._held[client]:
                del self._held[client]
            if user_id:
                await hub.unsubscribe(sign_out_topic(user_id), line.sign_out)

    def _may_use(self, client: str) -> bool:
        if time.monotonic() - self._window_began > WINDOW_SECONDS:
            self._window_began, self._used = time.monotonic(), Counter()
        self._used[client] += 1
        return bool(self._used[client] <= USES_A_SOCKET * settings.SOCKETS_PER_CLIENT)


class Line:
    """One socket. Once it is closed nothing passes either way, even if the client ignores the closing."""

    def __init__(self, receive: Receive, send: Send, may_use: Callable[[], bool]) -> None:
        self._receive, self._send, self._may_use = receive, send, may_use
        self._closed = False

    async def receive(self) -> Message:
        message = await self._receive()
        if message["type"] == "websocket.receive" and not self._may_use():
            await self.send({"type": "websocket.close", "code": TOO_FAST})
        return {"type": "websocket.disconnect", "code": 1000} if self._closed else message

    async def send(self, message: Message) -> None:
        if not self._closed:
            self._closed = message["type"] == "websocket.close"
            # Daphne raises this while a socket closes, and the sender may be a game that others watch.
            with contextlib.suppress(Disconnected):
                await self._send(message)

    async def sign_out(self, _: str) -> None:
        """The page connects again, as whoever its cookie now names."""
        await self.send({"type": "websocket.close", "code": SIGNED_OUT})


def _address(scope: Message) -> str:
    forwarded = b",".join(value for name, value in scope["headers"] if name == b"x-forwarded-for")
    peer, _ = scope.get("client") or ("", 0)
    return address_behind_proxies(peer, forwarded.decode("latin-1"))

"""Keeps on disk what a client is slow to read, where Daphne would hold all of it in memory.

Making the view wait instead would let a slow client hold a database connection and its snapshot.
"""

import asyncio
import logging
import os
from collections.abc import Callable
from tempfile import SpooledTemporaryFile
from typing import Any

from daphne.http_protocol import WebRequest
from django.conf import settings

logger = logging.getLogger(__name__)

CHUNK_BYTES = 64 * 1024
MOST_BYTES_IN_MEMORY = 1024 * 1024
STALL_SECONDS = 120


class SpoolingRequest(WebRequest):  # type: ignore[misc]
    _backlog: "Backlog | None" = None

    def handle_reply(self, message: dict[str, Any]) -> None:
        has_more = message.get("more_body", False)
        if has_more and not self._backlog and self.channel:
            self._backlog = Backlog(self, super().handle_reply)
        if self._backlog:
            self._backlog.add(message.get("body", b""), is_last=not has_more)
        else:
            super().handle_reply(message)

    def handle_exception(self, exception: Exception) -> None:
        # Daphne would try to begin an error page, throw, and never clean up after a connection again.
        if self._response_started:
            self.transport.abortConnection()
        else:
            super().handle_exception(exception)


class Backlog:
    """What a streamed response has yet to send. Twisted pauses it while the connection's buffer is full."""

    def __init__(self, request: WebRequest, send: Callable[[dict[str, Any]], None]) -> None:
        self._request, self._send = request, send
        self._file = SpooledTemporaryFile(MOST_BYTES_IN_MEMORY, dir=str(settings.DATA_DIR))  # noqa: SIM115
        self._sent, self._is_whole = 0, False
        self._stall: asyncio.TimerHandle | None = None
        request.registerProducer(self, streaming=True)

    def add(self, body: bytes, *, is_last: bool) -> None:
        if not self._file.closed:
            self._file.seek(0, os.SEEK_END)
            self._file.write(body)
            self._is_whole = is_last
            self._send_while_there_is_room()

    def pauseProducing(self) -> None:
        self._stall = self._stall or asyncio.get_running_loop().call_later(STALL_SECONDS, self._give_up)

    def resumeProducing(self) -> None:
        self._end_stall()
        self._send_while_there_is_room()

    def stopProducing(self) -> None:
        self._end_stall()
        self._file.close()

    def _send_while_there_is_room(self) -> None:
        while not self._stall and not self._file.closed:
            self._file.seek(self._sent)
            if chunk := self._file.read(CHUNK_BYTES):
                self._sent += len(chunk)
                self._send({"type": "http.response.body", "body": chunk, "more_body": True})
            elif self._is_whole:
                self.stopProducing()
                self._request.unregisterProducer()
                self._send({"type": "http.response.body"})
            else:
                # It has caught up, so the file can start afresh.
                self._sent = 0
                self._file.truncate(0)
                return

    def _end_stall(self) -> None:
        if self._stall:
            self._stall.cancel()
        self._stall = None

    def _give_up(self) -> None:
        logger.warning("Dropped a download whose client had stopped reading.")
        self._request.transport.abortConnection()

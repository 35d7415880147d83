"""Refuses an oversized request as it arrives. Daphne would first store all of it, whatever its size."""

import asyncio
from typing import Any

from daphne.http_protocol import WebRequest

from live import upload_pass

MOST_BYTES = 1_000_000
# Room for the admin's largest import.
MOST_STAFF_BYTES = 101_000_000
# Closing on a sender in mid-body resets the connection, and it never sees the refusal.
LINGER_SECONDS = 5


class LimitedRequest(WebRequest):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Django parses forms. Twisted would do it too, on the event loop.
        super().__init__(*args, **kwargs, parsePOSTFormSubmission=False)
        self._received, self._refused = 0, False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        cookie = self.getCookie(upload_pass.COOKIE.encode())
        is_staff = cookie and upload_pass.is_valid(cookie.decode("latin-1"))
        self._limit = MOST_STAFF_BYTES if is_staff else MOST_BYTES
        self._admits(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._admits(self._received):
            super().handleContentChunk(data)

    def requestReceived(self, *request_line: bytes) -> None:
        if self._refused:
            self.channel.loseConnection()
        else:
            super().requestReceived(*request_line)

    def _admits(self, size: int) -> bool:
        if size > self._limit and not self._refused:
            self._refused = True
            text = b"That is over the limit of %d MB.\n" % (self._limit // 1_000_000)
            head = b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: text/plain\r\n"
            self.channel.transport.write(head + b"Content-Length: %d\r\n\r\n%s" % (len(text), text))
            asyncio.get_running_loop().call_later(LINGER_SECONDS, self.channel.transport.loseConnection)
        return not self._refused

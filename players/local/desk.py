"""The one queue in front of the model, and the thread that works through it."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

T = TypeVar("T")

# A shorter wait is not worth telling anyone about.
NOTICEABLE_WAIT = 0.4


class Abandoned(Exception):
    """Whoever asked has stopped waiting."""


@dataclass(slots=True)
class Ticket(Generic[T]):
    work: Callable[[], T]
    urgent: bool
    # Never marked as running, so that it can be cancelled at any time.
    result: Future[T] = field(default_factory=Future)
    started: Future[None] = field(default_factory=Future)
    thinking_seconds: float = 0


class Desk:
    """Runs one piece of work at a time. Work calls `checkpoint` between its steps.

    Urgent work goes first, and interrupts other work at that work's next checkpoint.
    """

    def __init__(self) -> None:
        self._urgent: deque[Ticket[Any]] = deque()
        self._patient: deque[Ticket[Any]] = deque()
        self._under_way: list[Ticket[Any]] = []
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="local-model")

    async def run(
        self, work: Callable[[], T], urgent: bool, on_queued: Callable[[bool], None] | None = None
    ) -> tuple[T, float]:
        """The work's result, and the seconds that the work itself took."""
        ticket = Ticket(work, urgent)
        (self._urgent if urgent else self._patient).append(ticket)
        self._thread.submit(self._drain)
        try:
            if on_queued:
                await _report_wait(ticket, on_queued)
            return await asyncio.wrap_future(ticket.result), ticket.thinking_seconds
        finally:
            ticket.result.cancel()

    def checkpoint(self) -> None:
        ticket = self._under_way[-1]
        while self._urgent and not ticket.urgent:
            ticket.thinking_seconds -= self._serve(self._urgent.popleft())
        # The main thread ends first, and then waits for this one.
        if ticket.result.cancelled() or not threading.main_thread().is_alive():
            raise Abandoned

    def _drain(self) -> None:
        while self._urgent or self._patient:
            self._serve((self._urgent or self._patient).popleft())

    def _serve(self, ticket: Ticket[Any]) -> float:
        if ticket.result.cancelled():
            return 0
        with suppress(InvalidStateError):
            ticket.started.set_result(None)
        self._under_way.append(ticket)
        began = time.perf_counter()
        outcome: Callable[[], None]
        try:
            value = ticket.work()
        except Exception as error:
            outcome = partial(ticket.result.set_exception, error)
        else:
            outcome = partial(ticket.result.set_result, value)
        self._under_way.pop()
        seconds = time.perf_counter() - began
        ticket.thinking_seconds += seconds
        with suppress(InvalidStateError):  # It was cancelled meanwhile.
            outcome()
        return seconds


async def _report_wait(ticket: Ticket[Any], on_queued: Callable[[bool], None]) -> None:
    started = asyncio.wrap_future(ticket.started)
    await asyncio.wait([started], timeout=NOTICEABLE_WAIT)
    if not started.done():
        on_queued(True)
        await started
        on_queued(False)

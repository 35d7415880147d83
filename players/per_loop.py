"""One client for each event loop, closed when that loop ends."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import Generic, Protocol, TypeVar


class Closable(Protocol):
    async def aclose(self) -> None: ...


T = TypeVar("T", bound=Closable)


class PerLoop(Generic[T]):
    def __init__(self, make: Callable[[], T]) -> None:
        self._make = make
        self._open: dict[asyncio.AbstractEventLoop, tuple[T, AsyncIterator[None]]] = {}

    async def __call__(self) -> T:
        loop = asyncio.get_running_loop()
        if loop not in self._open:
            self._open[loop] = self._make(), self._close_with(loop)
            await anext(self._open[loop][1])
        return self._open[loop][0]

    async def _close_with(self, loop: asyncio.AbstractEventLoop) -> AsyncIterator[None]:
        # A loop that is ending finalises its async generators. It has no other hook.
        try:
            yield
        finally:
            await self._open.pop(loop)[0].aclose()

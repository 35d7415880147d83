"""Runs the queries of jobs and sockets off the event loop, on threads that no page can hold up."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import ParamSpec, TypeVar

from django.db import connection

P = ParamSpec("P")
T = TypeVar("T")


@cache
def _threads() -> ThreadPoolExecutor:
    # SQLite has one writer at a time, and a queue is quicker than its sleeping and retrying.
    return ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 8, thread_name_prefix="db")


async def in_db(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Every game in the process shares these threads, so `work` must be brief."""
    return await start_in_db(work, *args, **kwargs)


def start_in_db(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
    def run() -> T:
        try:
            return work(*args, **kwargs)
        finally:
            # Postgres connections go back to their pool. SQLite's stays open, which also spares
            # every other connection a checkpoint when it closes.
            if connection.vendor != "sqlite":
                connection.close()

    return asyncio.get_running_loop().run_in_executor(_threads(), run)

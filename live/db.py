"""Runs the queries of jobs and sockets off the event loop, on threads that no page can hold up."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, wraps
from typing import ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, Error, OperationalError, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

P = ParamSpec("P")
T = TypeVar("T")

POSTGRES_THREADS = 6
# Postgres ends a transaction that stalls this long, so a frozen process's locks go before its leases do.
LONGEST_STALL = "4s"
DEADLOCK = "40P01"


@cache
def _threads() -> ThreadPoolExecutor:
    # SQLite has one writer at a time, and a queue is quicker than its sleeping and retrying.
    if connection.vendor == "sqlite":
        return ThreadPoolExecutor(1, "db")
    return ThreadPoolExecutor(POSTGRES_THREADS, "db", _leave_the_pool)


def _leave_the_pool() -> None:
    connections[DEFAULT_DB_ALIAS] = unpooled_connection()


def unpooled_connection() -> BaseDatabaseWrapper:
    own = connections[DEFAULT_DB_ALIAS].copy()
    own.settings_dict["OPTIONS"].pop("pool", None)
    return own


async def in_db(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Every game in the process shares these threads, so `work` must be brief."""
    return await start_in_db(work, *args, **kwargs)


def start_in_db(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
    def run() -> T:
        # The connection stays open. On SQLite that spares every other one a checkpoint when it closes.
        own = connections[DEFAULT_DB_ALIAS]
        try:
            if own.connection is None and own.vendor == "postgresql":
                with own.cursor() as cursor:
                    cursor.execute(f"SET idle_in_transaction_session_timeout = '{LONGEST_STALL}'")
            return work(*args, **kwargs)
        except Error:
            if own.connection is not None and not own.is_usable():
                own.close()
            raise

    return asyncio.get_running_loop().run_in_executor(_threads(), run)


def steering(work: Callable[P, T]) -> Callable[P, T]:
    """`transaction.atomic` for changing a running job from outside. `work` may be run twice.

    A job locks its own row and then its subject's; a page does the reverse. If the two meet, Postgres
    rolls one of them back.
    """

    @wraps(work)
    def run(*args: P.args, **kwargs: P.kwargs) -> T:
        while True:
            try:
                with transaction.atomic():
                    return work(*args, **kwargs)
            except OperationalError as error:
                if getattr(error.__cause__, "sqlstate", None) != DEADLOCK or connection.in_atomic_block:
                    raise

    return run

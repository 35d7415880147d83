"""Runs the queries of jobs and sockets off the event loop, on threads that no page can hold up."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, Error, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created
from django.dispatch import receiver

P = ParamSpec("P")
T = TypeVar("T")

POSTGRES_THREADS = 6
# Postgres ends a transaction that stalls this long, so a frozen process's locks go before its leases do.
LONGEST_STALL = "4s"

_postgres_connections: list[BaseDatabaseWrapper] = []


@cache
def _threads() -> ThreadPoolExecutor:
    # SQLite has one writer at a time, and a queue is quicker than its sleeping and retrying.
    if connection.vendor == "sqlite":
        return ThreadPoolExecutor(1, "db")
    return ThreadPoolExecutor(POSTGRES_THREADS, "db", _leave_the_pool)


def _leave_the_pool() -> None:
    own = connections[DEFAULT_DB_ALIAS] = unpooled_connection()
    _postgres_connections.append(own)


@receiver(connection_created)
def _limit_stalls(connection: BaseDatabaseWrapper, **_: object) -> None:
    if connection in _postgres_connections:
        with connection.cursor() as cursor:
            cursor.execute(f"SET idle_in_transaction_session_timeout = '{LONGEST_STALL}'")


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
        try:
            return work(*args, **kwargs)
        except Error:
            # If Postgres has restarted, one failure is enough to learn it from.
            for each in _postgres_connections:
                each.health_check_done = False
            raise

    return asyncio.get_running_loop().run_in_executor(_threads(), run)

"""Which processes may use one database together. The locks end with their process, however it dies."""

import contextlib
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import OperationalError, connection
from django.db.backends.utils import CursorWrapper
from django.utils.crypto import salted_hmac
from filelock import FileLock, ReadWriteLock, Timeout

from live import jobs
from live.db import unpooled_connection

# Postgres's advisory locks go by two numbers. These are our first ones.
SETUP, RUNNING, SECRET_KEY = 0x4A455601, 0x4A455602, 0x4A455603
# A process that has just been told to stop gets this long to go.
HANDOVER_SECONDS = 3
ALREADY_SERVED = (
    "Another process is serving this database. Stop it, or give every process the same REDIS_URL."
)


class CannotJoin(CommandError):
    pass


@contextlib.contextmanager
def setting_up() -> Iterator[None]:
    """One process at a time, on whatever machine."""
    if connection.vendor == "sqlite":
        with FileLock(_lock_path("setup")):
            if not (file := Path(connection.settings_dict["NAME"])).exists():
                # It will hold sessions and password hashes, and SQLite would let everyone read it.
                file.touch(mode=0o600)
            yield
    else:
        with _session() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s, 0)", [SETUP])
            yield


@contextlib.contextmanager
def alone(refusal: str) -> Iterator[None]:
    """Keeps every server and worker off the database, unless one is there already."""
    with contextlib.ExitStack() as held:
        if connection.vendor == "sqlite":
            _lock_file(held, refusal, shared=False)
        else:
            _lock_running(held.enter_context(_session()), "pg_advisory_lock", refusal)
        yield


@contextlib.contextmanager
def taking_part(*, serves_pages: bool) -> Iterator[None]:
    """As the only server, or as one of a cluster. A room needs its sockets to reach its job."""
    with _in_cluster(serves_pages) if settings.REDIS_URL else alone(ALREADY_SERVED):
        if not settings.REDIS_URL:
            jobs.release_dead_servers()
        connection.close()
        yield


@contextlib.contextmanager
def _in_cluster(serves_pages: bool) -> Iterator[None]:
    from live.cluster import broker

    broker.check()
    # Now, as it would later hold up the event loop.
    import_module("live.cluster.dispatch")
    with contextlib.ExitStack() as held:
        if connection.vendor == "sqlite":
            _lock_file(held, ALREADY_SERVED, shared=True)
            print("The database is SQLite, so only processes on this machine can join.", file=sys.stderr)
        else:
            cursor = held.enter_context(_session())
            _lock_running(cursor, "pg_advisory_lock_shared", ALREADY_SERVED)
            if serves_pages:
                _agree_on_secret_key(cursor)
        yield


def _lock_path(purpose: str) -> str:
    return f"{connection.settings_dict['NAME']}.{purpose}.lock"


def _lock_file(held: contextlib.ExitStack, refusal: str, *, shared: bool) -> None:
    lock = ReadWriteLock(_lock_path("running"), is_singleton=False)
    held.callback(lock.close)
    try:
        held.enter_context((lock.read_lock if shared else lock.write_lock)(HANDOVER_SECONDS))
    except Timeout:
        raise CannotJoin(refusal) from None


@contextlib.contextmanager
def _session() -> Iterator[CursorWrapper]:
    with contextlib.closing(unpooled_connection()) as session:
        cursor = session.cursor()
        # Postgres would otherwise keep a crashed machine's locks for two hours.
        cursor.execute(
            "SET tcp_keepalives_idle = 3; SET tcp_keepalives_interval = 1; SET tcp_keepalives_count = 3"
        )
        yield cursor


def _lock_running(cursor: CursorWrapper, function: str, refusal: str) -> None:
    cursor.execute(f"SET lock_timeout = '{HANDOVER_SECONDS}s'")
    try:
        cursor.execute(f"SELECT {function}(%s, 0)", [RUNNING])
    except OperationalError:
        raise CannotJoin(refusal) from None


def _agree_on_secret_key(cursor: CursorWrapper) -> None:
    """With different keys, people would be signed out whenever they reached another process."""
    mark = int.from_bytes(salted_hmac("cluster", "").digest()[:3])
    cursor.execute("SELECT pg_advisory_lock_shared(%s, %s)", [SECRET_KEY, mark])
    cursor.execute(
        "SELECT 1 FROM pg_locks JOIN pg_database ON pg_database.oid = database "
        "WHERE datname = current_database() AND locktype = 'advisory' AND classid = %s AND objid <> %s",
        [SECRET_KEY, mark],
    )
    if cursor.fetchone():
        raise CannotJoin(
            "Another web process has a different secret key. Give them all one JEVARENA_SECRET_KEY."
        )

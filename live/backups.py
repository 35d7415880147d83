"""Copies a SQLite site to a file, and from that file into SQLite or Postgres."""

import contextlib
import os
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import CommandError
from django.core.management.color import no_style
from django.db import DatabaseError, OperationalError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Field, JSONField, Model
from tqdm import tqdm

from live.fields import CompressedTextField, text_of
from live.membership import alone, setting_up
from live.setup import migrate
from live.text import storable


def back_up(target: Path) -> None:
    """One moment of the site, while it goes on. The file appears whole or not at all."""
    if connection.vendor != "sqlite":
        raise CommandError("This site is on Postgres. Back it up with pg_dump.")
    if not Path(connection.settings_dict["NAME"]).exists():
        raise CommandError(f"There is no site at {connection.settings_dict['NAME']} yet.")
    if target.exists():
        raise CommandError(f"{target} already exists. Name a new file.")
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
        unfinished = Path(folder, target.name)
        unfinished.touch(mode=0o600)
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(unfinished)])
        with unfinished.open("rb+") as file:
            os.fsync(file.fileno())
        unfinished.rename(target)


def restore(file: Path, *, replace: bool) -> None:
    """All or nothing."""
    with _opened(file) as source, alone("Stop the site's servers and workers first."), setting_up():
        if _holds_a_site() and not replace:
            raise CommandError("The database already holds a site. Add --replace to discard that one.")
        if connection.vendor == "sqlite":
            source.backup(connection.connection)
            migrate()
        elif _known_migrations() - _migrations_of(source):
            raise CommandError(
                f"{file} is from an older release. Restore it to SQLite and back that up again."
            )
        else:
            _move_to_postgres(source)


def _holds_a_site() -> bool:
    try:
        return bool(connection.introspection.table_names())
    except OperationalError:
        raise
    except DatabaseError as error:
        name = connection.settings_dict["NAME"]
        raise CommandError(f"{name} is damaged ({error}). Move it aside and restore again.") from error


@contextlib.contextmanager
def _opened(file: Path) -> Iterator[sqlite3.Connection]:
    if not file.is_file():
        raise CommandError(f"There is no file {file}.")
    with contextlib.closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True)) as source:
        try:
            # One transaction, in case the file is a database that something still writes to.
            source.execute("BEGIN")
            is_whole = source.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
            applied = _migrations_of(source)
        except sqlite3.Error:
            is_whole = False
        if not is_whole or ("live", "0001_initial") not in applied:
            raise CommandError(f"{file} is damaged, or is not a backup of Jev Arena.")
        if applied - _known_migrations():
            raise CommandError(f"{file} is from a newer release. Upgrade first.")
        yield source


def _migrations_of(source: sqlite3.Connection) -> set[tuple[str, str]]:
    return set(source.execute("SELECT app, name FROM django_migrations"))


def _known_migrations() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).disk_migrations)


@transaction.atomic
def _move_to_postgres(source: sqlite3.Connection) -> None:
    migrate()
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    tables = [model._meta.db_table for model in models]
    total = sum(source.execute(f'SELECT COUNT(*) FROM "{table}"').fetchone()[0] for table in tables)
    # Postgres will not empty a table whose keys are still waiting to be checked.
    connection.check_constraints()
    with connection.cursor() as cursor, tqdm(total=total, unit="row", disable=None, leave=False) as bar:
        cursor.execute("SET LOCAL TIME ZONE 'UTC'")
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
        for model in models:
            _copy_rows(source, model, bar.update)
        # Where SQLite's counters stood, so that the id of a deleted row never comes back.
        for table, last_id in source.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0"):
            if table in tables:
                key = models[tables.index(table)]._meta.pk.column
                cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, key, last_id])
        cursor.execute("ANALYZE")


def _copy_rows(source: sqlite3.Connection, model: type[Model], on_row: Callable[[], object]) -> None:
    table, fields = model._meta.db_table, model._meta.local_concrete_fields
    columns = ", ".join(f'"{field.column}"' for field in fields)
    with (
        connection.wrap_database_errors,
        connection.cursor() as cursor,
        cursor.copy(f'COPY "{table}" ({columns}) FROM STDIN') as copy,
    ):
        for row in source.execute(f'SELECT {columns} FROM "{table}"'):
            copy.write_row(list(map(_for_postgres, fields, row)))
            on_row()


def _for_postgres(field: "Field[Any, Any]", stored: Any) -> Any:
    """SQLite's other values are already text that Postgres can read: times in UTC, and 0 or 1."""
    if isinstance(field, CompressedTextField):
        return text_of(stored)
    return storable(stored) if isinstance(field, JSONField) and isinstance(stored, str) else stored

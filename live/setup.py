"""Brings the database up to date. Apps add their own start-up work by listening to the signals."""

from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.dispatch import Signal

from live.membership import setting_up

# Sent before every command, so receivers must be idempotent and quick when there is nothing to do.
seeding = Signal()
# Sent on a thread of its own when a server or a worker starts, to load what games will need.
serving = Signal()
# Sent on a thread of its own once a server listens, with the `address` to show people.
listening = Signal()
# Sent on a thread of its own when a server or a worker starts, and then on the hour.
hourly = Signal()
# Asks each game to recompute its ratings, and to return a line that says what it did.
rebuilding = Signal()


def prepare_database() -> None:
    with setting_up():
        migrate()
        with transaction.atomic():
            seeding.send(None)


def migrate() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)

"""Carries out a plan in one transaction. On SQLite that holds up every game, so it is kept short."""

from django.db import IntegrityError, connection, transaction

from jevpardy.bank.audit.queue import record
from jevpardy.bank.importing.limits import BadFile
from jevpardy.bank.importing.plan import Plan
from jevpardy.bank.progress import Track, silently
from jevpardy.bank.storage import Batch, clue_ids
from live.batches import batches

# SQLite's default of 2 MB cannot hold a large bank's indexes, so it would write them out again and again.
CACHE_KILOBYTES = 64_000


def apply_import(plan: Plan, track: Track = silently) -> None:
    changed = [change.new for change in plan.changed]
    prepared = [
        Batch(batch, replacing=rows is changed)
        for rows in (plan.added, changed)
        for batch in batches(track(rows, "Preparing", len(rows)))
    ]
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA cache_size = -{CACHE_KILOBYTES}")
    try:
        with transaction.atomic():
            for batch in prepared:
                batch.save()
            for keys in batches(dict.fromkeys([*plan.flags, *(row.key for row in changed)])):
                record({pk: plan.flags.get(key, []) for key, pk in clue_ids(keys).items()})
    except IntegrityError as error:
        raise BadFile("Someone else changed the bank during the import. Try again.") from error

"""Keeps the stored ratings in step with the games: in the background, or all at once."""

import asyncio
import time
from collections.abc import Callable
from functools import partial

from django.db import connection, transaction

from arena import backlog
from arena.models import Rating
from arena.ratings.refit import current_ratings
from live.batches import batches
from live.jobs import Lease

KEY = ["entry_id", "with_fallbacks"]
FIGURES = [field.attname for field in Rating._meta.fields if field.attname not in ("id", *KEY)]
# Games share the database's writer with us, so no one write may be long.
ROWS_A_WRITE = 200
SHORTEST_REST_SECONDS = 1
REST_TO_WORK = 9


def rebuild() -> int:
    """Bring every rating up to date with the stored games. Returns how many entries have one."""
    for write in _writes():
        with transaction.atomic():
            write()
    return Rating.objects.filter(with_fallbacks=False).count()


async def job(lease: Lease) -> None:
    """However quickly games finish, refitting takes at most a tenth of the time."""
    rest = 0.0

    async def refit() -> None:
        nonlocal rest
        await asyncio.sleep(rest)
        started = time.monotonic()
        for write in await asyncio.to_thread(_writes_from_a_thread):
            await lease.commit(write)
        rest = max(SHORTEST_REST_SECONDS, REST_TO_WORK * (time.monotonic() - started))

    await backlog.serve(lease, refit)


def _writes_from_a_thread() -> list[Callable[[], object]]:
    try:
        return _writes()
    finally:
        connection.close()


def _writes() -> list[Callable[[], object]]:
    """Only rows that differ are written."""
    rows = Rating.objects.values("id", *KEY, *FIGURES)
    stored = {(row["entry_id"], row["with_fallbacks"]): (row.pop("id"), row) for row in rows}
    changed = [
        Rating(**row)
        for row in current_ratings()
        if stored.pop((row["entry_id"], row["with_fallbacks"]), (0, None))[1] != row
    ]
    gone = [pk for pk, _ in stored.values()]
    save = partial(
        Rating.objects.bulk_create, update_conflicts=True, unique_fields=KEY, update_fields=FIGURES
    )
    return [
        *(partial(save, batch) for batch in batches(changed, ROWS_A_WRITE)),
        *(Rating.objects.filter(pk__in=batch).delete for batch in batches(gone, ROWS_A_WRITE)),
    ]

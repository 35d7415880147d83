"""Pauses a match whose command was killed, so that the site does not show it as live for ever."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from arena.organising import schedule
from live.db import in_db
from live.jobs import Lease

GRACE = timedelta(seconds=15)


async def watch(lease: Lease) -> None:
    if await in_db(_still_attended, lease.subject_id):
        await lease.sleep_until(timezone.now() + GRACE)


@transaction.atomic
def _still_attended(match_id: int) -> bool:
    match = schedule.lock(match_id)
    if not (match.attended and match.is_running):
        return False
    if schedule.jobs_of(match).active().filter(lease_until__gt=timezone.now() - GRACE).exists():
        return True
    schedule.pause(match, "The command that was playing it has stopped.")
    return False

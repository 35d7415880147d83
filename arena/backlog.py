"""Work that follows finished games. Each kind has at most one job at a time, across all processes."""

from collections.abc import Awaitable, Callable

from django.db import transaction
from django.db.models import F

from arena.models import Backlog
from live import jobs
from live.db import in_db
from live.models import Job


@transaction.atomic
def request(kind: str) -> None:
    backlog, _ = Backlog.objects.select_for_update().get_or_create(kind=kind)
    Backlog.objects.filter(kind=kind).update(requested=F("requested") + 1)
    if backlog.requested == backlog.served:
        jobs.enqueue(backlog.job_key)
    elif (parked := Job.objects.filter(key=backlog.job_key, state=Job.State.PARKED)).exists():
        jobs.resume(parked)


def is_waiting(kind: str) -> bool:
    return Backlog.objects.filter(kind=kind, requested__gt=F("served")).exists()


async def serve(lease: jobs.Lease, work: Callable[[], Awaitable[None]]) -> None:
    """Do the work, and again for as long as more was requested meanwhile."""
    backlog = Backlog.objects.filter(kind=lease.key.partition(".")[0])

    async def catch_up() -> int:
        seen = await in_db(backlog.values_list("requested", flat=True).get)
        await work()
        return await lease.commit(lambda: backlog.filter(requested=seen).update(served=seen))

    while not await catch_up():
        pass

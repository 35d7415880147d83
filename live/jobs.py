"""Durable jobs: how they are declared, queued and paused, and how a running one writes."""

from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import F
from django.dispatch import Signal
from django.utils import timezone
from django.utils.module_loading import import_string

from live import hub, rows
from live.db import in_db
from live.models import Job, JobQuerySet

T = TypeVar("T")

queue_changed = Signal()
_function_paths: dict[str, str] = {}


class LeaseLost(Exception):
    """The job was paused, or another process has taken it over."""


@dataclass(slots=True)
class Lease:
    """One process's right to advance a job. Its events go to the topic that bears the job's key."""

    key: str
    claim: int
    step: int

    @property
    def subject_id(self) -> int:
        return int(self.key.partition(".")[2])

    def held(self) -> JobQuerySet:
        return Job.objects.filter(key=self.key, claim=self.claim)

    async def commit(self, write: Callable[[], T]) -> T:
        """Run `write` in a transaction as the job's next step, unless the job is no longer ours."""

        def fenced() -> T:
            with transaction.atomic():
                if not rows.update(
                    Job, {"step": self.step + 1}, key=self.key, claim=self.claim, step=self.step
                ):
                    raise LeaseLost(self.key)
                result = write()
            self.step += 1
            return result

        return await in_db(fenced)

    async def sleep_until(self, moment: datetime) -> None:
        """Give the job up, to be run afresh at `moment` or when woken. The job must then return."""
        await in_db(self.held().update, claim=self.claim + 1, owner="", lease_until=moment)

    async def publish(self, event: hub.Event) -> None:
        """Tell the watchers. Each commit is followed by one event, so that they can notice a gap."""
        await hub.publish(self.key, {**event, "step": self.step})


def register(kind: str, function_path: str) -> None:
    """Name the `async def job(lease)` that runs this kind. It is imported on first use."""
    _function_paths[kind] = function_path


def function_for(key: str) -> Callable[[Lease], Coroutine[Any, Any, None]]:
    return import_string(_function_paths[key.partition(".")[0]])  # type: ignore[no-any-return]


def enqueue(key: str, *, group: str = "", attended: bool = False) -> None:
    """Queue the job `kind.subject_id`, in the transaction that creates its subject."""
    Job.objects.create(key=key, group=group, attended=attended)
    _announce()


def pause(jobs: JobQuerySet) -> None:
    jobs.active().update(state=Job.State.PAUSED, claim=F("claim") + 1, owner="")
    _announce()


def resume(jobs: JobQuerySet, *, attended: bool = False) -> None:
    jobs.filter(state__in=[Job.State.PAUSED, Job.State.PARKED]).update(
        state=Job.State.ACTIVE, failures=0, error="", lease_until=timezone.now()
    )
    jobs.active().update(attended=attended)
    _announce()


def wake(jobs: JobQuerySet) -> None:
    """Run these afresh from their rows now, whether they are asleep, paused, done or running."""
    jobs.update(state=Job.State.ACTIVE, claim=F("claim") + 1, owner="", lease_until=timezone.now())
    _announce()


def retire(jobs: JobQuerySet) -> None:
    """End these from outside. It counts as a step, so that their watchers look again."""
    jobs.update(state=Job.State.DONE, claim=F("claim") + 1, step=F("step") + 1, owner="")
    _announce()


def release_dead_servers() -> None:
    """For a server that knows itself to be the only one, and so need not wait for leases to run out."""
    Job.objects.active().filter(attended=False).exclude(owner="").update(owner="", lease_until=timezone.now())


def standing_of(key: str) -> tuple[int, bool]:
    """The job's step, and whether it is parked."""
    step, state = Job.objects.filter(key=key).values_list("step", "state").first() or (0, "")
    return step, state == Job.State.PARKED


def _announce() -> None:
    transaction.on_commit(lambda: queue_changed.send(Job))

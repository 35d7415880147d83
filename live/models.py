from datetime import timedelta
from typing import Any, Self

from django.db import models, transaction
from django.utils import timezone


class JobQuerySet(models.QuerySet["Job"]):
    def active(self) -> Self:
        return self.filter(state=Job.State.ACTIVE)

    def claimable(self, since: timedelta = timedelta(0)) -> Self:
        return self.active().filter(lease_until__lte=timezone.now() - since)

    def update_unlocked(self, **values: Any) -> int:
        """Skips the rows that others are writing, so that it can neither wait nor deadlock."""
        with transaction.atomic():
            unlocked = self.select_for_update(skip_locked=True).values("pk")
            return Job.objects.filter(pk__in=unlocked).update(**values)


class Job(models.Model):
    """A piece of work that can resume from its rows, such as one chess game or one trivia room."""

    class State(models.TextChoices):
        ACTIVE = "active"
        PAUSED = "paused"
        PARKED = "parked", "Parked after repeated errors"
        DONE = "done"

    key = models.CharField(primary_key=True, max_length=60, help_text="Its kind and subject, as in chess.12.")
    group = models.CharField(max_length=60, blank=True, db_index=True)
    attended = models.BooleanField(default=False, help_text="A command runs it, so servers leave it alone.")
    state = models.CharField(max_length=10, choices=State, default=State.ACTIVE)
    owner = models.CharField(max_length=32, blank=True)
    claim = models.PositiveIntegerField(default=0)
    step = models.PositiveIntegerField(default=0)
    lease_until = models.DateTimeField(default=timezone.now)
    failures = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)

    objects = JobQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["state", "lease_until"])]

    def __str__(self) -> str:
        return self.key

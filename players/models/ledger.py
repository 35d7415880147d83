from django.conf import settings
from django.db import models
from django.utils import timezone

from live.fields import CompressedTextField
from players.prices import NANOS_PER_USD


class Outcome(models.TextChoices):
    PENDING = "pending", "No reply recorded"
    OK = "ok", "Answered"
    TRUNCATED = "truncated", "Hit its token cap"
    EMPTY = "empty", "Empty reply"
    REFUSED = "refused", "The model declined"
    CANCELLED = "cancelled"
    TIMEOUT = "timeout", "Timed out"
    UNAVAILABLE = "unavailable", "Passing failure"
    MALFORMED = "malformed", "Broke the API's contract"
    REJECTED = "rejected", "Lasting failure"


WENT_WRONG = ~models.Q(outcome="ok") & ~models.Q(outcome="pending")


class Call(models.Model):
    """One attempt to ask a model. The row is written before the request leaves."""

    player = models.ForeignKey("players.Player", models.PROTECT, related_name="calls")
    sponsor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="calls")
    purpose = models.CharField(max_length=20)
    subject = models.CharField(max_length=60, blank=True, help_text="The key of the job that asked.")
    step = models.PositiveIntegerField(default=0, help_text="The ply or the clue.")
    started_at = models.DateTimeField(default=timezone.now, db_index=True)
    budget = models.CharField(max_length=120, blank=True, help_text="The narrowest meter that it drew on.")
    due = models.FloatField(default=0, help_text="The Unix time after which no reply is awaited.")
    request = CompressedTextField(blank=True)
    reply = CompressedTextField(blank=True)
    outcome = models.CharField(max_length=12, choices=Outcome, default=Outcome.PENDING)
    error = models.TextField(blank=True)
    model = models.CharField(max_length=120, blank=True, help_text="As the reply named it.")
    input_tokens = models.PositiveIntegerField(default=0, help_text="Cached and cache-write ones included.")
    cached_tokens = models.PositiveIntegerField(default=0)
    cache_write_tokens = models.PositiveIntegerField(default=0)
    output_tokens = models.PositiveIntegerField(default=0, help_text="Reasoning ones included.")
    reasoning_tokens = models.PositiveIntegerField(default=0)
    cost_nanos = models.BigIntegerField(null=True, help_text="Empty when unknown.")
    charged_nanos = models.BigIntegerField(help_text="The cost or, while that is unknown, its upper bound.")
    seconds = models.FloatField(default=0)
    queued_seconds = models.FloatField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["subject", "step"]),
            models.Index(fields=["due"], condition=models.Q(outcome="pending"), name="calls_in_flight"),
            models.Index(fields=["outcome"], condition=WENT_WRONG, name="calls_gone_wrong"),
        ]

    def __str__(self) -> str:
        return f"Call {self.pk}"

    @property
    def cost_usd(self) -> float | None:
        return None if self.cost_nanos is None else self.cost_nanos / NANOS_PER_USD

    @property
    def charged_usd(self) -> float:
        return self.charged_nanos / NANOS_PER_USD

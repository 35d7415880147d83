"""The ledger added up by day, so that a year's spending is not a year's calls to read."""

from datetime import UTC, date, datetime, timedelta

from django.conf import settings
from django.db import models

# An hour is added up this long after it ends, when its last calls have had their replies.
SETTLING = timedelta(hours=1)


class Reckoning(models.Model):
    """The one row that says how far the totals reach."""

    until = models.DateTimeField(default=datetime(2000, 1, 1, tzinfo=UTC))
    leaders = models.JSONField(default=dict, help_text="By period: its biggest spenders and their totals.")

    def __str__(self) -> str:
        return f"Totals until {self.until}"

    @property
    def today(self) -> date:
        return (self.until + SETTLING).date()

    def first_day(self, days: int) -> date:
        return self.today - timedelta(days - 1)


class DayTotal(models.Model):
    day = models.DateField()
    calls = models.PositiveBigIntegerField()
    tokens = models.PositiveBigIntegerField()
    known_nanos = models.BigIntegerField()
    possible_nanos = models.BigIntegerField(help_text="The upper bound of the calls whose cost is unknown.")

    class Meta:
        abstract = True


class ModelDay(DayTotal):
    player = models.ForeignKey("players.Player", models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["day", "player"], name="one_total_a_day")]

    def __str__(self) -> str:
        return f"{self.player} on {self.day}"


class SponsorDay(DayTotal):
    sponsor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["day"])]

    def __str__(self) -> str:
        return f"{self.sponsor} on {self.day}"

"""The ledger's closed days, added up once, so that a year's spending is not a year's calls to read."""

from django.conf import settings
from django.db import models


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

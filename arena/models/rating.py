from typing import Self

from django.db import models

from arena.models.entry import Entry


class RatingQuerySet(models.QuerySet["Rating"]):
    def machines(self) -> Self:
        return self.filter(is_person=False).order_by(models.F("elo").desc(nulls_last=True), "entry")

    def people(self) -> Self:
        """By the low end of the interval, so that one lucky game tops nothing."""
        return self.filter(is_person=True, low__isnull=False).order_by("-low", "entry")


class Rating(models.Model):
    """An entry's line on the leaderboard. Every row can be rebuilt from the games."""

    class Basis(models.TextChoices):
        ANCHOR = "anchor", "Anchor"
        FITTED = "fitted", "Fitted"
        UNCONNECTED = "unconnected", "Not connected to an anchor"
        NO_GAMES = "no_games", "No rated games"

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="ratings", db_index=False)
    with_fallbacks = models.BooleanField(help_text="Whether games with a fallback count in this row.")
    is_person = models.BooleanField()

    basis = models.CharField(max_length=12, choices=Basis)
    elo = models.IntegerField(null=True)
    low = models.IntegerField(null=True, help_text="Empty when no result limits it.")
    high = models.IntegerField(null=True)
    wins = models.PositiveIntegerField()
    draws = models.PositiveIntegerField()
    losses = models.PositiveIntegerField()
    records = models.JSONField(help_text="A machine's wins, draws and losses, by the opponent's entry.")

    # Over every game with a result, counted or not, so that leaving games out flatters nobody.
    moves = models.PositiveBigIntegerField()
    fallbacks = models.PositiveBigIntegerField()
    games_with_fallbacks = models.PositiveIntegerField(help_text="In which this entry fell back.")
    cost_usd_a_move = models.FloatField(null=True, help_text="Over the games whose whole cost is known.")
    seconds_a_move = models.FloatField(null=True)

    objects = RatingQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "with_fallbacks"], name="one_rating_a_view")]
        indexes = [
            models.Index(
                fields=["-low", "entry", "with_fallbacks"],
                condition=models.Q(is_person=True),
                name="people_by_rating",
            ),
            models.Index(fields=["elo"], condition=models.Q(is_person=False), name="machines_by_rating"),
        ]

    def __str__(self) -> str:
        return f"{self.entry}: {self.elo}"

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

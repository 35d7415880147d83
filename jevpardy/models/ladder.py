from datetime import date, timedelta

from django.db import models

from jevpardy.models.room import Room, pace_choices

GAMES_TO_SETTLE = 5


class Span(models.TextChoices):
    ALL = "all", "All time"
    WEEK = "week", "This week"
    DAY = "day", "Today"

    def period_of(self, day: date) -> str:
        return day.strftime({Span.ALL: "all", Span.WEEK: "%G-W%V", Span.DAY: "%Y-%m-%d"}[self])

    def first_day(self, day: date) -> date | None:
        return {Span.ALL: None, Span.WEEK: day - timedelta(day.weekday()), Span.DAY: day}[self]


class Contender(models.Model):
    """Who is rated: a person, or an AI with the model version, decoder, pace and prompts that it used."""

    player = models.ForeignKey("players.Player", models.PROTECT, related_name="contenders")
    model = models.CharField(max_length=120, blank=True)
    decoder = models.CharField(max_length=20, blank=True)
    pace = models.CharField(max_length=10, choices=pace_choices, blank=True)
    settings = models.CharField(max_length=120, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "model", "decoder", "pace", "settings"], name="one_contender"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player} ({self.configuration})" if self.configuration else str(self.player)

    @property
    def configuration(self) -> str:
        parts = (self.model, self.decoder, self.get_pace_display().lower(), self.settings)
        return " · ".join(part for part in parts if part)


class Standing(models.Model):
    """A contender's rating, with its totals over all time or over the last day or week in which it played."""

    contender = models.ForeignKey(Contender, models.CASCADE, related_name="standings", db_index=False)
    span = models.CharField(max_length=5, choices=Span)
    period = models.CharField(max_length=10, help_text="all, 2027-W01 or 2027-01-04")
    rating = models.FloatField(help_text="The low end of its interval, by which the ladder is ordered.")
    mu = models.FloatField()
    sigma = models.FloatField()
    rated_games = models.PositiveIntegerField(default=0, help_text="Over all time.")
    games = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    clues = models.PositiveIntegerField(default=0)
    right = models.PositiveIntegerField(default=0)
    wrong = models.PositiveIntegerField(default=0)
    buzz_seconds = models.FloatField(default=0)
    best_score = models.IntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["contender", "span"], name="one_standing_a_span")]
        indexes = [models.Index(fields=["period", "-rating"])]

    def __str__(self) -> str:
        return f"{self.contender} in {self.period}"

    @property
    def ceiling(self) -> float:
        return 2 * self.mu - self.rating

    @property
    def provisional(self) -> bool:
        return self.rated_games < GAMES_TO_SETTLE

    @property
    def buzzes(self) -> int:
        return self.right + self.wrong

    @property
    def accuracy(self) -> float | None:
        return self.right / self.buzzes if self.buzzes else None

    @property
    def buzz_share(self) -> float | None:
        return self.buzzes / self.clues if self.clues else None

    @property
    def reaction_seconds(self) -> float | None:
        return self.buzz_seconds / self.buzzes if self.buzzes else None


class SideWins(models.Model):
    """The running tally of people against machines."""

    side = models.CharField(primary_key=True, max_length=10, choices=Room.Side)
    games = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.side}: {self.games}"

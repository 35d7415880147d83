import secrets
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils import timezone

from jevpardy.rules.pace import DEFAULT_PACE, PACES

MOST_PEOPLE = 6


def new_code() -> str:
    return secrets.token_hex(6)


def pace_choices() -> dict[str, str]:
    return {key: pace.label for key, pace in PACES.items()}


class DailyBoard(models.Model):
    day = models.DateField(primary_key=True)
    squares = models.JSONField(help_text="The clues as dealt, so that later edits change nobody's board.")

    def __str__(self) -> str:
        return str(self.day)

    @property
    def clue_ids(self) -> set[int]:
        return {square["clue_id"] for square in self.squares}


class RoomQuerySet(models.QuerySet["Room"]):
    def ended(self) -> Self:
        """The games with a result, newest first."""
        return self.filter(finish_order__isnull=False).order_by("-finish_order")

    def unfinished(self) -> Self:
        return self.filter(status__in=[Room.Status.WAITING, Room.Status.PLAYING])

    def watchable(self) -> Self:
        return self.filter(status=Room.Status.PLAYING, daily=None).order_by("-pk")

    def having_seat(self, player_id: int) -> Self:
        seats = Seat.objects.filter(player=player_id, finish_order=None, left=False)
        return self.filter(pk__in=seats.values("room")).order_by("-pk")

    def with_seats(self) -> Self:
        return self.prefetch_related(models.Prefetch("seats", Seat.objects.select_related("player")))


class Room(models.Model):
    """One game of Jevpardy."""

    class Status(models.TextChoices):
        WAITING = "waiting", "Waiting for players"
        PLAYING = "playing"
        FINISHED = "finished"
        ABANDONED = "abandoned"

    class Rules(models.TextChoices):
        CLASSIC = "classic"
        REBOUNDS = "rebounds"

    class Side(models.TextChoices):
        PEOPLE = "people"
        MACHINES = "machines"
        TIE = "tie"

    code = models.CharField(max_length=12, unique=True, default=new_code)
    host = models.ForeignKey("players.Player", models.PROTECT, related_name="hosted_rooms")
    rules = models.CharField(max_length=10, choices=Rules, default=Rules.CLASSIC)
    pace = models.CharField(max_length=10, choices=pace_choices, default=DEFAULT_PACE)
    by_invite = models.BooleanField(default=False)
    daily = models.ForeignKey(DailyBoard, models.PROTECT, null=True, blank=True, related_name="rooms")
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, db_index=True)
    finish_order = models.PositiveIntegerField(null=True, unique=True, help_text="Ratings follow this order.")
    winning_side = models.CharField(max_length=10, choices=Side, blank=True)

    objects = RoomQuerySet.as_manager()

    class Meta:
        verbose_name = "game"
        constraints = [models.UniqueConstraint(fields=["daily", "host"], name="one_daily_try_each")]

    def __str__(self) -> str:
        return f"Game {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("jevpardy:replay" if self.is_over else "jevpardy:room", args=[self.code])

    @property
    def job_key(self) -> str:
        return f"room.{self.pk}"

    @property
    def is_over(self) -> bool:
        return self.status in (self.Status.FINISHED, self.Status.ABANDONED)

    def is_sealed_for(self, player_id: int | None) -> bool:
        """Until its day ends, a daily game is shown only to the person who plays it."""
        return self.daily_id == timezone.localdate() and player_id != self.host_id


class Seat(models.Model):
    """A contestant in one game. The totals are sums over its attempts."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="seats")
    player = models.ForeignKey("players.Player", models.PROTECT, related_name="seats", db_index=False)
    decoder = models.CharField(max_length=20, blank=True, help_text="Only a speller has one.")
    model = models.CharField(max_length=120, blank=True, help_text="As its replies named it.")
    left = models.BooleanField(default=False, help_text="Leaving a game forfeits it.")

    score = models.IntegerField(default=0)
    rated_score = models.IntegerField(default=0, help_text="From the clues that nobody here had seen.")
    clues = models.PositiveSmallIntegerField(default=0)
    rated_clues = models.PositiveSmallIntegerField(default=0)
    right = models.PositiveSmallIntegerField(default=0)
    wrong = models.PositiveSmallIntegerField(default=0)
    failures = models.PositiveSmallIntegerField(default=0)
    buzz_seconds = models.FloatField(default=0, help_text="Summed over the buzzes that it won.")

    contender = models.ForeignKey(
        "Contender", models.PROTECT, null=True, related_name="seats", db_index=False
    )
    finish_order = models.PositiveIntegerField(null=True, help_text="The room's, copied to be indexed here.")
    place = models.PositiveSmallIntegerField(null=True)
    rating = models.FloatField(null=True, help_text="After this game, if it was rated.")
    rating_change = models.FloatField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["room", "player"], name="one_seat_each")]
        indexes = [
            models.Index(fields=["player", "finish_order"]),
            models.Index(fields=["contender", "finish_order"]),
        ]

    def __str__(self) -> str:
        return f"{self.player} in {self.room}"

    @property
    def kind(self) -> str:
        return "person" if self.player.is_person else "speller" if self.decoder else "llm"

    @property
    def detail(self) -> str:
        return " · ".join(part for part in (self.model, self.decoder) if part)

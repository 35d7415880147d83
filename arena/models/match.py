import secrets
from typing import Self

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Cast, Concat
from django.utils import timezone

from arena.models.choices import Hints, Protocol
from players.calls import Budget
from players.models import Call, Player

DEFAULT_BUDGET_USD = 5
DEFAULT_MAX_MOVES = 60
MAX_GAMES = 10_000


def new_seed() -> int:
    return secrets.randbelow(10**9)


def _between(low: float, high: float) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(low), MaxValueValidator(high)]


class MatchQuerySet(models.QuerySet["Match"]):
    def series(self) -> Self:
        """Matches and round robins, without the lone games."""
        return self.filter(kind__in=[Match.Kind.MATCH, Match.Kind.ROUND_ROBIN])

    def with_players(self) -> Self:
        return self.prefetch_related(models.Prefetch("seats", Seat.objects.select_related("player")))


class Match(models.Model):
    """The terms on which games are played. A lone game has a match of its own."""

    class Kind(models.TextChoices):
        GAME = "game", "Single game"
        MATCH = "match"
        ROUND_ROBIN = "round_robin", "Round robin"

    class Start(models.TextChoices):
        STANDARD = "standard", "The start position"
        BOOK = "book", "The opening book"
        FEN = "fen", "A given position"

    class OnInvalid(models.TextChoices):
        FALLBACK = "fallback", "Play a flagged greedy move"
        FORFEIT = "forfeit", "Forfeit the game"

    class Status(models.TextChoices):
        DRAFT = "draft", "Not started"
        PREFLIGHT = "preflight", "Checking the players"
        RUNNING = "running"
        PAUSED = "paused"
        FINISHED = "finished"

    class Ending(models.TextChoices):
        PLAYED_OUT = "played_out", "Every game was played"
        SPRT_H0 = "sprt_h0", "Stopped early: the SPRT accepted its lower bound"
        SPRT_H1 = "sprt_h1", "Stopped early: the SPRT accepted its upper bound"
        STOPPED = "stopped", "Stopped by hand"

    RUNNING_STATUSES = (Status.PREFLIGHT, Status.RUNNING)

    kind = models.CharField(max_length=12, choices=Kind, default=Kind.MATCH)
    creator = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="chess_matches"
    )

    protocol = models.CharField(max_length=10, choices=Protocol, default=Protocol.CHOICE)
    hints = models.CharField(max_length=10, choices=Hints, default=Hints.NONE)
    games_per_pairing = models.PositiveIntegerField("games", default=10, validators=_between(1, MAX_GAMES))
    parallel = models.PositiveSmallIntegerField(
        default=10, validators=_between(1, 200), help_text="How many games run at once."
    )
    max_moves = models.PositiveSmallIntegerField(
        "move limit",
        default=DEFAULT_MAX_MOVES,
        validators=_between(1, 1000),
        help_text="For each side, book moves included.",
    )
    start = models.CharField(max_length=10, choices=Start, default=Start.STANDARD)
    start_fen = models.CharField("FEN", max_length=100, blank=True)
    on_invalid = models.CharField(
        "after two invalid replies", max_length=10, choices=OnInvalid, default=OnInvalid.FALLBACK
    )
    seed = models.PositiveBigIntegerField(
        default=new_seed, help_text="Fixes the openings, the order of the options and the bots' moves."
    )
    budget_usd = models.FloatField(
        "budget in dollars",
        null=True,
        blank=True,
        validators=_between(0, 1_000_000),
        help_text="A hard limit. With none, calls draw on the daily caps.",
    )
    game_usd = models.FloatField(
        default=0, help_text="A game's quoted cost, when it last started or resumed."
    )
    preflight = models.BooleanField(default=True, help_text="Try each model on a few positions first.")
    sprt = models.BooleanField("stop early by SPRT", default=False)
    sprt_elo0 = models.FloatField(
        "lower Elo bound", default=0, validators=_between(-1000, 1000), help_text="The first player's lead."
    )
    sprt_elo1 = models.FloatField("upper Elo bound", default=50, validators=_between(-1000, 1000))

    status = models.CharField(max_length=10, choices=Status, default=Status.DRAFT, db_index=True)
    pause_reason = models.TextField(blank=True)
    out_of_money = models.BooleanField(default=False, help_text="Whether that is why it is paused.")
    ending = models.CharField(max_length=12, choices=Ending, blank=True)
    preflight_notes = models.JSONField(default=list, blank=True, help_text="One sentence for each model.")
    attended = models.BooleanField(default=False, help_text="A command plays it, so servers leave it alone.")
    sprt_pairs = models.PositiveIntegerField(default=0, help_text="How many pairs the SPRT has been through.")
    sprt_counts = models.JSONField(default=list, blank=True, help_text="Of the five totals, untainted pairs.")
    games_planned = models.PositiveIntegerField(default=0)
    games_finished = models.PositiveIntegerField(default=0)
    points = models.JSONField(default=dict, blank=True, help_text="Won so far, by the player's id.")
    reviews_saved = models.PositiveIntegerField(default=0, help_text="Each one changes the report.")
    versions = models.JSONField(default=dict, blank=True, help_text="Of the packages that played it.")
    created_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "matches"
        indexes = [models.Index(fields=["kind", "-id"])]

    def __str__(self) -> str:
        return f"Match {self.pk}"

    @property
    def key(self) -> str:
        """Names its group of jobs, its preflight job, that job's calls and its budget."""
        return f"match.{self.pk}"

    @property
    def is_running(self) -> bool:
        return self.status in self.RUNNING_STATUSES

    @property
    def games_decided(self) -> int:
        """Those finished, less the aborted."""
        return round(sum(self.points.values()))

    @property
    def edition(self) -> str:
        """Changes whenever the report would, but for the moves of games in play."""
        edition = f"{self.games_finished}.{self.reviews_saved}.{self.status}"
        if self.status == self.Status.PAUSED:
            # It may have played on and paused again without finishing a game.
            edition += f".{sum(self.games.filter(status='paused').values_list('plies', flat=True))}"
        return edition

    @property
    def players(self) -> list[Player]:
        """In the order given. Results are stated for the first, who has White in the first game."""
        return [seat.player for seat in self.seats.all()]

    @property
    def calls(self) -> models.QuerySet[Call]:
        """Every attempt, the preflight's among them."""
        games = self.games.annotate(subject=Concat(models.Value("chess."), Cast("pk", models.CharField())))
        return Call.objects.filter(models.Q(subject=self.key) | models.Q(subject__in=games.values("subject")))

    @property
    def budget(self) -> Budget | None:
        return None if self.budget_usd is None else Budget(self.key, self.budget_usd, "The match's budget")


class KeptReport(models.Model):
    """A large match's last report. A migration that changes what a report holds must delete these."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    edition = models.TextField(help_text="JSON, as text because Postgres would reorder the players.")

    def __str__(self) -> str:
        return f"Report of match {self.pk}"


class Seat(models.Model):
    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    player = models.ForeignKey(Player, models.PROTECT, related_name="chess_seats", db_index=False)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["player", "match"])]

    def __str__(self) -> str:
        return f"{self.player} in {self.match}"

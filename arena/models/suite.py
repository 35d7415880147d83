from django.db import models
from django.utils import timezone

from players.calls import Budget


class Puzzle(models.Model):
    """As Lichess gives it: the opponent makes the first move, and the solver every second one."""

    id = models.CharField(primary_key=True, max_length=20)
    fen = models.CharField(max_length=100)
    moves = models.TextField(help_text="In UCI.")
    rating = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return self.id


class SuiteRun(models.Model):
    """One player's attempt at a set of positions. It is saved after every position."""

    class Suite(models.TextChoices):
        LEGAL = "legal", "Legal moves"
        MATE = "mate", "Mate in one"
        PUZZLES = "puzzles", "Puzzles"

    suite = models.CharField(max_length=10, choices=Suite)
    player = models.ForeignKey("players.Player", models.PROTECT, related_name="chess_suite_runs")
    configuration = models.TextField(blank=True, help_text="As a rated entry would state it.")
    seed = models.PositiveBigIntegerField()
    budget_usd = models.FloatField()
    planned = models.PositiveIntegerField()
    tried = models.PositiveIntegerField(default=0)
    solved = models.PositiveIntegerField(default=0)
    hinted = models.BooleanField(default=False, help_text="Hints flag a mate, so they give it away.")
    chance = models.FloatField(default=0, help_text="How many a random legal move would solve.")
    invalid_replies = models.PositiveIntegerField(default=0)
    calls = models.PositiveIntegerField(default=0)
    cost_usd = models.FloatField(null=True, default=0, help_text="Empty when unknown.")
    seconds = models.FloatField(default=0)
    stop_reason = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [models.Index(fields=["suite", "-id"])]

    def __str__(self) -> str:
        return f"{self.get_suite_display()}: {self.player}"

    @property
    def key(self) -> str:
        """Names its calls and its budget."""
        return f"suite.{self.pk}"

    @property
    def budget(self) -> Budget:
        return Budget(self.key, self.budget_usd, "The suite's budget")


class Trial(models.Model):
    """One position of a run."""

    run = models.ForeignKey(SuiteRun, models.CASCADE, related_name="trials")
    number = models.PositiveIntegerField()
    fen = models.CharField(max_length=100, help_text="As the player first saw it.")
    puzzle = models.CharField(max_length=20, blank=True)
    rating = models.PositiveSmallIntegerField(null=True)
    played = models.TextField(blank=True, help_text="The player's moves, in SAN.")
    expected = models.TextField(blank=True, help_text="What would have been right where it went wrong.")
    problem = models.TextField(blank=True, help_text="With the first invalid reply.")
    invalid_replies = models.PositiveSmallIntegerField(default=0)
    solved = models.BooleanField(default=False)
    chance = models.FloatField(help_text="That random legal moves would solve it.")

    class Meta:
        ordering = ["number"]

    def __str__(self) -> str:
        return self.fen

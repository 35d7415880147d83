from django.db import models

from arena.models.choices import Colour
from arena.models.game import Game


class Move(models.Model):
    """One ply, with the totals of every attempt that it took."""

    class Author(models.TextChoices):
        PLAYER = "player", "The model's own words"
        ARENA = "arena", "Our summary"

    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    ply = models.PositiveSmallIntegerField(help_text="From 1, whoever moves first.")
    uci = models.CharField(max_length=5)
    san = models.CharField(max_length=10)
    fen = models.CharField(max_length=100, help_text="After the move.")
    book = models.BooleanField(default=False)
    fallback = models.BooleanField(default=False, help_text="The harness chose it after invalid replies.")

    cost_usd = models.FloatField(null=True, default=0, help_text="Empty when unknown.")
    seconds = models.FloatField(default=0, help_text="Time in a queue is left out.")
    input_tokens = models.PositiveIntegerField(default=0)
    output_tokens = models.PositiveIntegerField(default=0)

    reason = models.TextField(blank=True)
    reason_by = models.CharField(max_length=6, choices=Author, blank=True)
    probabilities = models.JSONField(default=dict, help_text="By UCI, highest first, without the zeros.")
    scores = models.JSONField(default=dict, help_text="From 0 to 4 by UCI, highest first.")
    opinions = models.JSONField(default=dict, help_text="confidence, position (0 to 4) and king_danger.")
    rejected = models.JSONField(default=list, help_text="The fault and the problem of each invalid reply.")

    class Meta:
        ordering = ["ply"]
        constraints = [models.UniqueConstraint(fields=["game", "ply"], name="one_move_a_ply")]

    def __str__(self) -> str:
        return self.san

    @property
    def colour(self) -> Colour:
        return Colour.of(self.fen.split()[1] == "b")

    @property
    def numbered(self) -> str:
        """As in "12… Nf6"."""
        by_black = self.colour == Colour.BLACK
        return f"{int(self.fen.split()[-1]) - by_black}{'…' if by_black else '.'} {self.san}"

from django.db import models

from arena.models.game import Game


class Review(models.Model):
    """Stockfish's opinion of a finished game. Evaluations are White's lead in centipawns."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="review")
    done = models.BooleanField(default=False, db_index=True)
    engine = models.CharField(max_length=120, blank=True)
    nodes = models.PositiveIntegerField(default=0, help_text="Searched in each position.")
    evaluations = models.JSONField(default=list, help_text="Of the start, then after each ply.")
    best_moves = models.JSONField(default=list, help_text="What the engine would play at each ply, in SAN.")
    losses = models.JSONField(default=list, help_text="Of each ply; null for book moves and fallbacks.")
    final_evaluation = models.SmallIntegerField(null=True)
    totals = models.JSONField(default=dict, help_text="By colour.")

    def __str__(self) -> str:
        return f"Review of game {self.pk}"

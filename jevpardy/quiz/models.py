from django.conf import settings
from django.db import models
from django.urls import reverse


class Comparison(models.Model):
    """A quiz set from the staff page. It keeps its own copy of the clues, which later edits leave alone."""

    created_at = models.DateTimeField(auto_now_add=True)
    creator = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    clues = models.JSONField()
    budget_usd = models.FloatField()
    finished = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Comparison {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("quiz:comparison", args=[self.pk])

    @property
    def key(self) -> str:
        """Its job, its budget and the subject of its calls."""
        return f"quiz.{self.pk}"


class Sitting(models.Model):
    comparison = models.ForeignKey(Comparison, models.CASCADE, related_name="sittings")
    player = models.ForeignKey("players.Player", models.PROTECT, related_name="+")
    decoder = models.CharField(max_length=20, blank=True)
    halted = models.TextField(blank=True, help_text="Why it stopped before the last clue.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.player}, {self.decoder}" if self.decoder else str(self.player)


class Result(models.Model):
    sitting = models.ForeignKey(Sitting, models.CASCADE, related_name="results", db_index=False)
    number = models.PositiveIntegerField(help_text="The clue's place in the comparison, from 0.")
    mark = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sitting", "number"], name="one_result_a_clue")]

    def __str__(self) -> str:
        return f"{self.sitting} on clue {self.number}"

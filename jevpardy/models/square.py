from django.db import models

from jevpardy.rules.entrant import Result
from judge.cases import Case


class Square(models.Model):
    """A clue as it was dealt. It is a copy, so editing the bank never changes a game."""

    room = models.ForeignKey("Room", models.CASCADE, related_name="squares")
    clue = models.ForeignKey("bank.Clue", models.SET_NULL, null=True, related_name="squares")
    column = models.PositiveSmallIntegerField()
    value = models.PositiveSmallIntegerField()
    category = models.TextField()
    text = models.TextField()
    answer = models.TextField()
    accepted = models.JSONField(default=list)
    rejected = models.JSONField(default=list)

    number = models.PositiveSmallIntegerField(null=True, help_text="Its turn in the game, once it is picked.")
    closed = models.BooleanField(default=False)
    fresh = models.BooleanField(default=True, help_text="Nobody in the game had seen it, so it is rated.")

    class Meta:
        ordering = ["column", "value"]

    def __str__(self) -> str:
        return f"{self.category} for {self.value}"

    def case(self, response: str) -> Case:
        return Case(self.category, self.text, (self.answer, *self.accepted), response, tuple(self.rejected))


class Attempt(models.Model):
    """What one contestant did on one clue. Times are seconds on the race clock unless they say otherwise."""

    square = models.ForeignKey(Square, models.CASCADE, related_name="attempts")
    seat = models.ForeignKey("Seat", models.CASCADE, related_name="attempts")
    outcome = models.CharField(max_length=10, choices=[(result.value, result.name) for result in Result])
    response = models.TextField(blank=True)
    note = models.TextField(blank=True, help_text="Why it passed or sat out.")
    points = models.SmallIntegerField(default=0)
    verdict = models.OneToOneField("judge.Verdict", models.PROTECT, null=True, related_name="attempt")

    confident_at = models.FloatField(null=True, help_text="A person's buzz, or an AI's answer before pacing.")
    buzzed_at = models.FloatField(null=True)
    out_at = models.FloatField()
    provider_seconds = models.FloatField(default=0)
    queued_seconds = models.FloatField(default=0, help_text="Waiting for a busy model; not its thinking.")
    pacing_seconds = models.FloatField(default=0)
    end_to_end_seconds = models.FloatField(help_text="Real time until it answered or was out.")
    letters = models.JSONField(default=list, help_text="A speller's [time, text so far] pairs.")

    class Meta:
        ordering = ["seat_id"]
        constraints = [models.UniqueConstraint(fields=["square", "seat"], name="one_attempt_each")]

    def __str__(self) -> str:
        return f"{self.response or self.outcome} on {self.square}"


class ClueTally(models.Model):
    """Tries and right answers on one wording of a clue, in the games that have ended."""

    clue = models.ForeignKey("bank.Clue", models.CASCADE, related_name="+", db_index=False)
    wording = models.BigIntegerField(help_text="The hash of its text.")
    people_right = models.IntegerField()
    people_tries = models.IntegerField()
    models_right = models.IntegerField()
    models_tries = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["clue", "wording"], name="one_tally_a_wording")]

    def __str__(self) -> str:
        return f"Tally of clue {self.clue_id}"


class Sighting(models.Model):
    """This person has been shown this clue."""

    player = models.ForeignKey("players.Player", models.CASCADE, related_name="+", db_index=False)
    clue = models.ForeignKey("bank.Clue", models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "clue"], name="one_sighting_each")]

    def __str__(self) -> str:
        return f"{self.player} saw clue {self.clue_id}"

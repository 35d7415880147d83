from typing import Self

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from judge.cases import Case, Ruling
from judge.examples import Example
from players.models import Player

MAX_STORED = 1000  # characters of a response
_UNUSUAL = models.Q(overturned=True) | ~models.Q(note="")
_SHARE = [MinValueValidator(0), MaxValueValidator(1)]


def searchable(text: str | models.Value) -> models.Func:
    """Cut short, as Postgres limits the size of what it indexes."""
    return models.Func(
        text, template="SUBSTR(LOWER(%(expressions)s), 1, 100)", output_field=models.TextField()
    )


class Mode(models.TextChoices):
    ASSISTED = "assisted", "Offline, with a hosted model for uncertain cases"
    OFFLINE = "offline", "Offline only"
    ARTICLE = "article", "Jev alone, at 0.5"


class Configuration(models.Model):
    """At most one row. Without it, the defaults hold."""

    mode = models.CharField(
        max_length=10,
        choices=Mode,
        default=Mode.ASSISTED,
        help_text="Jev alone rules on every response, its own included. Curators' answers win in every mode.",
    )
    assistant = models.ForeignKey(
        Player,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Takes the uncertain cases. Blank for the first hosted model whose key is set.",
    )
    judge_own_answers = models.BooleanField(
        "a model may rule on its own answer",
        default=False,
        help_text="Otherwise the next hosted model rules, or the offline verdict stands.",
    )
    unsure_from = models.FloatField(
        default=0.1, validators=_SHARE, help_text="At 0, the model also sees responses unlike any answer."
    )
    unsure_to = models.FloatField(
        default=1, validators=_SHARE, help_text="Offline probabilities between these two go to the model."
    )
    threshold = models.FloatField(
        default=0.5, validators=_SHARE, help_text="The model's probability from which a response is accepted."
    )
    patience = models.FloatField(
        default=3,
        validators=[MinValueValidator(0.1), MaxValueValidator(30)],
        help_text="Seconds to wait for the model before the offline verdict stands.",
    )

    class Meta:
        verbose_name_plural = "configuration"

    def __str__(self) -> str:
        return "How responses are judged"

    @classmethod
    def load(cls) -> Self:
        return cls.objects.select_related("assistant").first() or cls()

    def clean(self) -> None:
        if self.assistant and not self.assistant.is_hosted:
            raise ValidationError({"assistant": "Only a hosted model can judge."})
        if None not in (self.unsure_from, self.unsure_to) and self.unsure_from > self.unsure_to:
            raise ValidationError({"unsure_to": "This must not be below the lower bound."})


class VerdictManager(models.Manager["Verdict"]):
    def record(self, case: Case, ruling: Ruling, *, clue_id: int | None = None) -> "Verdict":
        return self.create(
            clue_id=clue_id,
            category=case.category,
            clue=case.clue,
            answers=list(case.answers),
            rejected=list(case.rejected),
            response=case.response[:MAX_STORED],
            correct=ruling.correct,
            probability=ruling.probability,
            reason=ruling.reason,
            decided_by=ruling.decided_by,
            note=ruling.note,
        )


class Verdict(models.Model):
    """A case as it was judged. An upheld appeal flips `correct`, and the rest stays as the record."""

    created = models.DateTimeField(auto_now_add=True)
    clue_id = models.BigIntegerField("clue number", null=True, blank=True)
    category = models.TextField()
    clue = models.TextField()
    answers = models.JSONField()
    rejected = models.JSONField(default=list)
    response = models.TextField()
    correct = models.BooleanField()
    overturned = models.BooleanField(default=False)
    probability = models.FloatField()
    reason = models.TextField()
    decided_by = models.CharField(max_length=60)
    note = models.TextField(blank=True)

    objects = VerdictManager()

    class Meta:
        indexes = [
            models.Index(searchable("response"), models.F("id"), name="verdicts_by_response"),
            models.Index(fields=["decided_by", "id"], name="verdicts_by_judge"),
            models.Index(fields=["id"], condition=_UNUSUAL, name="unusual_verdicts"),
            models.Index(fields=["decided_by", "id"], condition=_UNUSUAL, name="unusual_verdicts_by_judge"),
        ]

    def __str__(self) -> str:
        return f"“{self.response[:60]}” is {'right' if self.correct else 'wrong'}"

    @property
    def case(self) -> Case:
        return Case(self.category, self.clue, tuple(self.answers), self.response, tuple(self.rejected))

    @property
    def explanation(self) -> str:
        """The reason to show a player now."""
        if self.overturned:
            return f"{'Accepted' if self.correct else 'Rejected'} on appeal."
        return self.reason


class AppealQuerySet(models.QuerySet["Appeal"]):
    def open(self) -> Self:
        return self.filter(status=Appeal.Status.OPEN)

    def examples(self) -> list[Example]:
        """The reviewed appeals as labelled cases, each with the answers that its clue had at the time."""
        reviewed = self.exclude(status=Appeal.Status.OPEN).select_related("verdict").order_by("pk")
        return [Example(appeal.verdict.case, appeal.verdict.correct, "appeals") for appeal in reviewed]


class Appeal(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        UPHELD = "upheld"
        DENIED = "denied"

    verdict = models.OneToOneField(Verdict, models.CASCADE, related_name="appeal")
    filed_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    filed = models.DateTimeField(auto_now_add=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN, db_index=True)
    reviewed_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    reviewed = models.DateTimeField(null=True)

    objects = AppealQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Appeal {self.pk}"

import secrets
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import Exists, OuterRef, Q

from jevpardy.bank import entries
from jevpardy.bank.entries import VALUES, hash_answer, hash_text
from judge.cases import Case

MAX_REASON = 300


class CategoryQuerySet(models.QuerySet["Category"]):
    def full(self) -> Self:
        """Those with a published clue at every value, as a column needs."""
        clues = Clue.objects.playable().filter(category=OuterRef("pk"))
        return self.filter(*(Exists(clues.filter(value=value)) for value in reversed(VALUES)))

    def note_filled(self) -> None:
        """Call this after adding, publishing or moving clues."""
        self.filter(has_been_full=False).full().update(has_been_full=True)


class Category(models.Model):
    name = models.CharField(max_length=entries.MAX_CATEGORY, db_index=True)
    name_hash = models.BigIntegerField(unique=True, editable=False)
    # Lets dealing pass over an archive's thousands of part-filled categories without looking into them.
    has_been_full = models.BooleanField(db_default=False, editable=False)

    objects = CategoryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "categories"
        indexes = [
            models.Index(fields=["name_hash"], condition=Q(has_been_full=True), name="categories_to_deal")
        ]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_hash = hash_text(self.name)
        super().save(*args, **kwargs)


class Status(models.TextChoices):
    DRAFT = "draft"
    PUBLISHED = "published"
    RETIRED = "retired"


class ClueQuerySet(models.QuerySet["Clue"]):
    def playable(self) -> Self:
        return self.filter(status=Status.PUBLISHED)

    def update(self, **fields: Any) -> int:
        count = super().update(**fields)
        Category.objects.note_filled()
        return count

    def complete(self) -> Self:
        """With the category, and the rows behind `accepted` and `rejected`."""
        return self.select_related("category").prefetch_related("alternatives")


def new_key() -> str:
    return secrets.token_urlsafe(9).replace("-", "x")


class Clue(models.Model):
    key = models.CharField(
        max_length=entries.MAX_KEY,
        unique=True,
        default=new_key,
        editable=False,
        help_text="Matches this clue to its row when an exported file is imported again.",
    )
    category = models.ForeignKey(Category, models.CASCADE, related_name="clues", db_index=False)
    value = models.PositiveSmallIntegerField(
        choices=[(value, str(value)) for value in VALUES],
        help_text="100 is very easy; 500 is a fair challenge.",
    )
    text = models.CharField("clue", max_length=entries.MAX_CLUE)
    answer = models.CharField(
        max_length=entries.MAX_ANSWER, help_text="Put optional words in brackets: (Simón) Bolívar."
    )
    status = models.CharField(
        max_length=10,
        choices=Status,
        default=Status.PUBLISHED,
        help_text="Only published clues are dealt. Past games keep their own copy, whatever you change.",
    )
    text_hash = models.BigIntegerField(editable=False, db_index=True)
    answer_hash = models.BigIntegerField(editable=False, db_index=True)

    objects = ClueQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["category", "status", "value"], name="clues_by_slot"),
            models.Index(fields=["category", "status", "text_hash"], name="clues_shuffled"),
        ]

    def __str__(self) -> str:
        return self.text

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.text_hash, self.answer_hash = hash_text(self.text), hash_answer(self.answer)
        super().save(*args, **kwargs)
        Category.objects.filter(pk=self.category_id).note_filled()

    @property
    def accepted(self) -> tuple[str, ...]:
        return tuple(other.text for other in self.alternatives.all() if other.accepted)

    @property
    def rejected(self) -> tuple[str, ...]:
        return tuple(other.text for other in self.alternatives.all() if not other.accepted)

    def case(self, response: str) -> Case:
        return Case(self.category.name, self.text, (self.answer, *self.accepted), response, self.rejected)


class Alternative(models.Model):
    """A response that a curator has ruled on, either way."""

    clue = models.ForeignKey(Clue, models.CASCADE, related_name="alternatives")
    text = models.CharField("response", max_length=entries.MAX_ANSWER)
    accepted = models.BooleanField("ruling", choices=[(True, "Accept"), (False, "Reject")], default=True)

    class Meta:
        ordering = ["pk"]
        verbose_name = "accepted or rejected answer"

    def __str__(self) -> str:
        return self.text


class FindingQuerySet(models.QuerySet["Finding"]):
    def open(self) -> Self:
        return self.filter(dismissed=False).exclude(clue__status=Status.RETIRED)


class Finding(models.Model):
    """Something about a clue for a curator to look at."""

    class Kind(models.TextChoices):
        DUPLICATE = "duplicate", "Duplicate"
        NEAR_DUPLICATE = "near-duplicate", "Near duplicate"
        GIVEAWAY = "giveaway", "Gives its answer away"
        NEEDS_MEDIA = "needs-media", "Needs a picture or sound"
        NEEDS_OPTIONS = "needs-options", "Needs a list of options"
        DIFFICULTY = "difficulty", "Play contradicts its value"
        REPORTED = "reported", "Reported by players"

    clue = models.ForeignKey(Clue, models.CASCADE, related_name="findings", db_index=False)
    kind = models.CharField("problem", max_length=20, choices=Kind)
    detail = models.TextField()
    dismissed = models.BooleanField(default=False)

    objects = FindingQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "audit queue"
        constraints = [models.UniqueConstraint(fields=["clue", "kind"], name="one_finding_of_a_kind")]

    def __str__(self) -> str:
        return self.Kind(self.kind).label


class Report(models.Model):
    clue = models.ForeignKey(Clue, models.CASCADE, related_name="reports")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    reason = models.CharField(max_length=MAX_REASON, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["clue", "user"], name="one_report_a_person")]

    def __str__(self) -> str:
        return self.reason or "No reason given"


class Shipped(models.Model):
    """A starter clue as it was last seeded. The row outlives the clue, so a removed clue stays removed."""

    key = models.CharField(primary_key=True, max_length=entries.MAX_KEY)
    content_hash = models.BigIntegerField()

    def __str__(self) -> str:
        return self.key

import os
from typing import Self

from django.conf import settings
from django.core.validators import RegexValidator
from django.db import models

from players.asks import Limits
from players.vendors import BOT, LOCAL, PERSON, VENDORS, Vendor, vendor_choices


class PlayerQuerySet(models.QuerySet["Player"]):
    def machines(self) -> Self:
        return self.exclude(vendor=PERSON)

    def available(self) -> list["Player"]:
        """The machines that can play now, which depends on the keys in this process's environment."""
        return [player for player in self.machines().order_by("pk") if not player.unavailable_reason]


class Player(models.Model):
    """Anyone with results: a person, a model or a bot. It outlives a person's account."""

    slug = models.CharField(
        unique=True,
        max_length=60,
        validators=[RegexValidator(r"^[a-z0-9][a-z0-9._-]*\Z", "Use lower-case letters, digits and . _ -")],
        help_text="Its name in commands and addresses.",
    )
    name = models.CharField(max_length=150)
    vendor = models.CharField(max_length=30, choices=vendor_choices, db_index=True)
    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False, related_name="player"
    )
    enabled = models.BooleanField(default=True)
    model = models.CharField(max_length=120, blank=True, help_text="The vendor's id. Pin a version.")
    effort = models.CharField(max_length=10, blank=True, help_text="Reasoning effort; blank for the default.")
    max_options = models.PositiveSmallIntegerField(default=255, help_text="In one choice question.")
    max_questions = models.PositiveSmallIntegerField(null=True, blank=True, help_text="In one request.")

    objects = PlayerQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    @property
    def spec(self) -> Vendor:
        return VENDORS[self.vendor]

    @property
    def is_person(self) -> bool:
        return self.vendor == PERSON

    @property
    def is_bot(self) -> bool:
        return self.vendor == BOT

    @property
    def is_local(self) -> bool:
        return self.vendor == LOCAL

    @property
    def is_hosted(self) -> bool:
        return self.vendor not in (PERSON, BOT, LOCAL)

    @property
    def decides(self) -> bool:
        """Whether it takes a Decision."""
        return self.spec.decides

    @property
    def writes(self) -> bool:
        """Whether it takes a Completion."""
        return self.spec.writes

    @property
    def limits(self) -> Limits:
        return Limits(options=self.max_options, questions=self.max_questions)

    @property
    def address(self) -> str:
        return (os.environ.get(f"{self.spec.variable_prefix}_BASE_URL") or self.spec.base_url).rstrip("/")

    @property
    def api_key(self) -> str:
        return os.environ.get(f"{self.spec.variable_prefix}_API_KEY", "").strip()

    @property
    def unavailable_reason(self) -> str:
        if not self.enabled:
            return f"{self.name} is switched off in the admin."
        if self.is_hosted and not self.api_key:
            return f"{self.name} needs {self.spec.variable_prefix}_API_KEY in the environment."
        return ""

import os
import re
from typing import Self

from django.conf import settings
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models

from players.asks import Completion, Limits
from players.prices import has_price
from players.vendors import BOT, LOCAL, PERSON, VENDORS, Vendor, vendor_choices, why_key_may_not_go

EFFORTS = ("none", "minimal", "low", "medium", "high", "xhigh", "max")
# As a fallback: the model takes no effort setting at all.
NO_EFFORT = "default"
MOST_REASONING_ROOM = 32_768
ADDRESS = r"(?ai)^https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(/[\w./~%:-]*)?\Z"


def _price(help_text: str) -> "models.FloatField[float | None, float | None]":
    limits = [MinValueValidator(0), MaxValueValidator(10_000)]
    return models.FloatField(null=True, blank=True, validators=limits, help_text=help_text)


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
    base_url = models.CharField(
        "address",
        max_length=300,
        blank=True,
        validators=[RegexValidator(ADDRESS, "Give an http or https address with no password or query.")],
        help_text="OpenAI-compatible: up to and with /v1. System One-compatible: without /v1.",
    )
    key_variable = models.CharField(
        max_length=60,
        blank=True,
        validators=[RegexValidator(r"^[A-Z][A-Z0-9_]*\Z", "Give the variable's name, not the key.")],
        help_text="The name of the environment variable, such as GROQ_API_KEY. Blank if no key is needed.",
    )
    effort = models.CharField(
        max_length=10,
        blank=True,
        choices=[(effort, effort) for effort in EFFORTS],
        help_text="Reasoning effort. Blank leaves it to the vendor.",
    )
    fallback_effort = models.CharField(
        max_length=10, blank=True, editable=False, help_text="Used since the vendor refused the effort above."
    )
    reasoning_room = models.PositiveIntegerField(
        default=0,
        validators=[MaxValueValidator(MOST_REASONING_ROOM)],
        help_text="Tokens added to every cap for hidden reasoning. It grows by itself when they run out.",
    )
    max_options = models.PositiveSmallIntegerField(
        default=255,
        validators=[MinValueValidator(2), MaxValueValidator(255)],
        help_text="In one choice question. Ollama takes 26.",
    )
    max_questions = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1)], help_text="In one request. Ollama takes 64."
    )
    input_price = _price("Give 0 for a model that is free.")
    output_price = _price("Reasoning tokens are billed as output.")
    cached_price = _price("Blank for the input price.")
    cache_write_price = _price("Blank for the input price.")

    objects = PlayerQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["id"], condition=~models.Q(vendor=PERSON), name="machines")]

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

    def token_cap(self, completion: Completion) -> int:
        # OpenAI refuses a cap under 16.
        return max(16, completion.max_tokens + self.reasoning_room)

    @property
    def effort_in_force(self) -> str:
        return "" if self.fallback_effort == NO_EFFORT else self.fallback_effort or self.effort

    @property
    def settings_in_force(self) -> dict[str, str]:
        """What belongs in a rated entry's identity. A call may change it, so read it afterwards."""
        return {"effort": self.effort_in_force} if self.effort_in_force else {}

    @property
    def address(self) -> str:
        return self.base_url.rstrip("/") if self.spec.is_custom else self.spec.address

    @property
    def endpoint(self) -> str:
        return self.address + self.spec.path

    @property
    def key_name(self) -> str:
        return self.key_variable if self.spec.is_custom else self.spec.key_variable

    @property
    def api_key(self) -> str:
        return "" if self._key_problem else os.environ.get(self.key_name, "").strip()

    @property
    def _key_problem(self) -> str:
        return self.key_variable and why_key_may_not_go(self.key_name, self.address)

    @property
    def unavailable_reason(self) -> str:
        if not self.enabled:
            return f"{self.name} is switched off in the admin."
        if not self.is_hosted:
            return ""
        key = self.api_key
        if self.key_name and not key:
            return self._key_problem or f"{self.name} needs {self.key_name} in the environment."
        if not (key.isascii() and key.isprintable()):
            return f"{self.key_name} holds a character that no key has. Copy the key again."
        if not re.match(ADDRESS, self.address):
            return f"{self.name} needs an http or https address with no password or query."
        if not has_price(self):
            return f"{self.name} has no known price. An admin must give it one."
        return ""

    def clean(self) -> None:
        if self.vendor not in VENDORS:
            return
        problems = {}
        if self.slug.startswith(f"{PERSON}-") and not self.is_person:
            problems["slug"] = f"Slugs that start with {PERSON}- are kept for people."
        if self.is_hosted and not self.model:
            problems["model"] = "Give the model's id."
        if self.spec.is_custom and not self.base_url:
            problems[NON_FIELD_ERRORS] = "This kind needs an address, which only a superuser can give."
        if not self.spec.is_custom and (self.base_url or self.key_variable):
            problems[NON_FIELD_ERRORS] = (
                "This vendor's address and key come from the environment, not from here."
            )
        elif self._key_problem:
            problems[NON_FIELD_ERRORS] = self._key_problem
        prices = self.input_price, self.output_price, self.cached_price, self.cache_write_price
        if any(price is not None for price in prices):
            if self.input_price is None:
                problems["input_price"] = "Give the input price too."
            if self.output_price is None and self.writes:
                problems["output_price"] = "Give the output price too."
        if problems:
            raise ValidationError(problems)

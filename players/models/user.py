from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower

from players.accounts.names import look_of

SPEND_MONEY = "players.spend_money"


class User(AbstractUser):
    name_key = models.CharField(
        max_length=150, db_index=True, editable=False, help_text="How the name looks."
    )
    name_hidden = models.BooleanField(default=False, help_text="Pages show a number instead of the name.")

    class Meta:
        permissions = [
            ("spend_money", "Can run matches and comparisons outside the daily caps"),
            ("view_spending", "Can see spending"),
        ]
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="one_user_a_name", violation_error_message="That name is taken."
            )
        ]

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.name_key = look_of(self.username)[:150]
        super().save(*args, **kwargs)

    @property
    def may_spend(self) -> bool:
        """Being staff is not enough, as that only opens the admin."""
        return self.has_perm(SPEND_MONEY)

    @property
    def shown_name(self) -> str:
        return f"Hidden player {self.pk}" if self.name_hidden else self.username


class AdminInvite(models.Model):
    """A link that creates the first admin. Only its hash is kept."""

    token_hash = models.CharField(primary_key=True, max_length=64)

    def __str__(self) -> str:
        return self.token_hash[:8]

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower


class User(AbstractUser):
    name_key = models.CharField(
        max_length=150, db_index=True, editable=False, help_text="How the name looks."
    )
    name_hidden = models.BooleanField(default=False, help_text="Pages show a number instead of the name.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="one_user_a_name", violation_error_message="That name is taken."
            )
        ]


class AdminInvite(models.Model):
    """A link that creates the first admin. Only its hash is kept."""

    token_hash = models.CharField(primary_key=True, max_length=64)

    def __str__(self) -> str:
        return self.token_hash[:8]

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models.functions import Lower


class User(AbstractUser):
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

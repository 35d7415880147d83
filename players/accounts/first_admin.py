"""The one-time link that creates the first admin."""

import hashlib
import secrets
from typing import Any

from django.urls import reverse

from players.models import AdminInvite, User


def print_invite(address: str, **_: Any) -> None:
    if not _has_admin():
        token = secrets.token_urlsafe(24)
        AdminInvite.objects.create(token_hash=_hash(token))
        link = address + reverse("first_admin", args=[token])
        print(f"Create the first admin with this one-time link: {link}", flush=True)


def is_valid(token: str) -> bool:
    return not _has_admin() and AdminInvite.objects.filter(token_hash=_hash(token)).exists()


def use_up() -> bool:
    """True for only one of several people who submit at once."""
    return AdminInvite.objects.all().delete()[0] > 0


def _has_admin() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()

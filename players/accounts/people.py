"""Keeps a person's Player in step with their account, and gathers what the site holds on them."""

from typing import Any

from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission

from players.accounts.signals import collecting_data
from players.models import Player, User
from players.vendors import PERSON

FORMER_PLAYER = "Former player"


def follow_account(instance: User, created: bool, raw: bool, **_: Any) -> None:
    if raw:
        return
    shown = {"name": instance.shown_name, "enabled": instance.is_active}
    if created:
        Player.objects.create(slug=f"{PERSON}-{instance.pk}", vendor=PERSON, user=instance, **shown)
    else:
        Player.objects.filter(user=instance).exclude(**shown).update(**shown)


def forget_account(instance: User, **_: Any) -> None:
    """The Player stays, so that other people's games stay whole."""
    Player.objects.filter(user=instance).update(name=FORMER_PLAYER, enabled=False)
    about_them = LogEntry.objects.filter(content_type__model="user", object_id=str(instance.pk))
    about_them.update(object_repr=FORMER_PLAYER)


def data_of(user: User) -> dict[str, Any]:
    account = {
        "name": user.username,
        "email": user.email,
        "joined": user.date_joined,
        "seen": user.last_login,
    }
    data = {"account": account}
    replies: list[tuple[Any, Any]] = collecting_data.send(User, user=user)
    for _, sections in replies:
        data |= sections
    return data


def seed_moderators(**_: Any) -> None:
    group, created = Group.objects.get_or_create(name="Moderators")
    if created:
        group.permissions.set(Permission.objects.filter(codename__in=["view_user", "change_user"]))

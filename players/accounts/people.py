"""Keeps a person's Player in step with their account, and gathers what the site holds on them."""

from typing import Any

from asgiref.sync import async_to_sync
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction

from live import hub
from players.accounts.signals import barred, collecting_data
from players.models import Player, User
from players.vendors import PERSON

FORMER_PLAYER = "Former player"
GROUPS = {"Moderators": ["view_user", "change_user"], "Operators": ["spend_money", "view_spending"]}


def follow_account(instance: User, created: bool, raw: bool, **_: Any) -> None:
    if raw:
        return
    shown = {"name": instance.shown_name, "enabled": instance.is_active}
    if created:
        Player.objects.create(slug=f"{PERSON}-{instance.pk}", vendor=PERSON, user=instance, **shown)
    else:
        Player.objects.filter(user=instance).exclude(**shown).update(**shown)
        if not instance.is_active:
            _bar(instance)
        elif instance._password is not None:  # type: ignore[attr-defined]  # Django's mark of a new password
            close_sockets(instance)


def forget_account(instance: User, **_: Any) -> None:
    """The Player stays, so that other people's games stay whole."""
    _bar(instance)
    Player.objects.filter(user=instance).update(name=FORMER_PLAYER, enabled=False)
    about_them = LogEntry.objects.filter(content_type__model="user", object_id=str(instance.pk))
    about_them.update(object_repr=FORMER_PLAYER)


def _bar(user: User) -> None:
    for player in Player.objects.filter(user=user):
        barred.send(User, player=player)
    close_sockets(user)


def sign_out_topic(user_id: int) -> str:
    return hub.inbox_of(f"user.{user_id}")


def close_sockets(user: User | None, **_: Any) -> None:
    """A socket's session is checked only as it opens."""
    if user:
        topic = sign_out_topic(user.pk)
        transaction.on_commit(lambda: async_to_sync(hub.publish)(topic, {}))


def clear_expired_sessions(**_: Any) -> None:
    SessionStore.clear_expired()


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


def seed_groups(**_: Any) -> None:
    for name, powers in GROUPS.items():
        group, created = Group.objects.get_or_create(name=name)
        if created:
            group.permissions.set(Permission.objects.filter(codename__in=powers))

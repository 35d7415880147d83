"""Turns a command's arguments into rows, or into one line that says why not."""

from django.core.management import CommandError

from arena.models import Match
from players.models import Player


def match_numbered(match_id: int) -> Match:
    if match := Match.objects.with_players().filter(pk=match_id).first():
        return match
    raise CommandError(f"There is no match {match_id}.")


def machine_called(slug: str) -> Player:
    if slug.isascii() and (player := Player.objects.machines().filter(slug=slug).first()):
        return player
    raise CommandError(f"There is no player called {slug!r}. {who_is_ready()}")


def who_is_ready() -> str:
    return f"Ready to play: {', '.join(player.slug for player in Player.objects.available())}."

"""Jevpardy's parts of the pages that both games share."""

from typing import Any

from django import template
from django.db.models import Count, Q

from jevpardy.models import Attempt, Room, Seat, SideWins, Span, Standing
from jevpardy.rooms.results import BUZZED
from jevpardy.rules.entrant import Result
from players.models import Player, User

register = template.Library()

RECENT_GAMES = 5
GAMES_IN_CHART = 100
GAMES_FOR_CATEGORIES = 30


@register.filter
def points(value: int) -> str:
    return f"{value:,}".replace("-", "−")


@register.filter
def change(value: float) -> str:
    return f"{round(value):+,}".replace("-", "−")


@register.filter
def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.0%}"


@register.filter
def figures(standing: Standing) -> list[tuple[str, str]]:
    reaction = standing.reaction_seconds
    return [
        ("Accuracy", percent(standing.accuracy)),
        ("Buzzes won", percent(standing.buzz_share)),
        ("Reaction", "–" if reaction is None else f"{reaction:.2f} s"),
        ("Best score", points(standing.best_score or 0)),
    ]


@register.simple_tag
def unfinished_game(user: User) -> Room | None:
    return Room.objects.filter(status=Room.Status.PLAYING).having_seat(user.player.pk).first()


@register.inclusion_tag("jevpardy/_tally.html")
def jevpardy_tally() -> dict[str, Any]:
    wins = dict(SideWins.objects.values_list("side", "games"))
    return {"wins": wins, "decided": sum(wins.values()) - wins.get(Room.Side.TIE, 0)}


@register.inclusion_tag("jevpardy/_now.html")
def jevpardy_live() -> dict[str, Any]:
    live = list(Room.objects.watchable().with_seats()[:RECENT_GAMES])
    return {"live": bool(live), "rooms": live or Room.objects.ended().with_seats()[:3]}


@register.simple_tag
def jevpardy_standings(player: Player) -> list[Standing]:
    """Most played first."""
    standings = Standing.objects.filter(contender__in=player.contenders.all(), span=Span.ALL)
    return list(standings.select_related("contender").order_by("-games"))


@register.inclusion_tag("jevpardy/_profile.html")
def jevpardy_profile(player: Player, standings: list[Standing]) -> dict[str, Any]:
    if not standings:
        return {}
    seats = Seat.objects.filter(finish_order__isnull=False).order_by("-finish_order")
    recent = list(seats.filter(player=player).values_list("pk", "room")[:GAMES_FOR_CATEGORIES])
    rated = seats.filter(contender=standings[0].contender, rating__isnull=False)
    answered = Attempt.objects.filter(BUZZED, seat__in=[seat for seat, _ in recent])
    by_category = answered.values("square__category").annotate(
        right=Count("pk", filter=Q(outcome=Result.RIGHT)), buzzes=Count("pk")
    )
    return {
        "player": player,
        "standings": standings,
        "ratings": list(rated.values_list("rating", flat=True)[:GAMES_IN_CHART])[::-1],
        "categories": by_category.filter(right__gt=0).order_by("-right", "buzzes")[:5],
        "category_games": len(recent),
        "rooms": Room.objects.ended().filter(pk__in=[room for _, room in recent[:RECENT_GAMES]]).with_seats(),
    }

"""Who may start and steer what. A refusal raises NotAllowed.

The limits are for those who may not spend money. Bots and the local model are free, but take CPU and disk.
"""

from collections.abc import Sequence
from typing import Any

from django.conf import settings

from arena.errors import NotAllowed
from arena.models import Match
from players import throttle
from players.models import Player, User

MAX_GAMES_IN_A_MATCH = 100
MAX_PARALLEL = 10
MAX_RUNNING = {"games": 5, "matches": 1}
MAX_NEW_IN_AN_HOUR = 60
MAX_GAMES_IN_A_DAY = 500
MAX_MATCHES_OF_ALL_PLAYERS = 5


def is_trusted(creator: User | None) -> bool:
    """A match with no creator comes from the command line, and has an operator's rights."""
    return creator is None or creator.may_spend


def may_manage(match: Match, user: Any) -> bool:
    """Whether this user, who may be anonymous, can start, pause, resume and stop it."""
    is_own_and_capped = user.pk == match.creator_id and match.budget_usd is None
    return bool(user.is_authenticated and (is_own_and_capped or user.may_spend))


def check_not_at_the_board(match: Match, user: Any) -> None:
    """Pausing or stopping one's own game would be a way out of every loss."""
    if match.is_running and match.seats.filter(player__user=user.pk).exists():
        raise NotAllowed("You are playing in this game. To end it, resign.")


def limit_terms(match: Match, players: Sequence[Player]) -> None:
    if is_trusted(match.creator):
        return
    paid = any(player.is_hosted for player in players)
    if paid and match.kind != Match.Kind.GAME and not settings.PLAYERS_START_PAID_MATCHES:
        raise NotAllowed("Only staff can start a match with a paid model. You can start a single game.")
    if match.games_planned > MAX_GAMES_IN_A_MATCH:
        raise NotAllowed(f"Only staff can start more than {MAX_GAMES_IN_A_MATCH} games in one match.")
    match.parallel = min(match.parallel, MAX_PARALLEL)


def count_draft(match: Match) -> None:
    if not is_trusted(match.creator) and not throttle.allow(
        "chess", match.creator_id, limit=MAX_NEW_IN_AN_HOUR, seconds=3600
    ):
        raise NotAllowed("You have started a lot of games. Try again within the hour.")


def count_games(match: Match) -> None:
    if not is_trusted(match.creator) and not throttle.allow(
        "games", match.creator_id, limit=MAX_GAMES_IN_A_DAY, seconds=throttle.DAY, amount=match.games_planned
    ):
        raise NotAllowed(f"One person can start {MAX_GAMES_IN_A_DAY} games a day. Try fewer, or tomorrow.")


def check_load(match: Match) -> None:
    if is_trusted(match.creator):
        return
    running = Match.objects.filter(status__in=Match.RUNNING_STATUSES).exclude(pk=match.pk)
    lone = match.kind == Match.Kind.GAME
    what, alike = ("games", running.filter(kind=Match.Kind.GAME)) if lone else ("matches", running.series())
    if alike.filter(creator=match.creator).count() >= MAX_RUNNING[what]:
        raise NotAllowed(f"You have as many {what} running as one person may. Finish or stop one first.")
    if not lone and alike.filter(budget_usd=None).count() >= MAX_MATCHES_OF_ALL_PLAYERS:
        raise NotAllowed("The site is running as many players' matches as it can. Try again soon.")

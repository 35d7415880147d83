"""A match's result as `./run match --json` prints it."""

from collections import defaultdict
from typing import Any

from django.db.models import Count, F, Q, Sum

from arena.models import Fault, Match, Side
from arena.refereeing.spend import Spend
from players.gateway import ANSWERED
from players.prices import NANOS_PER_USD


def summary(match: Match) -> dict[str, Any]:
    games = match.games.begun().select_related("white", "black").order_by("number")
    return {
        "id": match.pk,
        "status": match.status,
        "ending": match.ending or None,
        "pause_reason": match.pause_reason or None,
        "seed": match.seed,
        "games_planned": match.games_planned,
        "games": [
            {
                "id": game.pk,
                "white": game.white.slug,
                "black": game.black.slug,
                "result": game.result,
                "termination": game.termination or "unfinished",
                "rated": game.rated,
                "plies": game.plies,
            }
            for game in games
        ],
        "players": _players(match),
    }


def _players(match: Match) -> dict[str, dict[str, Any]]:
    """Calls and costs come from the ledger, so they include the preflight and any move left unfinished."""
    unpriced = Q(cost_nanos=None)
    ledger = match.calls.values("player").annotate(
        calls=Count("pk"),
        known=Sum("cost_nanos"),
        charged=Sum("charged_nanos"),
        unpriced=Count("pk", filter=unpriced),
        unpriced_answers=Count("pk", filter=unpriced & Q(outcome__in=ANSWERED)),
    )
    counters = ["fallbacks", "provider_failures", *Fault.values]
    sides = Side.objects.filter(game__match=match).values(who=F("player"))
    totals = sides.annotate(**{f"all_{name}": Sum(name) for name in counters})
    spent: dict[int, Any] = {row["player"]: row for row in ledger}
    counted: dict[int, Any] = {row["who"]: row for row in totals}
    in_hand: defaultdict[int, Side] = defaultdict(Side)
    for game in match.games.begun().unfinished().with_players():
        Spend.in_hand(game).charge(in_hand[game.player(game.turn).pk])
    players = {}
    for player in match.players:
        calls = spent.get(player.pk, {})
        counts = {
            name: counted.get(player.pk, {}).get(f"all_{name}", 0) + getattr(in_hand[player.pk], name)
            for name in counters
        }
        known = None if calls.get("unpriced_answers") else calls.get("known", 0)
        players[player.slug] = {
            "calls": calls.get("calls", 0),
            "cost_usd": None if known is None else known / NANOS_PER_USD,
            "invalid_replies": sum(counts[fault] for fault in Fault.values),
            **counts,
            "unpriced_calls": calls.get("unpriced", 0),
            "cost_usd_at_most": calls.get("charged", 0) / NANOS_PER_USD,
        }
    return players

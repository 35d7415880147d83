"""Works out every rating from the stored games.

Machines are rated on their games with each other. People are then rated against those figures,
so nobody can move a model's rating by throwing games or by playing with an engine's help.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, TypeAlias

from django.db.models import Count, Q, Sum

from arena.models import Entry, Game, Rating, Side
from arena.stats.bradley_terry import Record, Strength, fit
from players.vendors import BOT, PERSON

# Fitted by tests/benchmarks/chess_anchors.py on a match's default terms, with random set to zero.
ANCHORS = {"random": 0, "greedy": 265, "hints-only": 297, "search": 735}
OUTCOMES: dict[str, int] = {Game.Result.WHITE_WINS: 0, Game.Result.DRAW: 1, Game.Result.BLACK_WINS: 2}

# Wins, draws and losses, by entry and then by opponent.
Records: TypeAlias = defaultdict[int, dict[int, list[int]]]


def current_ratings() -> Iterator[dict[str, Any]]:
    """The fields of every Rating, machines first."""
    views = _records()
    # A game that is stopped before a model's first move leaves an entry that never played.
    conduct = {entry: each for entry, each in _conduct().items() if each["moves"] or entry in views[True]}
    entries = Entry.objects.values_list("pk", "player__vendor", "player__slug")
    people, anchors = set(), {}
    for entry, vendor, slug in entries:
        if vendor == PERSON:
            people.add(entry)
        elif vendor == BOT and slug in ANCHORS:
            anchors[entry] = ANCHORS[slug]

    machines = conduct.keys() - people
    counted = {view: _against(machines, records) for view, records in views.items()}
    strengths = {view: _strengths(records, machines, anchors) for view, records in counted.items()}
    for entry in sorted(conduct, key=lambda entry: (entry in people, entry)):
        for with_fallbacks, records in counted.items():
            record = records.get(entry, {})
            wins, draws, losses = map(sum, zip([0, 0, 0], *record.values(), strict=True))
            yield {
                "entry_id": entry,
                "with_fallbacks": with_fallbacks,
                "is_person": entry in people,
                **_placing(strengths[with_fallbacks].get(entry), entry in anchors, bool(record)),
                "wins": wins,
                "draws": draws,
                "losses": losses,
                "records": {} if entry in people else {str(other): each for other, each in record.items()},
                **conduct[entry],
            }


def _records() -> dict[bool, Records]:
    """Without and with the games that had a fallback."""
    views: dict[bool, Records] = {False: defaultdict(dict), True: defaultdict(dict)}
    groups = Game.objects.rated_but_for_fallbacks().values_list(
        "white_entry", "black_entry", "result", "rated"
    )
    for white, black, result, rated, games in groups.annotate(games=Count("pk")):
        outcome = OUTCOMES[result]
        for records in views.values() if rated else [views[True]]:
            records[white].setdefault(black, [0, 0, 0])[outcome] += games
            records[black].setdefault(white, [0, 0, 0])[2 - outcome] += games
    return views


def _against(machines: set[int], records: Records) -> dict[int, dict[int, list[int]]]:
    return {
        entry: {other: record[other] for other in record.keys() & machines}
        for entry, record in records.items()
    }


def _strengths(
    records: dict[int, dict[int, list[int]]], machines: set[int], anchors: dict[int, int]
) -> dict[int, Strength]:
    pairings = [Record(entry, other, *each) for entry in records for other, each in records[entry].items()]
    of_machines = fit(
        (each for each in pairings if each.first in machines and each.first < each.second), anchors
    )
    yardsticks = {entry: strength.elo for entry, strength in of_machines.items()}
    of_people = fit(
        (each for each in pairings if each.first not in machines and each.second in yardsticks), yardsticks
    )
    return of_people | of_machines


def _placing(strength: Strength | None, is_anchor: bool, has_games: bool) -> dict[str, Any]:
    if strength is None:
        basis = Rating.Basis.UNCONNECTED if has_games else Rating.Basis.NO_GAMES
        return {"basis": basis, "elo": None, "low": None, "high": None}
    return {
        "basis": Rating.Basis.ANCHOR if is_anchor else Rating.Basis.FITTED,
        "elo": round(strength.elo),
        "low": None if strength.low is None else round(strength.low),
        "high": None if strength.high is None else round(strength.high),
    }


def _conduct() -> dict[int, dict[str, Any]]:
    priced = Q(unpriced_calls=0)
    totals = (
        Side.objects.filter(entry__isnull=False)
        .values_list("entry")
        .annotate(
            all_moves=Sum("moves"),
            all_fallbacks=Sum("fallbacks"),
            spoiled=Count("pk", filter=Q(fallbacks__gt=0)),
            all_seconds=Sum("seconds"),
            cost=Sum("cost_usd", filter=priced),
            priced_moves=Sum("moves", filter=priced),
        )
    )
    # Rounded, as sums of floats differ in their last digits with the order of the rows.
    return {
        entry: {
            "moves": moves,
            "fallbacks": fallbacks,
            "games_with_fallbacks": spoiled,
            "cost_usd_a_move": round(cost / priced_moves, 10) if priced_moves else None,
            "seconds_a_move": round(seconds / moves, 4) if moves else None,
        }
        for entry, moves, fallbacks, spoiled, seconds, cost, priced_moves in totals
    }

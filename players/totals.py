"""Keeps the ledger added up to within two hours of now, so that the spending page reads few rows."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, astuple, dataclass, fields
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, TypeAlias

from django.db import transaction
from django.db.models import Count, F, Q, QuerySet, Sum
from django.utils import timezone

from players.models import Call, ModelDay, Reckoning, SponsorDay, User
from players.models.totals import SETTLING
from players.prices import NANOS_PER_USD

PERIODS = {1: "Today", 7: "7 days", 30: "30 days", 365: "A year"}
MOST_PEOPLE = 50


@dataclass(frozen=True, slots=True)
class Total:
    calls: int = 0
    tokens: int = 0
    known_nanos: int = 0
    possible_nanos: int = 0

    def __add__(self, other: "Total") -> "Total":
        return Total(
            self.calls + other.calls,
            self.tokens + other.tokens,
            self.known_nanos + other.known_nanos,
            self.possible_nanos + other.possible_nanos,
        )

    @property
    def known_usd(self) -> float:
        return self.known_nanos / NANOS_PER_USD

    @property
    def possible_usd(self) -> float:
        return self.possible_nanos / NANOS_PER_USD

    @property
    def most_usd(self) -> float:
        return self.known_usd + self.possible_usd


Totals: TypeAlias = defaultdict[Any, Total]


def settled_until() -> datetime:
    return (timezone.now() - SETTLING).replace(minute=0, second=0, microsecond=0)


def catch_up(**_: object) -> Reckoning:
    """Servers call this every hour, so a page that calls it seldom finds anything to do."""
    goal = settled_until()
    while (reckoning := Reckoning.objects.get_or_create(pk=1)[0]).until < goal:
        _add_up_next_day(reckoning.until, goal)
    if not reckoning.leaders:
        reckoning.leaders = {str(days): _leaders(reckoning.first_day(days)) for days in PERIODS}
        Reckoning.objects.filter(until=reckoning.until).update(leaders=reckoning.leaders)
    return reckoning


def forget_leaders(**_: object) -> None:
    Reckoning.objects.update(leaders={})


def calls_between(start: datetime, end: datetime) -> Iterator[tuple[int, int | None, Total]]:
    """By player and sponsor. Ask for a day at a time, as SQLite would work out each row's date in Python."""
    calls = Call.objects.filter(started_at__gte=start, started_at__lt=end)
    for player, sponsor, *figures in calls.values_list("player", "sponsor").annotate(
        calls=Count("*"),
        tokens=Sum("input_tokens") + Sum("output_tokens"),
        known=Sum("cost_nanos", default=0),
        possible=Sum("charged_nanos", filter=Q(cost_nanos=None), default=0),
    ):
        yield player, sponsor, Total(*map(int, figures))


def summed(days: QuerySet[Any], by: str, most: int | None = None) -> Totals:
    """Dearest first."""
    sums: QuerySet[Any, Any] = days.values_list(by).annotate(*(Sum(figure.name) for figure in fields(Total)))
    ranked = sums.order_by(-F("known_nanos__sum") - F("possible_nanos__sum"), "-calls__sum")
    return defaultdict(Total, {key: Total(*figures) for key, *figures in ranked[:most]})


def midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


def _leaders(first_day: date) -> list[tuple[int | None, ...]]:
    leaders = summed(SponsorDay.objects.filter(day__gte=first_day), "sponsor", MOST_PEOPLE)
    return [(sponsor, *astuple(total)) for sponsor, total in leaders.items()]


def _add_up_next_day(start: datetime, goal: datetime) -> None:
    """The first day with a call since `start` is added up afresh, as far as it has settled."""
    moments = Call.objects.filter(started_at__gte=start).order_by("started_at")
    day = min(moments.values_list("started_at", flat=True).first() or goal, goal).date()
    end = min(midnight(day + timedelta(1)), goal)
    by_model: Totals = defaultdict(Total)
    by_person: Totals = defaultdict(Total)
    for player, sponsor, total in calls_between(midnight(day), end):
        by_model[player] += total
        by_person[sponsor] += total
    with transaction.atomic():
        present = set(User.objects.select_for_update().filter(pk__in=by_person).values_list("pk", flat=True))
        if not Reckoning.objects.filter(until=start).update(until=end, leaders={}):
            return  # Another process has just done it.
        for model in (ModelDay, SponsorDay):
            model.objects.filter(day=day).delete()
        ModelDay.objects.bulk_create(
            ModelDay(day=day, player_id=pk, **asdict(total)) for pk, total in by_model.items()
        )
        SponsorDay.objects.bulk_create(
            SponsorDay(day=day, sponsor_id=pk if pk in present else None, **asdict(total))
            for pk, total in by_person.items()
        )

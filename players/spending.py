"""Adds the ledger up by day, by model and by person."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, TypeAlias

from django.db import IntegrityError, transaction
from django.db.models import Count, F, Max, Q, QuerySet, Sum
from django.utils import timezone

from players.models import Call, ModelDay, Player, SponsorDay, User
from players.prices import NANOS_PER_USD

MOST_PEOPLE = 50
# A day is closed this long after midnight, when its last calls have had their replies.
SETTLING = timedelta(hours=1)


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


@dataclass(frozen=True, slots=True)
class Spending:
    total: Total
    by_day: list[tuple[date, Total]]
    by_model: list[tuple[str, Total]]
    by_person: list[tuple[str, Total]]


def spending_since(first_day: date) -> Spending:
    first_open_day = close_days()
    closed = ModelDay.objects.filter(day__gte=first_day, day__lt=first_open_day)
    by_day, by_model = _read(_summed(closed, "day")), _read(_summed(closed, "player"))
    by_person: Totals = defaultdict(Total)
    for day in _days(max(first_day, first_open_day), timezone.now().date()):
        for player, sponsor, total in _calls_of(day):
            by_day[day] += total
            by_model[player] += total
            by_person[sponsor] += total

    # The biggest spenders are among those of the closed days, or have spent since.
    sponsors = SponsorDay.objects.filter(day__gte=first_day, day__lt=first_open_day)
    lately = sponsors.filter(Q(sponsor__in=[*by_person]) | Q(sponsor=None))
    earlier = _read(_summed(sponsors, "sponsor")[:MOST_PEOPLE]) | _read(_summed(lately, "sponsor"))
    for sponsor, total in earlier.items():
        by_person[sponsor] += total

    models, people = _dearest_first(by_model), _dearest_first(by_person)[:MOST_PEOPLE]
    model_names = dict(Player.objects.filter(pk__in=models).values_list("pk", "name"))
    names = dict(User.objects.filter(pk__in=people).values_list("pk", "username"))
    return Spending(
        sum(by_day.values(), Total()),
        sorted(by_day.items(), reverse=True),
        [(model_names[pk], by_model[pk]) for pk in models],
        [(names.get(pk, "Commands, checks and former players"), by_person[pk]) for pk in people],
    )


def close_days() -> date:
    """Store the totals of each day that is over and has none yet. Returns the first day that is not over."""
    first_open_day = (timezone.now() - SETTLING).date()
    day = ModelDay.objects.aggregate(day=Max("day", default=date.min))["day"]
    moments = Call.objects.order_by("started_at").values_list("started_at", flat=True)
    while moment := moments.filter(started_at__gte=_midnight(day + timedelta(1))).first():
        if (day := moment.date()) >= first_open_day:
            break
        _close(day)
    return first_open_day


def _close(day: date) -> None:
    by_model: Totals = defaultdict(Total)
    by_person: Totals = defaultdict(Total)
    for player, sponsor, total in _calls_of(day):
        by_model[player] += total
        by_person[sponsor] += total
    # It fails if another process has just done it.
    with suppress(IntegrityError), transaction.atomic():
        ModelDay.objects.bulk_create(
            ModelDay(day=day, player_id=pk, **asdict(total)) for pk, total in by_model.items()
        )
        present = set(User.objects.select_for_update().filter(pk__in=by_person).values_list("pk", flat=True))
        SponsorDay.objects.bulk_create(
            SponsorDay(day=day, sponsor_id=pk if pk in present else None, **asdict(total))
            for pk, total in by_person.items()
        )


def _calls_of(day: date) -> Iterator[tuple[int, int | None, Total]]:
    # A query a day, because SQLite would work out each row's date in Python.
    calls = Call.objects.filter(started_at__gte=_midnight(day), started_at__lt=_midnight(day + timedelta(1)))
    for player, sponsor, *figures in calls.values_list("player", "sponsor").annotate(
        calls=Count("*"),
        tokens=Sum("input_tokens") + Sum("output_tokens"),
        known=Sum("cost_nanos", default=0),
        possible=Sum("charged_nanos", filter=Q(cost_nanos=None), default=0),
    ):
        yield player, sponsor, Total(*figures)


def _summed(days: QuerySet[Any], by: str) -> QuerySet[Any, Any]:
    """Dearest first."""
    sums: QuerySet[Any, Any] = days.values_list(by).annotate(*(Sum(figure.name) for figure in fields(Total)))
    return sums.order_by(-F("known_nanos__sum") - F("possible_nanos__sum"), "-calls__sum")


def _read(sums: QuerySet[Any, Any]) -> Totals:
    return defaultdict(Total, {key: Total(*figures) for key, *figures in sums})


def _dearest_first(totals: Totals) -> list[Any]:
    return sorted(totals, key=lambda pk: (-totals[pk].most_usd, -totals[pk].calls))


def _days(first: date, last: date) -> list[date]:
    return [first + timedelta(ahead) for ahead in range((last - first).days + 1)]


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)

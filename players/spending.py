"""Adds the ledger up by day, by model and by person."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from django.db.models import Count, Q, Sum

from players.models import Call, Player, User
from players.prices import NANOS_PER_USD

MOST_PEOPLE = 50


@dataclass(slots=True)
class Total:
    calls: int = 0
    tokens: int = 0
    known_usd: float = 0
    # The upper bound of the calls whose cost is unknown.
    possible_usd: float = 0

    @property
    def most_usd(self) -> float:
        return self.known_usd + self.possible_usd


@dataclass(frozen=True, slots=True)
class Spending:
    total: Total
    by_day: list[tuple[date, Total]]
    by_model: list[tuple[str, Total]]
    by_person: list[tuple[str, Total]]


def spending_until(last_day: date, days: int) -> Spending:
    total = Total()
    by_day: defaultdict[date, Total] = defaultdict(Total)
    by_model: defaultdict[int, Total] = defaultdict(Total)
    by_person: defaultdict[int, Total] = defaultdict(Total)
    # A query a day, because SQLite would work out each row's date in Python.
    for day in (last_day - timedelta(back) for back in range(days)):
        start = datetime.combine(day, time(), UTC)
        calls = Call.objects.filter(started_at__gte=start, started_at__lt=start + timedelta(1))
        for group in calls.values("player_id", "sponsor_id").annotate(
            calls=Count("*"),
            tokens=Sum("input_tokens") + Sum("output_tokens"),
            known=Sum("cost_nanos", default=0),
            possible=Sum("charged_nanos", filter=Q(cost_nanos=None), default=0),
        ):
            for line in (
                total,
                by_day[day],
                by_model[group["player_id"]],
                by_person[group["sponsor_id"] or 0],
            ):
                line.calls += group["calls"]
                line.tokens += group["tokens"]
                line.known_usd += group["known"] / NANOS_PER_USD
                line.possible_usd += group["possible"] / NANOS_PER_USD
    models, people = _dearest_first(by_model), _dearest_first(by_person)[:MOST_PEOPLE]
    model_names = dict(Player.objects.filter(pk__in=models).values_list("pk", "name"))
    names = dict(User.objects.filter(pk__in=people).values_list("pk", "username"))
    return Spending(
        total,
        list(by_day.items()),
        [(model_names[pk], by_model[pk]) for pk in models],
        [(names.get(pk, "Commands, checks and former players"), by_person[pk]) for pk in people],
    )


def _dearest_first(totals: dict[int, Total]) -> list[int]:
    return sorted(totals, key=lambda pk: (-totals[pk].most_usd, -totals[pk].calls))

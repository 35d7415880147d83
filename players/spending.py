"""A period's spending by day, by model and by person: the kept totals, and the calls made since."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.db.models import Q

from players import totals
from players.models import ModelDay, Player, Reckoning, SponsorDay, User
from players.totals import Total, Totals


@dataclass(frozen=True, slots=True)
class Spending:
    total: Total
    by_day: list[tuple[date, Total]]
    by_model: list[tuple[str, Total]]
    by_person: list[tuple[str, Total]]


def spending_over(days: int) -> Spending:
    while True:
        reckoning = totals.catch_up()
        spending = _spending(reckoning, days)
        # If the hour turned meanwhile, some calls may have been read twice.
        if reckoning.until >= totals.settled_until():
            return spending


def _spending(reckoning: Reckoning, days: int) -> Spending:
    first_day = reckoning.first_day(days)
    kept = ModelDay.objects.filter(day__gte=first_day)
    by_day, by_model = totals.summed(kept, "day"), totals.summed(kept, "player")
    by_person: Totals = defaultdict(Total)
    for day in {max(first_day, reckoning.until.date()), reckoning.today}:
        start, end = max(reckoning.until, totals.midnight(day)), totals.midnight(day + timedelta(1))
        for player, sponsor, total in totals.calls_between(start, end):
            by_day[day] += total
            by_model[player] += total
            by_person[sponsor] += total

    # The biggest spenders are among the leaders, or have spent since.
    earlier = {sponsor: Total(*figures) for sponsor, *figures in reckoning.leaders[str(days)]}
    others = SponsorDay.objects.filter(Q(sponsor__in=[*by_person]) | Q(sponsor=None), day__gte=first_day)
    for sponsor, total in (earlier | totals.summed(others, "sponsor")).items():
        by_person[sponsor] += total

    models, people = _dearest_first(by_model), _dearest_first(by_person)[: totals.MOST_PEOPLE]
    model_names = dict(Player.objects.filter(pk__in=models).values_list("pk", "name"))
    names = dict(User.objects.filter(pk__in=people).values_list("pk", "username"))
    return Spending(
        sum(by_day.values(), Total()),
        sorted(by_day.items(), reverse=True),
        [(model_names[pk], by_model[pk]) for pk in models],
        [(names.get(pk, "Commands, checks and former players"), by_person[pk]) for pk in people],
    )


def _dearest_first(spent: Totals) -> list[Any]:
    return sorted(spent, key=lambda pk: (-spent[pk].most_usd, -spent[pk].calls))

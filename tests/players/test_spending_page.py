"""Settled hours are read from their totals, and must agree with the ledger."""

import random
import time
from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone

from players import totals
from players.models import Call, ModelDay, Player, User


@pytest.mark.parametrize("days", [1, 7])
def test_the_page_agrees_with_the_ledger_as_the_hours_pass(admin_client, roster, monkeypatch, days):
    monkeypatch.setattr(totals, "MOST_PEOPLE", 3)
    rng, now = random.Random(1), timezone.now().replace(hour=21, minute=30)
    monkeypatch.setattr(timezone, "now", lambda: now)
    people = [User.objects.create_user(f"guest{letter}") for letter in "abcdefgh"]
    models = list(Player.objects.machines()[:3])

    def spend(sponsor, days_ago):
        nanos = rng.randrange(10**9)
        known, moment = rng.choice([nanos, None]), now - timedelta(days_ago)
        Call.objects.create(
            player=rng.choice(models),
            sponsor=sponsor,
            cost_nanos=known,
            charged_nanos=nanos,
            started_at=moment,
        )

    for _ in range(300):
        spend(rng.choice([*people, None]), rng.uniform(0, 9))
    for hours in (0, 1, 2, 1, 1, 30, 0):
        shown = admin_client.get(f"/spending/?days={days}").context["spending"]
        calls = Call.objects.filter(started_at__date__gt=now.date() - timedelta(days))
        for lines, name_of in (
            (shown.by_day, lambda call: call.started_at.date()),
            (shown.by_model, lambda call: call.player.name),
            (shown.by_person, lambda call: str(call.sponsor or "Commands, checks and former players")),
        ):
            ledger = Counter()
            for call in calls.select_related("player", "sponsor"):
                ledger[name_of(call)] += call.charged_nanos
            expected = dict(ledger.most_common(3) if lines is shown.by_person else ledger)
            assert {name: line.known_nanos + line.possible_nanos for name, line in lines} == expected
        people.pop().delete()
        now += timedelta(hours=hours)
        for _ in range(5):
            spend(rng.choice(people), rng.uniform(0, 0.04))
    assert ModelDay.objects.exists()


def test_a_server_adds_up_the_ledger_with_no_visit(site):
    site.python(
        "Call.objects.create(player=Player.objects.first(), charged_nanos=7, started_at='2020-01-02 03:00Z')"
    )
    site.start()
    deadline = time.monotonic() + 60
    while site.python("print(*ModelDay.objects.values_list('possible_nanos', flat=True))") != "7":
        assert time.monotonic() < deadline, site.log

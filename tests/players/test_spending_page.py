"""Closed days are read from their totals, and must agree with the ledger."""

import random
from collections import Counter
from datetime import timedelta

from django.utils import timezone

from players import spending
from players.models import Call, ModelDay, Player, User


def test_the_page_agrees_with_the_ledger(admin_client, roster, monkeypatch):
    monkeypatch.setattr(spending, "MOST_PEOPLE", 3)
    rng, now = random.Random(1), timezone.now()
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

    for _ in range(150):
        spend(rng.choice([*people, None]), rng.randrange(12))
    for _ in range(4):
        shown = admin_client.get("/spending/?days=7").context["spending"]
        calls = Call.objects.filter(started_at__date__gt=now.date() - timedelta(7))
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
        for _ in range(5):
            spend(people[0], 0)
    assert ModelDay.objects.exists()

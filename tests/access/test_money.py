"""No crowd of games passes a limit, and only an operator spends outside the daily caps."""

import asyncio
from types import SimpleNamespace

import pytest
from django.db.models import Sum

from arena.errors import NotAllowed
from arena.models import Game, Match
from arena.organising import matches, rights
from live.runner import Runner
from players.models import Call, Meter, Player, User
from players.prices import NANOS_PER_USD
from tests.access.conftest import signed_in
from tests.arena.playing import begin, players

GPT = "gpt-5.4-nano"
LIMIT = 0.02


def play_until_all_pause():
    async def run():
        running = asyncio.create_task(Runner().run())
        async with asyncio.timeout(120):
            while await Game.objects.live().aexists():  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            while await Call.objects.filter(outcome="pending").aexists():  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        running.cancel()
        await asyncio.gather(running, return_exceptions=True)

    asyncio.run(run())


@pytest.mark.parametrize("limit", ["DAILY_CAP_USD", "PERSON_DAILY_CAP_USD", "budget"])
def test_200_games_at_once_use_a_limit_up_and_never_pass_it(
    transactional_db, roster, fake, settings, monkeypatch, limit
):
    """By the vendor's own count of tokens, at a dollar a million."""
    Player.objects.filter(slug=GPT).update(input_price=1, output_price=1)
    fake.latency = 0.02
    if limit == "budget":
        # A quote that is far too low, or the match would open only the boards that it can pay for.
        monkeypatch.setattr(matches, "quote", lambda *_: SimpleNamespace(per_game_usd=1e-9))
        begin(GPT, GPT, games_per_pairing=200, parallel=200, budget_usd=LIMIT)
    else:
        setattr(settings, limit, LIMIT)
        settings.PLAYERS_START_PAID_MATCHES = True
        monkeypatch.setattr(rights, "MAX_MATCHES_OF_ALL_PLAYERS", 20)
        monkeypatch.setitem(rights.MAX_RUNNING, "matches", 20)
        people = [
            User.objects.create_user(f"guest-{n}") for n in range(20 if limit == "DAILY_CAP_USD" else 1)
        ]
        for number in range(20):
            begin(GPT, GPT, games_per_pairing=10, creator=people[number % len(people)])
    assert Game.objects.live().count() == 200
    play_until_all_pause()
    billed = sum(tokens["input_tokens"] + tokens["output_tokens"] for tokens in fake.billed.values()) / 1e6
    charged = Call.objects.aggregate(total=Sum("charged_nanos"))["total"] / NANOS_PER_USD
    assert LIMIT / 2 < billed <= charged + 1e-9 <= LIMIT + 1e-9
    assert all(match.out_of_money for match in Match.objects.all())


@pytest.mark.parametrize("role", ["player", "curator", "moderator"])
def test_only_an_operator_gets_a_paid_match_or_a_budget(roster, fake, cast, role):
    with pytest.raises(NotAllowed, match="paid model"):
        begin(GPT, "random", creator=cast[role])
    assert begin("greedy", "random", creator=cast[role], budget_usd=1000).budget is None
    assert matches.start_game(*players(GPT, "random"), cast[role], budget_usd=1000).match.budget is None


def test_a_former_operator_cannot_raise_their_matchs_budget(roster, operator):
    match = matches.pause(begin("greedy", "random", creator=operator))
    operator.groups.clear()
    assert (
        signed_in(operator).post(f"/chess/matches/{match.pk}/resume/", {"budget_usd": 99}).status_code == 403
    )


def test_a_banned_operators_match_is_paused(roster, operator):
    begin("greedy", "random", creator=operator)
    operator.is_active = False
    operator.save()
    assert Match.objects.get().status == Match.Status.PAUSED


@pytest.mark.parametrize("judge", ["site", "article", "jev"])
def test_a_curator_calibrates_only_the_free_judge(roster, fake, cast, judge):
    page = signed_in(cast["curator"]).post(
        "/admin/judge/appeal/calibration/", {"judge": judge, "cases": "built-in"}
    )
    assert "only an operator" in page.text
    assert not fake.requests


async def test_a_room_whose_host_has_gone_draws_on_someone_still_in_it(browse, knowing, alice, bob):
    host = await (await browse(alice)).new_game(by_invite="on", llm=GPT)
    friend = await browse(bob)
    await friend.http.post(f"{host.url}join/")
    await friend.visit(host.url)
    assert await host.act("start") is None
    await friend.phase("picking")
    await alice.adelete()
    await friend.until(lambda event: event.get("picker") == friend.seat)
    await friend.pick()
    await friend.phase("reveal")
    assert {call.sponsor_id async for call in Call.objects.all()} == {bob.pk}
    assert await Meter.objects.filter(key__endswith=f".{bob.pk}", key__startswith="spend.").aexists()

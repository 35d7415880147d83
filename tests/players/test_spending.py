"""Money is reserved before a call and settled after it, whatever happens in between."""

import asyncio
import random
from datetime import timedelta

import pytest
from django.utils import timezone

from live.db import in_db
from players import ledger
from players.calls import Budget, CallFailed, OverBudget, Tally
from players.models import Call, Meter, Player
from tests.fakes import Raw
from tests.fakes.server import OPENROUTER_COST_USD
from tests.players.conftest import call, meters, rows, until

MATCH = Budget("match.1", 0.002, "The match's budget")
UPSTREAM = {
    "prompt_tokens": 3,
    "completion_tokens": 1,
    "cost": 0.001,
    "cost_details": {"upstream_inference_cost": 0.02},
}


async def spend_it_all(player, **context):
    while True:
        try:
            await call(player, **context)
        except OverBudget as refusal:
            return str(refusal)


async def one_reservation(player, fake):
    """In nanodollars. A broken connection leaves it standing."""
    fake.script("disconnect")
    await call(player, budget=Budget("probe", 1, ""))
    return (await rows())[0].charged_nanos


async def test_200_games_at_once_use_a_budget_up_and_never_pass_it(models, fake, waits):
    reservation = await one_reservation(models["jev"], fake)
    fake.latency = 0.005
    refusals = await asyncio.gather(*(spend_it_all(models["jev"], budget=MATCH) for _ in range(200)))
    assert set(refusals) == {"The match's budget ($0.002) is used up."}
    spent = sum(row.cost_nanos for row in await rows() if row.budget == MATCH.key)
    assert 2_000_000 - reservation < spent <= 2_000_000
    assert (await meters())[MATCH.key] == spent


async def test_calls_crowded_out_by_reservations_wait_their_turn(models, fake, settings, alice):
    settings.DAILY_CAP_USD = settings.PERSON_DAILY_CAP_USD = 0.0012
    fake.latency = 0.01
    await asyncio.gather(
        *(call(models["gpt-5.4-mini"], sponsor_id=(n % 2 and alice.pk) or None) for n in range(12))
    )
    assert fake.most_in_flight <= 2
    assert len(await rows()) == 12


async def test_an_allowance_binds_one_person_and_the_cap_binds_all(models, settings, alice, bob):
    settings.DAILY_CAP_USD, settings.PERSON_DAILY_CAP_USD = 0.0003, 0.0002
    assert "Your allowance" in await spend_it_all(models["jev"], sponsor_id=alice.pk)
    assert "The site's spending cap" in await spend_it_all(models["jev"], sponsor_id=bob.pk)
    today, calls = ledger.daily_key(timezone.now().date()), await rows()
    assert await meters() == {today: sum(row.cost_nanos for row in calls)} | {
        f"{today}.{user.pk}": sum(row.cost_nanos for row in calls if row.sponsor_id == user.pk)
        for user in (alice, bob)
    }
    await call(models["jev"], budget=MATCH)


async def test_the_cap_starts_afresh_each_day(models):
    yesterday = ledger.daily_key(timezone.now().date() - timedelta(1))
    await in_db(Meter.objects.create, key=yesterday, used=10**12)
    assert (await call(models["jev"])).answers


async def test_a_reservation_left_by_a_dead_process_stands_and_is_not_waited_for(models):
    await in_db(Meter.objects.create, key=MATCH.key, used=2_000_000)
    await in_db(Call.objects.create, player=models["jev"], budget=MATCH.key, charged_nanos=2_000_000, due=1)
    with pytest.raises(OverBudget):
        await call(models["jev"], budget=MATCH)


async def test_a_free_model_needs_no_budget(models, settings):
    settings.DAILY_CAP_USD = models["own-llm"].input_price = models["own-llm"].output_price = 0
    assert (await call(models["own-llm"])).text
    assert await meters() == {}


async def test_a_model_with_no_price_cannot_run(models, fake):
    models["gpt-5.4-mini"].model = "unheard-of"
    with pytest.raises(CallFailed, match="no known price"):
        await call(models["gpt-5.4-mini"])
    assert not fake.requests


async def test_a_game_goes_on_when_its_sponsor_is_gone(models):
    await call(models["jev"], sponsor_id=999)
    assert (await rows())[0].sponsor_id is None


async def test_a_cancelled_call_counts_as_possibly_billed(models, fake):
    fake.script("hang")
    tally = Tally()
    task = asyncio.create_task(call(models["jev"], budget=MATCH, tally=tally))
    await until(lambda: fake.in_flight)
    task.cancel()
    await asyncio.wait([task])
    [row] = await rows()
    assert (row.outcome, row.cost_nanos, tally.cost_usd) == ("cancelled", None, None)
    assert (await meters())[MATCH.key] == row.charged_nanos == round(tally.charged_usd * 1e9) > 0


@pytest.mark.parametrize("slug", ["jev", "gpt-5.4-mini"])
async def test_cancelling_at_any_moment_leaves_the_books_right(models, fake, settings, waits, slug):
    settings.CONCURRENCY = {"": 4}
    await call(models[slug], budget=Budget("match.2", 1, ""), tally=(tally := Tally()))
    fake.chaos(0.2, ["overloaded"])
    fake.retry_after, rng = 0, random.Random(1)

    async def cancel_repeatedly(task):
        for _ in range(rng.randrange(2 ** rng.randrange(1, 12))):
            await asyncio.sleep(0)
        while not task.done():
            task.cancel()
            await asyncio.sleep(0)

    for _ in range(30):
        context = {"budget": Budget("match.2", 1, ""), "tally": tally}
        tasks = [asyncio.create_task(call(models[slug], **context)) for _ in range(6)]
        await asyncio.gather(*map(cancel_repeatedly, tasks))
        ends = await asyncio.gather(*tasks, return_exceptions=True)
        assert not [end for end in ends if isinstance(end, Exception) and not isinstance(end, CallFailed)]
    calls = await rows()
    assert "pending" not in {row.outcome for row in calls}
    assert len(fake.requests) <= len(calls) == tally.requests
    assert (await meters())["match.2"] == sum(row.charged_nanos for row in calls)
    fake.heal()
    fake.latency, fake.most_in_flight = 3600, 0
    tasks = [asyncio.create_task(call(models[slug], urgent=True)) for _ in range(4)]
    await until(lambda: fake.in_flight == 4)
    await asyncio.gather(*map(cancel_repeatedly, tasks))


async def test_what_a_vendor_bills_for_a_model_thought_free_counts_against_the_cap(models, settings):
    settings.DAILY_CAP_USD = 2.5 * OPENROUTER_COST_USD
    models["routed"].input_price = models["routed"].output_price = 0
    for _ in range(3):
        await call(models["routed"])
    with pytest.raises(OverBudget):
        await call(models["routed"])
    assert sum((await meters()).values()) == round(3 * OPENROUTER_COST_USD * 1e9)


@pytest.mark.parametrize(
    ("model", "is_priced"), [("parallel/decisions-fast", False), ("respan/span-01-lite", True)]
)
def test_a_model_billed_by_the_request_is_not_taken_for_a_free_one(fake, model, is_priced):
    reason = Player(name="It", vendor="openrouter-system-one", model=model).unavailable_reason
    assert reason == ("" if is_priced else "It has no known price. An admin must give it one.")


@pytest.mark.parametrize(
    ("slug", "usage", "cost_usd"),
    [
        ("own-llm", {"prompt_tokens": 0, "completion_tokens": 0}, None),
        ("own-llm", {"prompt_tokens": None}, None),
        ("own-llm", {"prompt_tokens": 3, "completion_tokens": 1, "cost": 9}, 5e-6),
        ("routed", {"prompt_tokens": 0, "cost": 0}, 0),
        ("routed", {**UPSTREAM, "is_byok": False}, 0.001),
        ("routed", {**UPSTREAM, "is_byok": True}, 0.021),
        ("routed", {**UPSTREAM, "is_byok": True, "cost_details": {"upstream_inference_cost": None}}, 5e-6),
    ],
)
async def test_a_call_costs_all_that_is_billed_and_an_uncounted_one_is_not_free(
    models, fake, slug, usage, cost_usd
):
    models[slug].input_price, models[slug].output_price = 1, 2
    fake.script(Raw({"choices": [{"message": {"content": "Seven."}}], "usage": usage}))
    await call(models[slug], budget=MATCH)
    [row] = await rows()
    assert row.cost_usd == cost_usd
    assert (await meters())[MATCH.key] == row.charged_nanos
    assert row.charged_nanos or cost_usd == 0

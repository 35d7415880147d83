from dataclasses import replace

import pytest

from judge import offline
from judge.cases import CALIBRATED, CURATOR, RULES
from judge.ensemble import judge
from judge.models import Configuration, Mode
from players.calls import Budget, CallContext
from players.models import Player
from tests.fakes import BAD_REPLIES, LASTING
from tests.judge.conftest import UNCERTAIN, Sure

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("roster")]


async def ask(case=UNCERTAIN, contestant=None, **context):
    player = contestant and await Player.objects.aget(slug=contestant)
    return await judge(case, contestant=player, context=CallContext("judge", urgent=True, **context))


async def test_with_no_key_the_offline_verdict_needs_no_excuse():
    assert await ask() == offline.rule(UNCERTAIN)


@pytest.mark.parametrize("probability", [0.03, 0.97])
async def test_an_uncertain_case_goes_to_a_hosted_model(fake, probability):
    fake.brain = Sure(probability)
    ruling = await ask()
    assert (ruling.decided_by, ruling.probability, ruling.correct) == ("jev", probability, probability > 0.5)
    assert fake.requests[0].body["state"]["response"] == UNCERTAIN.response


@pytest.mark.parametrize("response", ["silk road", "silk road or amber road", "zinc", ""])
async def test_a_clear_case_costs_nothing(fake, response):
    assert (await ask(replace(UNCERTAIN, response=response))).decided_by in (RULES, CALIBRATED)
    assert not fake.requests


async def test_no_model_rules_on_its_own_answer(fake):
    fake.brain = Sure(0.1)
    await Player.objects.acreate(slug="jev-next", name="Next Jev", vendor="typesafe", model="jev-1.16.0")
    for contestant in ("jev", "jev-next"):
        ruling = await ask(contestant=contestant)
        assert (ruling.decided_by, ruling.correct, ruling.probability) == ("gpt-5.4-nano", False, 0.1)


async def test_with_only_its_own_model_to_hand_the_offline_verdict_stands(fake):
    await Player.objects.exclude(slug__in=["jev", "local-llm", "local-speller"]).aupdate(enabled=False)
    assert await ask(contestant="jev") == offline.rule(UNCERTAIN)
    await Configuration.objects.acreate(judge_own_answers=True)
    assert (await ask(contestant="jev")).decided_by == "jev"


async def test_the_chosen_assistant_and_threshold_are_used(fake):
    fake.brain = Sure(0.7)
    await Configuration.objects.acreate(
        assistant=await Player.objects.aget(slug="gpt-5.4-mini"), threshold=0.8
    )
    ruling = await ask()
    assert (ruling.decided_by, ruling.correct) == ("gpt-5.4-mini", False)


async def test_offline_mode_asks_nobody(fake):
    await Configuration.objects.acreate(mode=Mode.OFFLINE)
    assert await ask() == offline.rule(UNCERTAIN)
    assert not fake.requests


async def test_jev_alone_rules_on_everything_but_a_curators_word(fake):
    fake.brain = Sure(0.5)
    await Configuration.objects.acreate(mode=Mode.ARTICLE, threshold=0.9)
    ruling = await ask(replace(UNCERTAIN, response="zinc"), contestant="jev")
    assert (ruling.decided_by, ruling.correct) == ("jev", True)
    assert (await ask(replace(UNCERTAIN, response="zinc", rejected=("zinc",)))).decided_by == CURATOR


async def test_a_missing_key_is_noted_when_jev_was_chosen():
    await Configuration.objects.acreate(mode=Mode.ARTICLE)
    assert "TYPESAFE_API_KEY" in (await ask()).note


@pytest.mark.parametrize("contestant", [None, "jev"], ids=["noul", "llm"])
@pytest.mark.parametrize("fault", [*LASTING, *BAD_REPLIES, "hang"])
async def test_when_the_model_fails_the_offline_verdict_stands(fake, fault, contestant):
    await Configuration.objects.acreate(patience=0.3 if fault == "hang" else 30)
    fake.always(fault)
    ruling = await ask(contestant=contestant)
    assert replace(ruling, note="") == offline.rule(UNCERTAIN)
    assert ruling.note.endswith("The offline verdict stands.")


async def test_a_spent_budget_stops_the_call_but_not_the_verdict(fake):
    ruling = await ask(budget=Budget("none", 0, "The budget"))
    assert (ruling.decided_by, bool(ruling.note), fake.requests) == (CALIBRATED, True, [])

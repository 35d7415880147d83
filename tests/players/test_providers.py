"""Each vendor's envelope: what is sent, what is read back, and what it costs."""

import json
from dataclasses import replace
from datetime import UTC, datetime

import genai_prices
import pytest
from django.db import connection
from django.db.models.expressions import RawSQL
from hypothesis import given
from hypothesis import strategies as st

from players.asks import Completion
from players.calls import CallFailed
from players.models import Call, Outcome, Player
from players.prices import cost_of, most_it_can_cost
from players.providers.base import Usage
from players.roster import built_in_models
from tests.fakes import Raw
from tests.fakes.server import OPENROUTER_COST_USD
from tests.players.conftest import DECIDERS, DECISION, SCHEMA, TEXT, WRITERS, call, rows


@pytest.mark.parametrize("slug", DECIDERS)
async def test_a_decision_gets_all_three_kinds_of_answer(models, fake, slug):
    answers = (await call(models[slug])).answers
    assert answers["colour"].choice in ("red", "blue")
    assert list(answers["colour"].probabilities) == ["red", "blue"]
    assert 0 <= answers["depth"].score <= 2
    assert 0 <= answers["day"].noul <= 1
    assert fake.requests[0].body["questions"]["day"]["criteria"] == {"true": "The sun is up"}


@pytest.mark.parametrize("slug", WRITERS)
async def test_a_writer_gives_text_or_json(models, fake, slug):
    assert (await call(models[slug])).text == "1"
    assert (fake.requests[0].system, fake.requests[0].prompt) == (TEXT.system, TEXT.prompt)
    reply = await call(models[slug], replace(TEXT, system="", schema=SCHEMA))
    assert json.loads(reply.text)["move"] in ("e4", "d4")


async def test_the_ledger_holds_the_exact_request_and_what_was_billed(models, fake):
    fake.reasoning_tokens, fake.shortest_cached = 9, 1
    for slug in (WRITERS + DECIDERS) * 2:
        await call(models[slug], subject="chess.1", step=3)
    for row, seen in zip(await rows(), fake.requests, strict=True):
        assert json.loads(row.request) == seen.body
        assert {name: getattr(row, name) for name in seen.billed} == seen.billed
        assert (row.outcome, row.model, row.subject, row.step) == ("ok", seen.model, "chess.1", 3)
        assert row.charged_nanos == row.cost_nanos > 0
        assert (row.cost_usd == OPENROUTER_COST_USD) == (seen.vendor == "openrouter")


async def test_claude_writes_its_cache_once_and_then_reads_it(models, fake):
    for _ in range(2):
        await call(models["claude-opus-5-5"], replace(TEXT, system="x" * 8000))
    assert [row.cost_nanos for row in await rows()] == [
        11 * 4000 + 2000 * 5000 + 20_000,
        11 * 4000 + 2000 * 200 + 20_000,
    ]


@pytest.mark.parametrize("slug", WRITERS)
async def test_bad_replies_are_told_apart_and_not_retried(models, fake, slug):
    fake.script("truncated", "empty", "refused")
    outcomes = [(await call(models[slug])).outcome for _ in range(3)]
    assert outcomes == [Outcome.TRUNCATED, Outcome.EMPTY, Outcome.REFUSED]
    assert all(row.cost_nanos for row in await rows())


async def test_a_choice_stands_when_it_is_not_the_largest_and_the_sum_is_off(models, fake):
    colour = {"choice": "red", "probabilities": {"blue": 0.5, "red": 0.49000000000000005, "green": 0}}
    fake.script(Raw({"answers": {"colour": colour}, "usage": {"inputTokens": 1000, "outputTokens": 5}}))
    reply = await call(models["jev"], replace(DECISION, questions={"colour": DECISION.questions["colour"]}))
    assert reply.answers["colour"].choice == "red"
    assert reply.answers["colour"].probabilities.keys() == {"red", "blue"}
    assert (await rows())[0].cost_nanos == 42_000


@pytest.mark.parametrize("usage", [None, {}, {"prompt_tokens": -1}, {"prompt_tokens": 10**30}])
async def test_a_reply_without_usable_usage_has_an_unknown_cost(models, fake, usage):
    fake.script(Raw({"choices": [{"message": {"content": "e4"}}], "usage": usage}))
    assert (await call(models["own-llm"])).text == "e4"
    [row] = await rows()
    assert row.cost_nanos is None
    assert row.charged_nanos > 0


async def test_a_model_is_not_sent_the_wrong_kind_of_question(models, fake):
    with pytest.raises(CallFailed, match="this kind of question"):
        await call(models["jev"], TEXT)
    assert not fake.requests


@given(
    st.sampled_from([player for player in built_in_models() if player.is_hosted]),
    st.lists(st.integers(0, 200_000), min_size=4, max_size=4),
    st.integers(0, 23),
)
def test_listed_prices_agree_with_the_price_library(player, counts, hour):
    fresh, cached, written, output = counts
    usage = Usage(fresh + cached + written, cached, written, output)
    at = datetime(2027, 1, 4, hour, 30, tzinfo=UTC)
    theirs = genai_prices.Usage(
        input_tokens=usage.input_tokens,
        cache_read_tokens=cached,
        cache_write_tokens=written,
        output_tokens=output,
    )
    price = genai_prices.calc_price(
        theirs, player.model, provider_id=player.spec.price_list, genai_request_timestamp=at
    )
    assert cost_of(player, usage, at) == pytest.approx(float(price.total_price) * 1e9, abs=1)
    bound = most_it_can_cost(player, replace(TEXT, max_tokens=output), usage.input_tokens, at)
    assert cost_of(player, usage, at) <= bound


def test_an_admins_prices_outrank_the_list():
    player = Player(vendor="openai", model="gpt-5.4-mini", input_price=1, output_price=3, cached_price=0)
    usage = Usage(input_tokens=100, cached_tokens=60, cache_write_tokens=10, output_tokens=7)
    assert cost_of(player, usage) == (30 + 10 + 21) * 1000


async def test_a_long_request_is_kept_exactly_and_in_little_room(models, fake):
    await call(models["own-llm"], Completion("", 'Été, \\ "déjà" 😀. ' * 3000))
    [row] = await rows()
    assert json.loads(row.request) == fake.requests[0].body
    size = "length(request)" if connection.vendor == "sqlite" else "pg_column_size(request)"
    stored = await Call.objects.annotate(size=RawSQL(size, [])).values_list("size", flat=True).aget()
    assert stored < len(row.request) / 10

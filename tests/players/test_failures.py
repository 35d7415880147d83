"""Whatever a vendor does, a game gets a Reply or CallFailed, and the ledger gets a row."""

import copy
import json
import logging
import random
import socket
from email.utils import formatdate
from time import time
from urllib.parse import quote

import pytest

from live.db import in_db
from players.asks import Completion
from players.calls import CallFailed, Tally
from players.models import Outcome, Player
from tests.fakes import LASTING, PASSING, Raw, Saying
from tests.players.conftest import call, rows

ONE_OF_EACH = ["jev", "gpt-5.4-mini", "claude-opus-5-5", "gemini-3.8-flash"]
pytestmark = pytest.mark.usefixtures("waits")


@pytest.mark.parametrize("slug", ONE_OF_EACH)
async def test_a_passing_failure_is_retried(models, fake, slug):
    for fault in PASSING:
        fake.script(fault)
        assert (await call(models[slug])).outcome == Outcome.OK
    failed = dict(zip(PASSING, (await rows())[::2], strict=True))
    assert len(fake.requests) == 2 * len(PASSING)
    assert all(row.error for row in failed.values())
    assert {fault for fault, row in failed.items() if row.cost_nanos is None} == {"disconnect", "garbage"}


@pytest.mark.parametrize("slug", ONE_OF_EACH)
async def test_a_lasting_failure_is_free_and_not_retried(models, fake, slug):
    for fault in LASTING:
        fake.script(fault)
        with pytest.raises(CallFailed, match=r"HTTP 4\d\d") as failure:
            await call(models[slug])
        assert failure.value.lasting
    assert [row.charged_nanos for row in await rows()] == [0] * len(LASTING)


async def test_gives_up_after_two_retries_with_growing_waits(models, fake, waits):
    fake.always("server_error")
    tally = Tally()
    with pytest.raises(CallFailed) as failure:
        await call(models["jev"], tally=tally)
    assert not failure.value.lasting
    assert tally.requests == len(fake.requests) == 3
    assert 0.375 <= waits[0] <= 0.5
    assert 0.75 <= waits[1] <= 1


@pytest.mark.parametrize(
    "headers",
    [
        {"Retry-After": "300"},
        {"retry-after-ms": "300000", "Retry-After": "0"},
        {"Retry-After": "date"},
    ],
)
async def test_a_long_retry_after_is_passed_on_not_slept(models, fake, headers):
    headers = {
        name: formatdate(time() + 300) if value == "date" else value for name, value in headers.items()
    }
    fake.script(Raw({}, 429, headers))
    with pytest.raises(CallFailed) as failure:
        await call(models["gpt-5.4-mini"])
    assert failure.value.retry_after == pytest.approx(300, abs=30)
    assert len(fake.requests) == 1


@pytest.mark.parametrize(("value", "backs_off"), [("0", 0), ("soon", 1), ("nan", 1), ("-5", 1), ("inf", 1)])
async def test_only_a_sane_retry_after_replaces_the_backoff(models, fake, waits, value, backs_off):
    fake.script(Raw({}, 429, {"Retry-After": value}))
    await call(models["jev"])
    assert len(waits) == backs_off


async def test_a_hang_times_out_and_counts_as_possibly_billed(models, fake, settings):
    settings.CALL_TIMEOUT = 0.2
    fake.always("hang")
    with pytest.raises(CallFailed, match="no reply within"):
        await call(models["gpt-5.4-mini"])
    assert [(row.outcome, row.cost_nanos, row.charged_nanos > 0) for row in await rows()] == [
        ("timeout", None, True)
    ] * 3


async def test_a_closed_port_is_free_and_its_address_stays_private(models):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        models["own-llm"].base_url = f"http://127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(CallFailed, match=r"^own-llm: could not connect$"):
            await call(models["own-llm"])
    assert {row.cost_nanos for row in await rows()} == {0}


async def test_an_answer_missing_or_never_offered_is_the_providers_fault_and_is_billed(models, fake):
    fake.script("illegal", "empty")
    await call(models["jev"])
    assert [(row.outcome, row.cost_nanos > 0) for row in await rows()] == [
        ("malformed", True),
        ("malformed", True),
        ("ok", True),
    ]


async def test_an_error_inside_a_200_goes_by_its_own_code(models, fake):
    fake.script(Raw({"error": {"code": 402, "message": "Insufficient credits"}}))
    with pytest.raises(CallFailed, match="Insufficient credits") as failure:
        await call(models["routed"])
    assert failure.value.lasting


async def test_an_error_never_shows_the_input_that_it_echoes(models, fake):
    fake.script(Raw({"detail": [{"msg": "Field required", "input": {"answer": "Paris"}}]}, 422))
    with pytest.raises(CallFailed, match=r"^Jev: Field required \(HTTP 422\)$"):
        await call(models["jev"])


@pytest.mark.parametrize("slug", ["jev", "gpt-5.4-mini"])
async def test_a_redirect_is_not_followed(models, fake, slug):
    fake.script(Raw(b"", 307, {"Location": f"{fake.url}/custom/v1/systemone"}))
    with pytest.raises(CallFailed, match="307"):
        await call(models[slug])
    assert len(fake.requests) == 1


@pytest.mark.parametrize("slug", ONE_OF_EACH)
async def test_an_echoed_key_is_kept_nowhere(models, fake, monkeypatch, caplog, slug):
    caplog.set_level(logging.DEBUG)
    key = "sk-9f3/Zq81+secret"
    monkeypatch.setenv(models[slug].key_name, key)
    escaped = (
        json.dumps({"error": {"message": key}, "model": key}).replace("/", "\\/").replace("+", "\\u002B")
    )
    fake.script(None, Raw(escaped.encode(), 401), Raw(f"<p>{quote(key, safe='')}</p>".encode(), 403))
    shown = []
    for _ in range(3):
        with pytest.raises(CallFailed) as failure:
            await call(models[slug])
        shown.append(str(failure.value))
    assert "[key]" in shown[0]
    assert "Zq81" not in str([shown, caplog.text, [vars(row) for row in await rows()]])


async def test_a_key_with_a_line_break_is_refused_unsent(models, fake, monkeypatch):
    monkeypatch.setenv("TYPESAFE_API_KEY", "sk-one\nsk-two")
    with pytest.raises(CallFailed, match="Copy the key again"):
        await call(models["jev"])


async def test_nuls_and_lone_surrogates_are_harmless_both_ways(models, fake):
    fake.brain = Saying("a\0b\ud800c😀\\u", '{"reason": "\\u0000\\udc00 \\\\u0000"}')
    assert (await call(models["gpt-5.4-mini"], Completion("", "x\0\ud800"))).text == "a\ufffdb\ufffdc😀\\u"
    assert json.loads((await call(models["own-llm"])).text) == {"reason": "\ufffd\ufffd \\u0000"}
    fake.script(Raw(b"\0\xff\xfe", 500))
    await call(models["jev"])
    assert "\0" not in "".join(row.request + row.reply for row in await rows())


async def test_huge_replies_are_cut_off(models, fake):
    fake.script(
        Raw(b"x" * 3_000_000), Raw(b"[" * 500_000), Raw({"choices": [{"message": {"content": "y" * 10**6}}]})
    )
    reply = await call(models["own-llm"])
    assert (reply.outcome, len(reply.text)) == (Outcome.TRUNCATED, 100_000)
    assert "over 2 MiB" in (await rows())[0].error
    assert max(len(row.reply) for row in await rows()) <= 20_000


def damaged(value, rng):
    if isinstance(value, dict | list) and value and rng.random() < 0.85:
        value = copy.copy(value)
        place = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[place] = damaged(value[place], rng)
        return value
    return rng.choice(
        [None, [], {}, [[]], "", "x", -1, 1e308, float("nan"), True, {"code": [], "message": {}}]
    )


@pytest.mark.parametrize("slug", [*ONE_OF_EACH, "routed"])
async def test_no_damage_to_a_reply_raises_anything_else(models, fake, slug):
    rng, good = random.Random(1), json.loads((await call(models[slug])).raw)
    for _ in range(60):
        fake.always(Raw(damaged({"error": None, **good}, rng), rng.choice([200] * 5 + [400])))
        try:
            reply = await call(models[slug])
        except CallFailed:
            continue
        assert reply.outcome != Outcome.OK or reply.text or len(reply.answers) == 3
    assert len(await rows()) == len(fake.requests)


@pytest.mark.parametrize("slug", ["gpt-5.4-mini", "claude-opus-5-5", "gemini-3.8-flash", "deepseek-flash"])
async def test_a_cap_eaten_by_reasoning_is_raised_and_remembered(models, fake, slug):
    fake.reasoning_tokens = 3000
    assert (await call(models[slug])).text == "1"
    learning = len(fake.requests)
    assert learning > 1
    assert (await call(await in_db(Player.objects.get, slug=slug))).text == "1"
    assert len(fake.requests) == learning + 1


async def test_a_cap_is_raised_only_so_far(models, fake):
    fake.always("starved")
    assert (await call(models["gpt-5.4-nano"])).outcome == Outcome.TRUNCATED
    assert [seen.body["max_output_tokens"] - 32 for seen in fake.requests] == [0, 1024, 4096, 16384, 32768]


@pytest.mark.parametrize(
    ("slug", "asked", "allowed", "in_force"),
    [
        ("gpt-5.4-mini", "max", ("none", "low", "high"), {"effort": "high"}),
        ("gpt-5.4-mini", "minimal", ("none", "low"), {"effort": "none"}),
        ("gemini-3.8-flash", "none", ("low", "high"), {"effort": "low"}),
        ("claude-opus-5-5", "none", ("low", "high"), {"effort": "low"}),
        ("own-llm", "medium", (), {}),
    ],
)
async def test_a_refused_effort_is_stepped_down_and_remembered(models, fake, slug, asked, allowed, in_force):
    player = models[slug]
    player.effort, fake.efforts[player.model] = asked, allowed
    await in_db(player.save)
    assert (await call(player)).text == "1"
    assert (
        player.settings_in_force == (await in_db(Player.objects.get, slug=slug)).settings_in_force == in_force
    )


async def test_stepping_down_ends_when_every_effort_is_refused(models, fake):
    models["own-llm"].effort = "high"
    fake.always(Raw({"error": {"message": "The effort must be low, medium or high."}}, 400))
    with pytest.raises(CallFailed):
        await call(models["own-llm"])
    assert [seen.body.get("reasoning_effort") for seen in fake.requests] == [
        "high",
        "medium",
        "low",
        "none",
        None,
    ]
    assert models["own-llm"].settings_in_force == {"effort": "high"}


async def test_a_prompt_turned_away_by_a_filter_is_a_free_refusal(models, fake):
    fake.always(Raw({"error": {"message": "Flagged.", "code": "invalid_prompt"}}, 400))
    assert (await call(models["gpt-5.4-mini"])).outcome == Outcome.REFUSED
    with pytest.raises(CallFailed):
        await call(models["jev"])
    assert [row.cost_nanos for row in await rows()] == [0, 0]

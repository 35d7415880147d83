import asyncio

import pytest

from live.db import in_db
from players import gateway
from players.asks import Choice, Completion, Decision, Noul, Score
from players.calls import CallContext
from players.models import Call, Meter, Player
from players.roster import seed_models

DECISION = Decision(
    {"sky": "blue"},
    {
        "colour": Choice("Which colour?", {"red": None, "blue": "Like the sea"}),
        "depth": Score("How deep?", ["pale", "middling", "deep"]),
        "day": Noul("Is it day?", if_true="The sun is up"),
    },
)
TEXT = Completion("Be brief.", "Pick a number.", max_tokens=32)
SCHEMA = {
    "type": "object",
    "properties": {
        "move": {"type": "string", "enum": ["e4", "d4"]},
        "sure": {"type": "integer", "maximum": 4},
    },
    "required": ["move", "sure"],
    "additionalProperties": False,
}
WRITERS = ["gpt-5.4-mini", "claude-opus-5-5", "gemini-3.8-flash", "deepseek-flash", "routed", "own-llm"]
DECIDERS = ["jev", "jev-openrouter", "own-jev"]


async def call(player, request=None, **context):
    request = request or (DECISION if player.decides else TEXT)
    return await gateway.ask(player, request, CallContext("test", **context))


async def rows():
    return await in_db(list, Call.objects.order_by("pk"))


async def meters():
    return await in_db(dict, Meter.objects.values_list("key", "used"))


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():  # noqa: ASYNC110  (the fake is on another thread)
            await asyncio.sleep(0.002)


@pytest.fixture
def waits(monkeypatch):
    """The gateway's own waits between attempts, which are noted here and cut short."""
    waits, backoff = [], gateway._backoff
    monkeypatch.setattr(gateway, "_backoff", lambda *terms: waits.append(backoff(*terms)) or 0.001)
    return waits


@pytest.fixture
def models(transactional_db, fake):
    """By slug: the built-in roster, and a player of every other hosted kind."""
    seed_models()
    own = {"model": "own", "input_price": 1, "output_price": 2}
    for slug, fields in {
        "routed": {"vendor": "openrouter", "model": "meta-llama/llama-4-scout"},
        "own-llm": {"vendor": "openai-compatible", "base_url": f"{fake.url}/custom/v1", **own},
        "own-jev": {"vendor": "system-one-compatible", "base_url": f"{fake.url}/custom/", **own},
    }.items():
        Player.objects.create(slug=slug, name=slug, **fields)
    return Player.objects.in_bulk(field_name="slug")

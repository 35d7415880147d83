"""The vendors' own clients must take the fake for the real thing."""

import json
import random

import anthropic
import httpx
import openai
import pytest
import typesafe_sdk

from jevpardy.spelling import DECODERS
from players.calls import CallContext
from players.gateway import ask
from tests.fakes import FakeProcess, Knowing
from tests.players.conftest import SCHEMA, TEXT

COLOUR = {"type": "choice", "instructions": "Which?", "criteria": {"red": None, "blue": None, "grey": None}}


@pytest.fixture
def typesafe(fake):
    with typesafe_sdk.TypeSafeClient(retry=typesafe_sdk.RetryPolicy(max_retries=0)) as client:
        yield client


def test_typesafe_client_reads_all_three_types(typesafe):
    questions = {
        "colour": COLOUR,
        "depth": {"type": "score", "instructions": "How deep?", "criteria": ["pale", "deep"]},
        "day": {"type": "noul", "instructions": "Is it day?"},
    }
    reply = typesafe.system_one("The sky", questions, model="jev-latest")
    assert reply.model == "jev-1.14.0"
    assert reply.answers["colour"].choice in COLOUR["criteria"]
    assert all(abs(p * 100 - round(p * 100)) < 1e-9 for p in reply.answers["colour"].probabilities.values())
    assert 0 <= reply.answers["depth"].score <= 1
    assert 0 <= reply.answers["day"].noul <= 1
    assert reply.usage.input_tokens > 280


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"model": "jev-9.9.9"}, 400),
        ({"state": "word " * 30_000}, 400),
        ({"state": None}, 422),
        ({"temperature": 0}, 422),
        ({"questions": {"q": {**COLOUR, "criteria": dict.fromkeys(map(str, range(256)))}}}, 422),
        ({"questions": {"q": {"type": "score", "criteria": list("abcdefghijk")}}}, 422),
        ({"questions": {"q": {"type": "noul"}}}, 400),
    ],
)
def test_refuses_what_typesafe_refuses(typesafe, change, status):
    with pytest.raises(typesafe_sdk.TypeSafeAPIError) as refusal:
        typesafe.system_one("The sky", {"q": COLOUR}, extra_body=change)
    assert refusal.value.status == status


def test_openai_client_reads_text_and_meets_its_errors(fake):
    def create(schema=SCHEMA, **options):
        text = {"format": {"type": "json_schema", "name": "reply", "strict": True, "schema": schema}}
        return client.responses.create(model="gpt-5.4-nano", input="Move.", text=text, **options)

    with openai.OpenAI(max_retries=0, _strict_response_validation=True) as client:
        assert json.loads(create().output_text)["move"] in ("e4", "d4")
        fake.script("starved", "no_credit")
        assert create(max_output_tokens=16).incomplete_details.reason == "max_output_tokens"
        with pytest.raises(openai.RateLimitError, match="no credit"):
            create()
        for wrong in ({"reasoning": {"effort": "minimal"}}, {"max_output_tokens": 8}):
            with pytest.raises(openai.BadRequestError):
                create(**wrong)
        with pytest.raises(openai.BadRequestError):
            create({**SCHEMA, "required": ["move"]})
        with pytest.raises(openai.AuthenticationError):
            client.with_options(base_url=fake.env["GEMINI_BASE_URL"]).chat.completions.create(
                model="m", messages=[]
            )
        chat = client.with_options(base_url=f"{fake.url}/custom/v1").chat.completions
        assert (
            chat.create(model="m", messages=[{"role": "user", "content": "Hi"}]).choices[0].message.content
            == "1"
        )


async def test_anthropic_client_sends_what_we_send(fake, models):
    await ask(models["claude-opus-5-5"], TEXT, CallContext("test"))
    with anthropic.Anthropic(max_retries=0, _strict_response_validation=True) as client:
        assert client.messages.create(**fake.requests[0].body).content[0].text == "1"
    ours, theirs = fake.requests
    assert ours.body == theirs.body
    for name in ("Authorization", "anthropic-version"):
        assert ours.headers[name] == theirs.headers[name]


@pytest.mark.parametrize("decoder", DECODERS)
@pytest.mark.parametrize("answer", ["Paris", "New South Wales"])
async def test_the_knowing_brain_spells_its_answers(fake, models, decoder, answer):
    fake.brain = Knowing({"A place.": answer})

    async def decide(decision):
        return (await ask(models["jev"], decision, CallContext("test"))).answers

    steps = DECODERS[decoder]("Places", "A place.", decide, models["jev"].limits, random.Random(1))
    assert [step async for step in steps][-1].text == f"what is {answer.lower()}"


def test_runs_as_its_own_process():
    with FakeProcess(chaos=(1, ["overloaded"])) as fake:
        assert httpx.post(f"{fake.url}/custom/v1/responses", json={"model": "m"}).status_code == 503
        assert fake.stats()["attempts"] == {"m": 1}

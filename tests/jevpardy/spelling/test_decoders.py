"""What every decoder must do."""

import asyncio
import json
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jevpardy.spelling import DECODERS
from players.asks import Answer, Limits
from tests.jevpardy.spelling.models import Model, knowing, spell

pytestmark = pytest.mark.parametrize("decoder", DECODERS)


@pytest.mark.parametrize("response", ["what is paris", "who are the wright brothers", "who is zaphod qwyx"])
async def test_it_writes_what_the_model_knows(decoder, response):
    steps = await spell(decoder, knowing(response))
    assert (steps[-1].text, steps[-1].confidence) == (response, 1)
    assert len(steps) > 1


@pytest.mark.parametrize(
    "limits",
    [Limits(options=26, questions=64), Limits(options=3, questions=500), Limits(questions=1, tokens=1500)],
)
async def test_it_keeps_within_the_hosts_limits(decoder, limits):
    model = knowing("what is new york")
    assert (await spell(decoder, model, limits))[-1].text == "what is new york"
    for request in model.requests:
        questions = request.questions.values()
        assert len(questions) <= limits.questions
        assert all(2 <= len(question.options) <= limits.options for question in questions)
        sent = json.dumps([request.state, [(each.instructions, each.options) for each in questions]])
        assert 280 + len(sent) / 3 <= limits.tokens


@pytest.mark.parametrize("probability", [0.0, 0.03])
@pytest.mark.parametrize("names_a_choice", [True, False])
async def test_zeros_and_ties_end_in_a_response_that_is_unsure(decoder, probability, names_a_choice):
    async def model(decision):
        return {
            name: Answer(
                choice=next(iter(question.options)) if names_a_choice else None,
                probabilities=dict.fromkeys(question.options, probability),
            )
            for name, question in decision.questions.items()
        }

    steps = await spell(decoder, model)
    assert steps[-1].text.startswith("what is")
    assert steps[-1].confidence < 0.1
    assert await spell(decoder, model) == steps


@settings(max_examples=12)
@given(seed=st.integers(), sharpness=st.sampled_from([1, 30, 1000]))
def test_any_model_gets_a_well_formed_response(decoder, seed, sharpness):
    rng = random.Random(seed)
    model = Model(lambda question: {option: rng.random() ** sharpness for option in question.options})
    steps = asyncio.run(spell(decoder, model))
    assert steps[-1].text == " ".join(steps[-1].text.split())
    assert len(steps[-1].text) <= len("what are ") + 60
    for step in steps:
        assert 0 <= step.confidence <= 1
        assert all(0 < p <= 1 for _, p in step.alternatives)


async def test_cancelling_it_cancels_every_request_in_flight(decoder):
    in_flight, asked = set(), asyncio.Event()

    async def hanging(decision):
        in_flight.add(id(decision))
        asked.set()
        try:
            await asyncio.Event().wait()
        finally:
            in_flight.remove(id(decision))

    task = asyncio.create_task(spell(decoder, hanging, Limits(questions=1)))
    await asked.wait()
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert not in_flight

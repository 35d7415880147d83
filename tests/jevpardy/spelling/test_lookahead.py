import asyncio
import random
import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jevpardy.spelling import DEFAULT_DECODER, prompts
from jevpardy.spelling.lookahead import RULES
from players.local.conventions import WRITTEN
from tests.jevpardy.spelling.models import Model, believing, knowing, spell

ALPHABET = string.ascii_lowercase + " " + string.digits + "'-."
RESPONSES = ["what is the nile", "what is a giraffe", "who is isaac newton", "what is 1969", "what are bees"]


def greedy(model, seed):
    """One question a character, with no drafts: the definition that lookahead has to match."""

    def best(question, weights):
        answer = model.answer(question)
        return max(
            weights, key=lambda o: (answer.probabilities[o] + 1e-4 * (o == answer.choice)) * weights[o]
        )

    start = text = best(prompts.opening_question(), dict.fromkeys(prompts.OPENINGS, 1)) + " "
    while len(text) - len(start) < 60:
        weights = {text: 0.5} if text != start else {}
        weights |= {text + character: 1 for character in ALPHABET if text[-1] + character != "  "}
        chosen = best(RULES.question(text, random.Random(f"{random.Random(seed).random()} {text}")), weights)
        if chosen == text:
            break
        text = chosen
    return text.rstrip()


@given(
    beliefs=st.dictionaries(st.sampled_from(RESPONSES), st.floats(0.1, 1), max_size=3),
    noise=st.sampled_from([0, 0.05, 0.5]),
    seed=st.integers(0, 1000),
)
def test_it_writes_exactly_what_one_step_greedy_decoding_writes(beliefs, noise, seed):
    def weigh(question):
        # Deterministic, but swayed by the order of the options, as real models are.
        rng = random.Random(str(question))
        return {option: p + noise * rng.random() ** 8 for option, p in believing(beliefs)(question).items()}

    steps = asyncio.run(spell("lookahead", Model(weigh), seed=seed))
    assert steps[-1].text == greedy(Model(weigh), seed)


@pytest.mark.parametrize("answer", ["7", "pi", "catch-22", "st. john's", "a long answer " * 4 + "ends"])
async def test_it_writes_digits_marks_and_sixty_characters_one_at_a_time(answer):
    steps = await spell(DEFAULT_DECODER, knowing(f"what is {answer}"))
    assert [step.text for step in steps[1 : len(answer) + 1]] == [
        f"what is {answer[:length]}" for length in range(1, len(answer) + 1)
    ]
    assert steps[-1].text == f"what is {answer}"


async def test_it_needs_far_fewer_round_trips_than_classic_and_asks_about_no_text_twice():
    trips = {"classic": 0, "lookahead": 0}
    for response in RESPONSES[:3]:
        for decoder in trips:
            await spell(decoder, model := knowing(response))
            trips[decoder] += len(model.requests)
        asked = [
            question.instructions[WRITTEN]
            for request in model.requests
            for question in request.questions.values()
            if len(question.options) == len(ALPHABET) + 1
        ]
        assert len(asked) == len(set(asked))
    assert trips["classic"] >= 2.5 * trips["lookahead"]

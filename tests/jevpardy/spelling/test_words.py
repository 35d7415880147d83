import json
import random

import pytest

from jevpardy.spelling.words import TOKEN_BUDGET
from tests.jevpardy.spelling.models import Model, believing, knowing, spell


async def test_it_recovers_where_the_likeliest_first_letter_leads_astray():
    beliefs = {"what is madrid": 0.2, "what is milan": 0.2, "what is moscow": 0.2, "what is paris": 0.4}
    assert (await spell("lookahead", Model(believing(beliefs))))[-1].text.startswith("what is m")
    steps = await spell("words", Model(believing(beliefs)))
    assert steps[0].text == "what is m"
    assert steps[-1].text == "what is paris"
    assert {word for word, _ in steps[-1].alternatives} == {"madrid", "milan", "moscow"}


async def test_an_answer_has_sixty_characters_at_most_whatever_its_opening():
    answer = "international " * 5
    assert (await spell("words", knowing(f"who is {answer.strip()}")))[-1].text == f"who is {answer[:60]}"


async def test_the_verdict_can_overturn_the_beam():
    building = believing({"what is sydney": 0.7, "what is canberra": 0.3})
    model = Model(lambda q: {"what is canberra?": 1} if "what is canberra?" in q.options else building(q))
    assert (await spell("words", model))[-1].text == "what is canberra"


@pytest.mark.parametrize("answer", ["7", "1969", "3.14", "299792458", "apollo 11", "catch-22", "o'neill"])
async def test_it_handles_numbers_and_marks(answer):
    assert (await spell("words", knowing(f"what is {answer}")))[-1].text == f"what is {answer}"


async def test_a_common_word_is_chosen_whole():
    await spell("words", model := knowing("what is information"))
    assert len(model.requests) == 3


@pytest.mark.parametrize("seed", range(4))
async def test_its_tokens_are_bounded_when_the_model_never_settles(seed):
    rng = random.Random(seed)

    def rambling(question):
        return dict.fromkeys(rng.sample(sorted(question.options, key=len)[1:], 1), 1) | dict.fromkeys(
            [option for option in question.options if option[-2:] in ("co", " c", "re", " r")], 1
        )

    await spell("words", model := Model(rambling), clue="A long clue. " * 75)
    sent = [[r.state, [(q.instructions, q.options) for q in r.questions.values()]] for r in model.requests]
    assert len(json.dumps(sent)) / 3 < TOKEN_BUDGET

import string

from jevpardy.spelling.classic import RULES
from players.local.conventions import WRITTEN
from tests.jevpardy.spelling.models import Model, knowing, spell


def liking(weights):
    """Opens with "what is", then always weighs the candidates like this. "" is stop."""

    def weigh(question):
        if isinstance(question.instructions, str):
            return {"what is": 1}
        return {question.instructions[WRITTEN] + letter: weight for letter, weight in weights.items()}

    return Model(weigh)


async def written(model):
    return (await spell("classic", model))[-1].text


async def test_one_request_for_the_opening_then_one_a_character_with_four_shuffles():
    model = knowing("who is ada")
    steps = await spell("classic", model)
    assert [step.text for step in steps] == ["who is", "who is a", "who is ad", "who is ada", "who is ada"]
    opening, *letters = model.requests
    assert [list(question.options) for question in opening.questions.values()] == [
        ["what is", "what are", "who is", "who are"]
    ]
    assert len(letters) == 4
    orders = {tuple(question.options) for question in letters[1].questions.values()}
    assert len(orders) == 4
    offered = sorted("who is a" + ending for ending in ["", " ", *string.ascii_lowercase])
    assert all(sorted(order) == offered for order in orders)


async def test_the_shuffles_are_averaged():
    shuffles = iter(
        [{"a": 0.4, "b": 0.6}, {"a": 0.4, "c": 0.6}, {"a": 0.4, "d": 0.6}, {"a": 0.4, "e": 0.6}] * 30
    )
    model = Model(
        lambda question: liking(next(shuffles) if WRITTEN in question.instructions else {}).weigh(question)
    )
    first_letter = (await spell("classic", model))[1]
    assert first_letter.text == "what is a"
    assert first_letter.alternatives == (("b", 0.15), ("c", 0.15), ("d", 0.15))


async def test_it_cannot_stop_in_the_first_three_characters():
    assert await written(liking({"": 0.9, "x": 0.1})) == "what is xxx"


async def test_stopping_is_halved_and_the_response_is_capped_at_thirty():
    assert await written(liking({"": 0.66, "x": 0.34})) == "what is " + "x" * 30
    assert await written(liking({"": 0.68, "x": 0.32})) == "what is xxx"


async def test_there_is_never_a_double_space():
    assert await written(liking({" ": 0.9, "x": 0.1})) == "what is" + " x" * 15


def test_options_are_clipped_to_their_last_forty_characters():
    assert RULES.options("a" * 10 + "b" * 39)["c"] == "b" * 39 + "c"

import json
from pathlib import Path

import pytest

from jevpardy import bank, contestants
from jevpardy.spelling import DECODERS, prompts, small_model
from judge.text import normalise
from live.db import in_db
from players.calls import CallContext, CallFailed
from players.models import Player
from tests.fakes.brains import Knowing, Saying

CLUE = "This metal has the chemical symbol Fe"


@pytest.fixture
def respond(transactional_db, roster):
    async def respond(slug, decoder="", context=None):
        player = await in_db(Player.objects.get, slug=slug)
        steps = contestants.respond(player, decoder, "Science", CLUE, context or CallContext("trivia"))
        return [progress async for progress in steps]

    return respond


@pytest.mark.parametrize("decoder", DECODERS)
async def test_a_speller_streams_its_response_and_its_calls_are_tallied(respond, fake, decoder):
    fake.brain = Knowing({CLUE: "iron"})
    context = CallContext("trivia")
    steps = await respond("jev", decoder, context)
    assert len(steps) > 1
    assert steps[-1].text == "what is iron"
    assert steps[-1].confidence >= contestants.SURE_ENOUGH
    assert context.tally.requests == len(fake.requests)
    assert context.tally.cost_usd > 0
    assert all(seen.body["state"] == prompts.state("Science", CLUE) for seen in fake.requests)


@pytest.mark.parametrize(
    ("reply", "text", "sure"),
    [
        ("What is iron?", "What is iron?", True),
        ("Response: **What is iron?**\nIts Latin name is ferrum.", "What is iron?", True),
        ("What is lead? (Unsure)", "What is lead?", False),
        ("What is lead?\n(unsure)", "What is lead?", False),
        ("What is unsure?", "What is unsure?", True),
        ("(unsure)", "", False),
    ],
)
async def test_an_llm_answers_in_one_piece_and_may_say_that_it_is_unsure(respond, fake, reply, text, sure):
    fake.brain = Saying(reply)
    if not text:
        with pytest.raises(CallFailed, match="gave no response"):
            await respond("gpt-5.4-nano")
        return
    [only] = await respond("gpt-5.4-nano")
    assert (only.text, only.confidence >= contestants.SURE_ENOUGH) == (text, sure)


@pytest.mark.parametrize(("slug", "decoder"), [("gpt-5.4-nano", ""), ("jev", "lookahead")])
async def test_a_providers_failure_reaches_the_caller(respond, fake, slug, decoder):
    fake.always("no_credit")
    with pytest.raises(CallFailed):
        await respond(slug, decoder)


@pytest.mark.parametrize(("slug", "decoder"), [("local-llm", ""), *(("local-speller", d) for d in DECODERS)])
async def test_the_real_local_model_knows_an_easy_one(local_model, respond, slug, decoder):
    last = (await respond(slug, decoder))[-1]
    assert last.text.lower().rstrip("?") == "what is iron"
    assert last.confidence >= contestants.SURE_ENOUGH


def test_no_worked_example_gives_away_an_answer_of_the_starter_bank():
    files = list((Path(bank.__file__).parent / "starter").glob("*.jsonl"))
    rows = [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]
    answers = {normalise(answer) for row in rows for answer in (row["answer"], *row["accepted"])}
    assert rows
    shown = [example["response"].split(" ", 2)[2] for example in prompts.WORKED_EXAMPLES]
    shown += [answer for _, _, answer in small_model.WORKED_EXAMPLES]
    assert not answers & set(map(normalise, shown))


@pytest.mark.parametrize(
    ("clue", "question"),
    [
        ("This metal rusts.", "Which metal rusts?"),
        ("A spider has this many legs, like these crabs", "A spider has how many legs, like these crabs?"),
        ("What do bees make?", "What do bees make?"),
        ("Thistles are its emblem", "Lands: Thistles are its emblem. Who or what is it?"),
    ],
)
def test_the_local_model_is_shown_the_clue_as_a_question(clue, question):
    assert small_model.as_question("Lands", clue) == question

import json
from dataclasses import asdict

import pytest
from filelock import FileLock

from live.db import in_db
from players import gateway
from players.asks import Choice, Completion, Decision, Noul, Score
from players.calls import CallContext, CallFailed
from players.local import service, weights
from players.local.catalogue import configured
from players.local.engine import Mind
from players.models import Call, Player

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("roster")]

MIXED = Decision(
    {"position": "start", "moves": ["e4", "e5"]},
    {
        "move": Choice("Best move?", {"Nf3": "a knight", "O-O": None, "e8=Q+": None}),
        "edge": Score("Who is ahead?", ["Black", "Level", "White"]),
        "safe": Noul("Is the king safe?"),
    },
)


async def ask(request, slug="local-speller", urgent=False):
    player = await in_db(Player.objects.get, slug=slug)
    return await gateway.ask(player, request, CallContext("test", urgent=urgent))


async def test_every_kind_of_question_is_answered_and_recorded_under_the_models_own_name(tiny_model):
    move, edge, safe = (await ask(MIXED)).answers.values()
    assert move.choice == max(move.probabilities, key=move.probabilities.get)
    assert sum(move.probabilities.values()) == pytest.approx(1, abs=1e-4)
    assert edge.score == pytest.approx(edge.probabilities["1"] + 2 * edge.probabilities["2"], abs=1e-4)
    assert 0 <= safe.noul <= 1
    call = await in_db(Call.objects.get)
    assert (call.model, call.cost_usd) == ("SmolLM2-360M-Instruct", 0)
    assert json.loads(call.reply)["answers"]["move"]["choice"] == move.choice
    assert "Best move?" in call.request


async def test_a_huge_request_is_read_within_a_bounded_context(tiny_model):
    questions = {
        f"q{n}": Score({"task": "Rate " * 500, "move": f"m{n}" * 500}, ["a", "b"]) for n in range(100)
    }
    reply = await ask(Decision("word " * 200_000, questions | {"long": Choice("", {"x" * 5000: None})}))
    assert len(reply.answers) == 101
    assert reply.usage.input_tokens < 4000


async def test_a_completion_keeps_to_its_schema_and_its_cap(tiny_model):
    fields = {
        "reason": {"type": "string"},
        "move": {"type": "string", "enum": ["e2e4", "d2d4"]},
        "sure": {"type": "boolean"},
        "marks": {"type": "object", "properties": {"e2e4": {"type": "integer", "minimum": 3, "maximum": 5}}},
    }
    reply = await ask(Completion("", "Move.", schema={"type": "object", "properties": fields}), "local-llm")
    filled = json.loads(reply.text)
    assert filled.keys() == fields.keys()
    assert filled["move"] in ("e2e4", "d2d4")
    assert isinstance(filled["sure"], bool)
    assert filled["marks"]["e2e4"] in (3, 4, 5)
    assert (await ask(Completion("", "Say:", max_tokens=3), "local-llm")).usage.output_tokens <= 3


async def test_players_share_the_weights_but_none_of_their_work(tiny_model, monkeypatch):
    passes, run = [], Mind._run
    monkeypatch.setattr(Mind, "_run", lambda *arguments: passes.append(1) or run(*arguments))

    async def passes_for(slug):
        passes.clear()
        await ask(Completion("", "Say:", max_tokens=3), slug)
        return len(passes)

    first = await passes_for("local-llm")
    assert await passes_for("local-llm") == 0
    assert await passes_for("local-speller") == first > 0
    assert service.mind_of("local-llm", False).network is service.mind_of("local-speller", False).network


async def test_a_race_does_not_wait_for_another_processs_download(settings, tmp_path):
    settings.LOCAL_MODEL_DIR = tmp_path
    folder = configured().folder
    folder.with_suffix(".json").write_text(json.dumps(asdict(weights.Status(weights.Stage.DOWNLOADING, 42))))
    with FileLock(folder.with_suffix(".lock")), pytest.raises(CallFailed, match=r"still downloading \(42%\)"):
        await ask(MIXED, urgent=True)
    assert weights.status().stage == weights.Stage.ABSENT

"""What reaches each vendor, read back from the requests that the fake received."""

import asyncio
import json
import random
import re

import chess
import pytest

from arena.position import Position
from arena.protocols import FORMATS
from arena.protocols.compact import ANSWER_FORMAT
from arena.refereeing.harness import Terms, ask_move
from players.calls import CallContext
from players.models import Player
from tests.arena.playing import MATE_IN_ONE_FEN, REFERENCE_FEN, after


def question(protocol, hints, position=None, seed=1):
    return FORMATS[protocol](position or Position(REFERENCE_FEN), hints, random.Random(seed))


def told_by_decision(protocol, body):
    """The task, the facts and the questions, with the envelope taken off."""
    questions = body["questions"]
    if protocol == "compact":
        questions = {"move": questions["move"]}
    [task] = {each["instructions"]["task"] for each in questions.values()}
    if protocol == "score":
        [(text, *levels)] = {(q["instructions"]["question"], *q["criteria"]) for q in questions.values()}
        moves = [(uci, each["instructions"]["move"]) for uci, each in questions.items()]
        return task, body["state"], [(text, levels, moves)]
    options = dict.values if protocol == "compact" else dict.items
    asked = [(q["instructions"]["question"], list(options(q["criteria"]))) for q in questions.values()]
    return task, body["state"], asked


def told_by_completion(protocol, seen):
    # A host with no strict mode is given the schema after the system prompt.
    task = seen.system.partition("\n")[0]
    if protocol == "compact":
        facts, moves = seen.prompt.split("\nMoves:\n")
        *numbered, text = moves.splitlines()
        options = [line.removeprefix(f"{number} ") for number, line in enumerate(numbered, 1)]
        state = dict(line.split(": ", 1) for line in facts.splitlines())
        return task.removesuffix(ANSWER_FORMAT), state, [(text, options)]
    sent, fields = json.loads(seen.prompt), seen.schema["properties"]
    if protocol == "score":
        asked = sent["questions"]["scores"]
        assert fields["scores"]["required"] == list(asked["moves"])
        return (
            task,
            sent["state"],
            [(asked["question"], [*asked["scale"].values()], [*asked["moves"].items()])],
        )
    assert all(fields[name]["enum"] == list(q["options"]) for name, q in sent["questions"].items())
    return task, sent["state"], [(q["question"], [*q["options"].items()]) for q in sent["questions"].values()]


@pytest.mark.parametrize("protocol", FORMATS)
def test_every_provider_is_told_the_same(transactional_db, roster, fake, protocol):
    hosted = [player for player in Player.objects.available() if player.is_hosted]
    assert len({player.spec.provider for player in hosted}) >= 4

    async def told(player, hints):
        position = after("e4 d5 exd5 Qxd5 Nc3 Qe5+")
        fake.requests.clear()
        await ask_move(player, position, Terms(protocol, hints), random.Random(3), CallContext("test"))
        seen = fake.requests[0]
        return told_by_decision(protocol, seen.body) if player.decides else told_by_completion(protocol, seen)

    async def compare():
        for hints in ("none", "flags"):
            first, *others = [await told(player, hints) for player in hosted]
            assert others == [first] * len(others)

    asyncio.run(compare())


@pytest.mark.parametrize(("hints", "most"), [("none", 900), ("flags", 1200)])
def test_the_compact_prompt_stays_within_its_budget(hints, most):
    position = Position(REFERENCE_FEN)
    position.history = after("e4 d5 exd5 Qxd5 Nc3 Qe5+ Be2 Qxe2+ Ngxe2 Nf6").history
    completion = question("compact", hints, position).completion()
    assert "\n44 " in completion.prompt
    assert len(completion.system) + len(completion.prompt) <= most


def test_the_compact_system_prompt_never_changes():
    retry = question("compact", "flags", Position())
    retry.comment = "Try again."
    assert retry.completion().system == question("compact", "flags").completion().system


@pytest.mark.parametrize("protocol", ["choice", "score", "compact"])
def test_only_hints_give_a_mate_away(protocol):
    def marked(hints):
        asked = question(protocol, hints, Position(MATE_IN_ONE_FEN))
        return [re.findall(r"Ra8[+#]|\(mate\)", str(ask)) for ask in (asked.decision(), asked.completion())]

    assert marked("none") == [[], []]
    assert marked("flags") == [["(mate)"], ["(mate)"]]


def test_blind_names_no_move():
    asked = question("blind", "none", Position())
    for ask in (asked.decision(), asked.completion()):
        assert not re.search(r"[a-h][1-8]-?[a-h][1-8]|Nf3", str(ask))


@pytest.mark.parametrize("protocol", FORMATS)
def test_the_order_of_the_options_follows_the_seed(protocol):
    first, again, other = (question(protocol, "none", seed=seed).completion().prompt for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("protocol", FORMATS)
def test_the_prompt_does_not_grow_with_the_game(protocol):
    def size(rounds):
        position = after("Nf3 Nf6 Ng1 Ng8 " * rounds, chess.STARTING_FEN.replace("0 1", "0 100"))
        return len(question(protocol, "none", position).completion().prompt)

    assert size(5) == size(50)

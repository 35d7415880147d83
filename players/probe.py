"""Puts to a hosted model a small request of each kind that the games make, and says what came back."""

import asyncio
import contextlib
import json
from dataclasses import dataclass

from players import gateway
from players.asks import Choice, Completion, Decision, Noul, Score
from players.calls import CallContext, CallFailed
from players.formats import usd
from players.models import Outcome, Player

LONGEST_SECONDS = 60
COLOURS = ["red", "blue"]
QUESTION = "What colour is a clear sky at noon?"
DECISION = Decision(
    "A clear sky at noon.",
    {
        "colour": Choice("What colour is it?", dict.fromkeys(COLOURS)),
        "brightness": Score("How bright is it?", ["Dark", "Dim", "Bright"]),
        "day": Noul("Is it daytime?"),
    },
)
SCHEMA = {
    "type": "object",
    "properties": {"colour": {"type": "string", "enum": COLOURS}},
    "required": ["colour"],
    "additionalProperties": False,
}


@dataclass(frozen=True, slots=True)
class Finding:
    passed: bool
    text: str


async def probe_all(players: list[Player]) -> list[Finding]:
    return await asyncio.gather(*map(probe, players))


async def probe(player: Player) -> Finding:
    # A model is best tested before it is switched on. This is not saved.
    player.enabled = True
    context = CallContext("check")
    try:
        async with asyncio.timeout(LONGEST_SECONDS):
            said = await (_decide if player.decides else _write)(player, context)
    except CallFailed as failure:
        return Finding(False, str(failure) if player.name in str(failure) else f"{player.name}: {failure}")
    except TimeoutError:
        return Finding(False, f"{player.name}: no answer within {LONGEST_SECONDS} seconds.")
    tally = context.tally
    facts = [
        f"as {tally.model or 'an unnamed model'}",
        f"{tally.seconds / tally.requests * 1000:,.0f} ms a call",
        f"{tally.input_tokens} tokens in and {tally.output_tokens} out",
        f"cost {usd(tally.cost_usd)}",
    ]
    if player.fallback_effort:
        facts.append(f"effort {player.fallback_effort} because {player.effort} is refused")
    return Finding(True, f"{player.name} answered {said!r}: {', '.join(facts)}.")


async def _decide(player: Player, context: CallContext) -> str:
    reply = await gateway.ask(player, DECISION, context)
    if reply.outcome != Outcome.OK:
        raise CallFailed(reply.outcome.label)
    return str(reply.answers["colour"].choice)


async def _write(player: Player, context: CallContext) -> str:
    for schema in (None, SCHEMA):
        reply = await gateway.ask(player, Completion("Answer in one word.", QUESTION, 64, schema), context)
        if reply.outcome != Outcome.OK:
            raise CallFailed(reply.outcome.label)
    with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError):
        if (colour := json.loads(reply.text)["colour"]) in COLOURS:
            return str(colour)
    raise CallFailed(f"It writes text but ignores a JSON schema: {reply.text[:60]!r}")

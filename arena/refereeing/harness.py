"""Gets one move from a machine. An invalid reply counts against the player; a provider's failure never."""

import asyncio
import math
import random
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from arena import bots
from arena.models import Fault, Hints, Match, Protocol
from arena.models.match import DEFAULT_MAX_MOVES
from arena.position import Position
from arena.protocols import FORMATS, PROMPT_VERSION
from arena.protocols.base import Format, InvalidReply, Pick
from arena.protocols.heats import decide_within
from arena.protocols.movetext import Movetext
from arena.refereeing.spend import Spend
from players import gateway
from players.asks import Answer, Ask, Decision, Limits
from players.calls import CallContext, CallFailed
from players.models import Outcome, Player
from players.providers.base import Reply

TRIES = 2
# The token cap is multiplied by this after a reply that was cut off.
MORE_ROOM = 4
# Seconds to sit out an outage that has outlasted the gateway's own retries.
OUTAGE_WAITS = (2, 10)
LONGEST_WAIT = 60
NON_ANSWERS = {
    Outcome.TRUNCATED: (Fault.TRUNCATED, "The reply was cut off at its token limit."),
    Outcome.EMPTY: (Fault.EMPTY, "The reply was empty."),
    Outcome.REFUSED: (Fault.REFUSED, "The reply declined to give a move."),
}


@dataclass(frozen=True, slots=True)
class Terms:
    protocol: str = Protocol.CHOICE
    hints: str = Hints.NONE
    max_moves: int = DEFAULT_MAX_MOVES

    @classmethod
    def of(cls, match: Match) -> "Terms":
        return cls(match.protocol, match.hints, match.max_moves)

    def as_met_by(self, player: Player) -> "Terms":
        """What the player is really shown."""
        if _reads_movetext(player, self):
            return replace(self, protocol=Protocol.CHOICE, hints=Hints.NONE)
        return replace(self, hints=Hints.NONE) if self.protocol == Protocol.BLIND else self


@dataclass(slots=True)
class Turn:
    """`pick` is None when every reply was invalid. `version` is an engine's; a model's is in the tally."""

    pick: Pick | None = None
    rejected: list[dict[str, str]] = field(default_factory=list)
    version: str = ""


def unavailable_reason(player: Player) -> str:
    return player.unavailable_reason or (bots.unavailable_reason(player) if player.is_bot else "")


def configuration(player: Player, terms: Terms) -> dict[str, Any]:
    """The fields of the player's Entry, apart from the version that its replies name."""
    settings = [f"{name}={value}" for name, value in player.settings_in_force.items()]
    if player.is_local:
        settings.append("moves-only prompt" if _reads_movetext(player, terms) else "shortened prompt")
    if player.decides and player.max_options < Limits().options:
        settings.append(f"heats of {player.max_options}")
    # Anyone can hold a draw for a few moves. The anchors' ratings are fixed, so they need no such guard.
    if terms.max_moves < DEFAULT_MAX_MOVES and not (player.is_bot and player.slug in bots.NAMES):
        settings.append(f"{terms.max_moves}-move limit")
    met, prompted = terms.as_met_by(player), not (player.is_bot or player.is_person)
    return {
        "settings": ", ".join(settings),
        "protocol": met.protocol if prompted else "",
        "hints": met.hints if prompted else "",
        "prompt_version": PROMPT_VERSION if prompted else 0,
    }


def question_for(player: Player, position: Position, terms: Terms, rng: random.Random) -> Format:
    kind = Movetext if _reads_movetext(player, terms) else FORMATS[terms.protocol]
    return kind(position, terms.as_met_by(player).hints, rng)


async def ask_move(
    player: Player,
    position: Position,
    terms: Terms,
    rng: random.Random,
    context: CallContext,
    spend: Spend | None = None,
) -> Turn:
    """Raises CallFailed when the provider does not answer. `spend` keeps invalid replies across a pause."""
    if player.is_bot:
        if reason := unavailable_reason(player):
            raise CallFailed(reason)
        pick, version = await bots.choose(player, position.board, rng)
        return Turn(pick, version=version)
    turn = Turn(rejected=list(spend.rejected) if spend else [])
    question = question_for(player, position, terms, rng)
    while turn.pick is None and len(turn.rejected) < TRIES:
        if turn.rejected:
            question.comment = f"Your last answer was not accepted. {turn.rejected[-1]['problem']}"
        cut_off = any(attempt["fault"] == Fault.TRUNCATED for attempt in turn.rejected)
        try:
            turn.pick = await _try(player, question, context, MORE_ROOM if cut_off else 1)
        except InvalidReply as invalid:
            turn.rejected.append({"fault": invalid.fault.value, "problem": str(invalid)})
            if spend:
                await spend.reject(turn.rejected[-1])
    return turn


def _reads_movetext(player: Player, terms: Terms) -> bool:
    return player.is_local and terms.protocol in (Protocol.CHOICE, Protocol.COMPACT)


async def _try(player: Player, question: Format, context: CallContext, room: int) -> Pick:
    if not player.decides:
        completion = question.completion()
        completion = replace(completion, max_tokens=completion.max_tokens * room)
        return question.read_text((await _reply(player, completion, context)).text)

    async def decide(decision: Decision) -> Mapping[str, Answer]:
        return (await _reply(player, decision, context)).answers

    return question.read_answers(await decide_within(player.limits, decide, question.decision()))


async def _reply(player: Player, request: Ask, context: CallContext) -> Reply:
    waits = iter(OUTAGE_WAITS)
    while True:
        try:
            reply = await gateway.ask(player, request, context)
            if reply.error:
                # The vendor's filter turned the prompt away, so the model never saw it.
                raise CallFailed(f"{player.name}: {reply.error}", reply.outcome)
        except CallFailed as failure:
            wait = max(next(waits, math.inf), failure.retry_after or 0)
            if failure.lasting or wait > LONGEST_WAIT:
                raise
            await asyncio.sleep(wait)
        else:
            if reply.outcome in NON_ANSWERS:
                raise InvalidReply(*NON_ANSWERS[reply.outcome])
            return reply

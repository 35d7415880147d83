"""The one way to ask a model: with a timeout, retries, a spending limit and a ledger row an attempt."""

import asyncio
import random
import time
from dataclasses import dataclass

from live.db import in_db
from players import ledger
from players.asks import Ask
from players.calls import CallContext, CallFailed
from players.models import Call, Outcome, Player
from players.prices import most_it_can_cost
from players.providers.base import Envelope, Reply, provider_for

ANSWERED = (Outcome.OK, Outcome.TRUNCATED, Outcome.EMPTY, Outcome.REFUSED)
ATTEMPTS = 3


@dataclass(frozen=True, slots=True)
class Patience:
    timeout: float
    longest_wait: float


URGENT, UNHURRIED = Patience(10, 2), Patience(120, 60)


async def ask(player: Player, request: Ask, context: CallContext) -> Reply:
    """Return the model's reply, which may be truncated, empty or a refusal, or raise CallFailed."""
    if reason := player.unavailable_reason:
        raise CallFailed(reason)
    patience = URGENT if context.urgent else UNHURRIED
    envelope = Envelope(player, request, provider_for(player).pack(player, request), context.urgent)
    for attempt in range(1, ATTEMPTS + 1):
        reply = await _attempt(envelope, context, patience.timeout)
        if reply.outcome in ANSWERED:
            return reply
        wait = reply.retry_after or min(0.25 * 2**attempt, 5) * random.uniform(0.75, 1)
        if reply.outcome == Outcome.REJECTED or attempt == ATTEMPTS or wait > patience.longest_wait:
            break
        await asyncio.sleep(wait)
    raise CallFailed(f"{player.name}: {reply.error}", reply.outcome)


async def _attempt(envelope: Envelope, context: CallContext, limit_seconds: float) -> Reply:
    player = envelope.player
    request = envelope.payload.decode()
    bound = most_it_can_cost(player, envelope.ask, len(envelope.payload))
    if bound is None:
        raise CallFailed(f"{player.name} has no known price. An admin must give it one.")
    budgets = ledger.budgets_for(context)
    call = Call(
        player=player,
        sponsor_id=context.sponsor_id,
        purpose=context.purpose,
        subject=context.subject,
        step=context.step,
        request=request,
        charged_nanos=bound,
    )
    await in_db(ledger.open_call, call, budgets)
    reply = Reply(Outcome.CANCELLED)
    started = time.perf_counter()
    try:
        async with asyncio.timeout(limit_seconds if player.is_hosted else None):
            reply = await provider_for(player).send(envelope)
    except TimeoutError:
        reply = Reply(Outcome.TIMEOUT, error=f"no reply within {limit_seconds:g} seconds")
    finally:
        await asyncio.shield(in_db(ledger.close_call, call, budgets, reply, time.perf_counter() - started))
        context.tally.add(call)
    return reply

"""The one way to ask a model: with a timeout, retries, a spending limit and a ledger row an attempt."""

import asyncio
import math
import random
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any, ParamSpec

from django.conf import settings
from django.db import connection

from live.db import start_in_db
from players import adapting, ledger, slots, tracing
from players.asks import Ask, Completion
from players.calls import CallContext, CallFailed
from players.models import Call, Outcome, Player
from players.prices import most_it_can_cost
from players.providers.base import Envelope, Reply, provider_for

P = ParamSpec("P")

ANSWERED = (Outcome.OK, Outcome.TRUNCATED, Outcome.EMPTY, Outcome.REFUSED)
RETRIES = 2
QUICK_TIMEOUT = 10
LONGEST_TIMEOUT = 600
SLOW_TOKENS_A_SECOND = 40
SECONDS_TO_SETTLE = 5


@dataclass(frozen=True, slots=True)
class Patience:
    """In seconds: the longest Retry-After to obey, and the longest wait for a slot or for money."""

    retry_after: float
    queue: float


URGENT, UNHURRIED = Patience(2, 10), Patience(60, math.inf)

_warm: set[tuple[str, str]] = set()
_warming = threading.Lock()


async def ask(player: Player, request: Ask, context: CallContext) -> Reply:
    """Return the model's reply, which may be truncated, empty or a refusal, or raise CallFailed."""
    if (player.vendor, player.model) not in _warm:
        await asyncio.to_thread(warm_up, player)
    if reason := player.unavailable_reason:
        raise CallFailed(reason)
    if not (player.writes if isinstance(request, Completion) else player.decides):
        raise CallFailed(f"{player.name} does not take this kind of question.")
    patience = URGENT if context.urgent else UNHURRIED
    adapter = adapting.Adapter(player)
    retries = 0
    while True:
        adapter.note_settings()
        body = provider_for(player).pack(player, request)
        envelope = Envelope(player, request, body, context.urgent, context.on_queued)
        reply = await _attempt_in_turn(envelope, context, patience)
        if reply.outcome == Outcome.OK:
            return reply
        if isinstance(request, Completion) and await adapter.adapts_to(reply):
            continue
        if reply.outcome in ANSWERED:
            return reply
        wait = _backoff(0.5, retries, 5) if reply.retry_after is None else reply.retry_after
        if reply.outcome == Outcome.REJECTED or retries == RETRIES or wait > patience.retry_after:
            raise CallFailed(f"{player.name}: {reply.error}", reply.outcome, reply.retry_after)
        retries += 1
        await asyncio.sleep(wait)


def warm_up(player: Player) -> None:
    """Loads what a first call needs. That takes up to a second, so never run it on the event loop."""
    with _warming:
        if player.spec.provider and not player.unavailable_reason:
            provider_for(player)
            tracing.tracer()
            if settings.REDIS_URL:
                import_module("players.shared_slots")
            _warm.add((player.vendor, player.model))


def warm_up_roster(**_: Any) -> None:
    players = Player.objects.available()
    connection.close()
    for player in players:
        warm_up(player)


def _backoff(first: float, times: int, longest: float) -> float:
    return min(first * 2.0 ** min(times, 20), longest) * random.uniform(0.75, 1)


def _timeout(envelope: Envelope) -> float:
    if settings.CALL_TIMEOUT:
        return float(settings.CALL_TIMEOUT)
    if envelope.urgent or not isinstance(envelope.ask, Completion):
        return QUICK_TIMEOUT
    return min(LONGEST_TIMEOUT, 30 + envelope.player.token_cap(envelope.ask) // SLOW_TOKENS_A_SECOND)


async def _attempt_in_turn(envelope: Envelope, context: CallContext, patience: Patience) -> Reply:
    """Waits for a slot at the vendor, and for any money that only calls in flight are holding."""
    player, queued_at, waits = envelope.player, time.perf_counter(), 0
    if not player.is_hosted:
        return await _attempt(envelope, context, 0)
    while (left := patience.queue - (time.perf_counter() - queued_at)) > 0:
        try:
            async with slots.Slot(player, context.urgent, left):
                return await _attempt(envelope, context, time.perf_counter() - queued_at)
        except ledger.Crowded:
            await asyncio.sleep(_backoff(0.01, waits, 0.5))
            waits += 1
        except slots.Busy:
            break
    raise CallFailed(f"{player.name} has too many calls in flight.", Outcome.UNAVAILABLE)


async def _attempt(envelope: Envelope, context: CallContext, queued_seconds: float) -> Reply:
    player, timeout = envelope.player, _timeout(envelope)
    call = Call(
        player=player,
        sponsor_id=context.sponsor_id,
        purpose=context.purpose,
        subject=context.subject,
        step=context.step,
        request=envelope.payload.decode(),
    )
    call.charged_nanos = most_it_can_cost(player, envelope.ask, len(envelope.payload), call.started_at)
    budgets = ledger.budgets_for(context, call.started_at.date())
    try:
        await _write(ledger.open_call, call, budgets, timeout + SECONDS_TO_SETTLE)
    except asyncio.CancelledError:
        if call.pk:
            await _write(ledger.withdraw_call, call, budgets)
        raise
    reply = Reply(Outcome.CANCELLED)
    started = time.perf_counter()
    try:
        # The local model keeps its own queue, and time in a queue is no fault of the model's.
        async with asyncio.timeout(timeout if player.is_hosted else None):
            reply = await provider_for(player).send(envelope)
    except TimeoutError:
        reply = Reply(Outcome.TIMEOUT, error=f"no reply within {timeout:g} seconds", maybe_billed=True)
    finally:
        call.seconds = time.perf_counter() - started - reply.queued_seconds
        call.queued_seconds = queued_seconds + reply.queued_seconds
        reserved = call.charged_nanos
        ledger.fill_in(call, reply)
        context.tally.add(call)
        tracing.record(call)
        if context.settling is None:
            await _write(ledger.close_call, call, budgets, reserved)
        else:
            context.settling.append(start_in_db(ledger.close_call, call, budgets, reserved))
    return reply


async def _write(work: Callable[P, None], *args: P.args, **kwargs: P.kwargs) -> None:
    """Holds back any cancellation until the write is done, so that the caller knows how it ended."""
    writing = start_in_db(work, *args, **kwargs)
    cancelled = None
    while not writing.done():
        try:
            await asyncio.wait([writing])
        except asyncio.CancelledError as error:
            cancelled = error
    if cancelled:
        raise cancelled from writing.exception()
    writing.result()

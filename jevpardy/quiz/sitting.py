"""One contestant works through clues, and the offline judge marks each response."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace

from jevpardy import contestants
from jevpardy.quiz.papers import QuizClue
from jevpardy.spelling import DECODERS, Progress, warm_up
from judge import offline
from players import gateway
from players.calls import CallContext, CallFailed, Tally
from players.local import service, weights
from players.models import Player

HOSTED_AT_ONCE = 8
MOST_FAILURES_IN_A_ROW = 12


class Halted(Exception):
    """Going on would be useless or unaffordable. The message says why."""


@dataclass(frozen=True, slots=True)
class Candidate:
    player: Player
    decoder: str

    @property
    def key(self) -> str:
        return f"{self.player.slug}:{self.decoder}" if self.decoder else self.player.slug


def candidates_for(player: Player) -> list[Candidate]:
    """Every way in which a player can answer a clue, its usual one first."""
    if contestants.spells(player):
        return [Candidate(player, decoder) for decoder in DECODERS]
    return [Candidate(player, "")] if player.writes else []


@dataclass(frozen=True, slots=True)
class Mark:
    """With an `error` the provider failed, and the clue counts neither way."""

    response: str
    correct: bool
    confidence: float
    requests: int
    tokens: int
    cost_usd: float | None
    seconds: float
    queued_seconds: float
    model: str
    error: str


async def sit(
    candidate: Candidate,
    clues: Mapping[int, QuizClue],
    context: CallContext,
    record: Callable[[int, Mark], Awaitable[None]],
) -> None:
    """Records a mark under each clue's number. Raises Halted."""
    await asyncio.to_thread(_warm_up, candidate)
    remaining = iter(clues.items())
    failures = 0
    halted = ""

    async def work() -> None:
        nonlocal failures, halted
        for number, clue in remaining:
            try:
                mark = await _attempt(candidate, clue, replace(context, step=number, tally=Tally()))
            except CallFailed as failure:
                halted = str(failure)
                return
            await record(number, mark)
            failures = failures + 1 if mark.error else 0
            if failures >= MOST_FAILURES_IN_A_ROW:
                halted = f"{failures} clues in a row failed. {mark.error}"
            if halted:
                return

    workers = [
        asyncio.create_task(work()) for _ in range(HOSTED_AT_ONCE if candidate.player.is_hosted else 1)
    ]
    try:
        await asyncio.gather(*workers)
    finally:
        for worker in workers:
            worker.cancel()
        await asyncio.gather(*workers, return_exceptions=True)
    if halted:
        raise Halted(halted)


def _warm_up(candidate: Candidate) -> None:
    """So that the first clue's time is like the others'."""
    offline.warm_up()
    gateway.warm_up(candidate.player)
    if candidate.decoder:
        warm_up()
    if candidate.player.is_local:
        try:
            service.load()
        except weights.Unavailable as error:
            raise Halted(error) from None


async def _attempt(candidate: Candidate, clue: QuizClue, context: CallContext) -> Mark:
    """Raises CallFailed only for a failure that would meet every later clue too."""
    began, last, error = time.perf_counter(), Progress("", (), 0), ""
    steps = contestants.respond(candidate.player, candidate.decoder, clue.category, clue.clue, context)
    try:
        last = [progress async for progress in steps][-1]
    except CallFailed as failure:
        if failure.lasting:
            raise
        # An empty or cut-off reply is the model's own doing, and so a wrong response.
        error = "" if failure.outcome in gateway.ANSWERED else str(failure)
    seconds, tally = time.perf_counter() - began, context.tally
    return Mark(
        response=last.text,
        correct=offline.rule(clue.case(last.text)).correct,
        confidence=round(last.confidence, 4),
        requests=tally.requests,
        tokens=tally.input_tokens + tally.output_tokens,
        cost_usd=tally.cost_usd,
        seconds=round(seconds, 4),
        queued_seconds=round(tally.queued_seconds, 4),
        model=tally.model,
        error=error,
    )

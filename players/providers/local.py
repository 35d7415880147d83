"""The keyless model, in this process."""

import asyncio
import json
import logging
import time
from dataclasses import asdict, replace
from typing import Any

from live.text import storable
from players.asks import Answer, Ask, Decision
from players.local import service, weights
from players.local.catalogue import configured
from players.local.completions import complete
from players.local.decisions import decide
from players.local.engine import Mind
from players.local.weights import Stage
from players.models import Outcome, Player
from players.providers import system_one
from players.providers.base import Envelope, Reply, Usage

logger = logging.getLogger(__name__)


def pack(player: Player, ask: Ask) -> dict[str, Any]:
    body = system_one.pack(player, ask) if isinstance(ask, Decision) else asdict(ask)
    return body | {"model": configured().name}


async def send(envelope: Envelope) -> Reply:
    arrived = time.perf_counter()
    if problem := await _await_weights(envelope):
        return Reply(Outcome.REJECTED, error=problem, queued_seconds=time.perf_counter() - arrived)

    def think() -> Reply:
        return _answer(service.mind_of(envelope.player.slug, envelope.urgent), envelope.ask)

    try:
        if not service.is_loaded():
            await asyncio.to_thread(service.load)
        reply, thinking = await service.DESK.run(think, envelope.urgent, envelope.on_queued)
    except weights.Unavailable as error:
        return Reply(Outcome.REJECTED, error=str(error))
    except Exception as error:
        logger.exception("The local model failed")
        return Reply(Outcome.REJECTED, error=f"the local model failed ({type(error).__name__})")
    return replace(reply, model=configured().name, queued_seconds=time.perf_counter() - arrived - thinking)


async def _await_weights(envelope: Envelope) -> str:
    """Why the weights cannot be used, if so. A race does not wait for a download; other work does."""
    now = weights.status()
    if now.stage == Stage.READY:
        return ""
    if now.stage == Stage.ABSENT or not envelope.urgent:
        weights.start()
    while (now := weights.status()).busy:
        if envelope.urgent:
            return f"the local model is still {now.stage} ({now.percent}%)"
        await asyncio.sleep(weights.REPORT_EVERY)
    return "" if now.stage == Stage.READY else f"the local model is not available. {now.reason}"


def _answer(mind: Mind, ask: Ask) -> Reply:
    if isinstance(ask, Decision):
        answers, read = decide(mind, ask)
        shown = {name: _for_the_ledger(answer) for name, answer in answers.items()}
        return Reply(Outcome.OK, json.dumps({"answers": shown}), answers=answers, usage=Usage(read))
    written = complete(mind, ask)
    outcome = Outcome.TRUNCATED if written.cut_short else Outcome.OK if written.text else Outcome.EMPTY
    return Reply(
        outcome,
        json.dumps({"text": written.text, "confidence": written.confidence}),
        text=storable(written.text),
        usage=Usage(written.input_tokens, output_tokens=written.output_tokens),
        confidence=written.confidence,
    )


def _for_the_ledger(answer: Answer) -> dict[str, Any]:
    """Without the options that got next to nothing, of which a speller's request has thousands."""
    likely = {option: p for option, p in answer.probabilities.items() if p >= 0.0001}
    fields = asdict(replace(answer, probabilities=likely))
    return {name: value for name, value in fields.items() if value is not None}

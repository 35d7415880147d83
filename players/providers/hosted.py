"""What the hosted providers share: one POST, and turning whatever comes back into a Reply."""

import contextlib
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any

import httpx
from pydantic import ValidationError
from pydantic_core import from_json

from live.text import storable
from players.models import Outcome
from players.providers import transport
from players.providers.base import Envelope, Reply, Usage
from players.providers.billing import billed_by_openrouter
from players.providers.failures import failure
from players.providers.redaction import without_key

MOST_TEXT_CHARACTERS = 100_000

_url = lru_cache(maxsize=256)(httpx.URL)


async def post(envelope: Envelope, own_headers: dict[str, str] | None = None) -> httpx.Response:
    player = envelope.player
    headers = {"Content-Type": "application/json", "User-Agent": "jevarena", **(own_headers or {})}
    if key := player.api_key:
        headers["Authorization"] = f"Bearer {key}"
    url = _url(player.endpoint)
    client = await transport.client()
    return await client.send(httpx.Request("POST", url, headers=headers, content=envelope.payload))


async def exchange(
    envelope: Envelope,
    send: Callable[[Envelope], Awaitable[httpx.Response]],
    read_usage: Callable[[Any], Usage],
    read: Callable[[Any, Envelope], Reply],
) -> Reply:
    """The two readers raise ValueError at whatever breaks their API's contract."""
    try:
        response = await send(envelope)
    except httpx.TransportError as error:
        sent = not isinstance(error, httpx.ConnectError)
        return Reply(Outcome.UNAVAILABLE, error=str(error), maybe_billed=sent)
    except (httpx.InvalidURL, UnicodeError):
        return Reply(Outcome.REJECTED, error="its address is not valid")
    raw = without_key(storable(response.content.decode(errors="replace")), envelope.player.api_key)
    body: dict[str, Any] = {}
    with contextlib.suppress(ValueError):
        parsed = from_json(raw)
        # Gemini wraps its errors in a list.
        parsed = parsed[0] if isinstance(parsed, list) and parsed else parsed
        body = parsed if isinstance(parsed, dict) else {}
    if not response.is_success or body.get("error") or body.get("detail"):
        reply = failure(response, body, envelope.ask)
    else:
        try:
            reply = read(body, envelope)
        except ValueError as error:
            reply = Reply(Outcome.MALFORMED, error=_describe(error), maybe_billed=True)
    usage = billed_usd = None
    # Apart from the answer, since a useless reply is billed too and a good one may come with no usage.
    with contextlib.suppress(ValueError):
        counted = read_usage(body.get("usage"))
        # Some hosts that count nothing report zeros, which would make every call free.
        usage = counted if counted.input_tokens else None
    if envelope.player.spec.reports_cost:
        with contextlib.suppress(ValueError):
            billed_usd = billed_by_openrouter(body.get("usage"))
    model = str(body.get("model") or "")[:120]
    return replace(reply, raw=raw, model=model, usage=usage, billed_usd=billed_usd)


def written(text: str, *, truncated: bool, refused: bool) -> Reply:
    if refused:
        outcome = Outcome.REFUSED
    elif truncated or len(text) > MOST_TEXT_CHARACTERS:
        outcome = Outcome.TRUNCATED
    else:
        outcome = Outcome.OK if text.strip() else Outcome.EMPTY
    # The text may be JSON in its turn.
    return Reply(outcome, text=storable(text[:MOST_TEXT_CHARACTERS]))


def _describe(error: ValueError) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))[:80]
        return f"the reply is not in the API's format ({place}: {first['msg']})"
    return str(error)

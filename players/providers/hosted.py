"""What the hosted providers share: one POST, and turning whatever comes back into a Reply."""

import contextlib
import math
import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import replace
from email.utils import parsedate_to_datetime
from functools import lru_cache
from typing import Annotated, Any

import httpx
from pydantic import BeforeValidator, Field, TypeAdapter, ValidationError
from pydantic_core import from_json

from live.text import storable
from players.asks import Completion
from players.models import Outcome
from players.providers import transport
from players.providers.base import Envelope, Reply, Usage

Count = Annotated[int, BeforeValidator(lambda count: count or 0), Field(ge=0, le=10**8)]

MOST_ERROR_CHARACTERS = 300
MOST_TEXT_CHARACTERS = 100_000
# A shorter "key" is a placeholder such as "ollama", and may well be a word of the reply.
SHORTEST_SECRET = 8
PASSING_STATUSES = (408, 409, 429)
GAVE_UP_WAITING_STATUSES = (504, 524)
LASTING_CODES = ("insufficient_quota", "billing_error", "invalid_api_key", "authentication_error")
DECLINED_CODES = ("invalid_prompt", "content_filter", "content_policy_violation")

_DOLLARS = TypeAdapter[float](Annotated[float, Field(ge=0, le=10_000)])
_ABOUT_EFFORT = re.compile(r"effort|thinking", re.IGNORECASE)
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
    raw = _without_key(storable(response.content.decode(errors="replace")), envelope.player.api_key)
    body: dict[str, Any] = {}
    with contextlib.suppress(ValueError):
        parsed = from_json(raw)
        # Gemini wraps its errors in a list.
        parsed = parsed[0] if isinstance(parsed, list) and parsed else parsed
        body = parsed if isinstance(parsed, dict) else {}
    if not response.is_success or body.get("error") or body.get("detail"):
        reply = _failure(response, body, envelope)
    else:
        try:
            reply = read(body, envelope)
        except ValueError as error:
            reply = Reply(Outcome.MALFORMED, error=_describe(error), maybe_billed=True)
    usage = billed_usd = None
    # Apart from the answer, since a useless reply is billed too and a good one may come with no usage.
    with contextlib.suppress(ValueError):
        usage = read_usage(body.get("usage"))
        if envelope.player.spec.reports_cost:
            billed_usd = _DOLLARS.validate_python(body["usage"].get("cost"))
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


def _without_key(text: str, key: str) -> str:
    return _spellings(key).sub("[key]", text) if len(key) >= SHORTEST_SECRET else text


@lru_cache(maxsize=64)
def _spellings(key: str) -> re.Pattern[str]:
    """Matches a key as it is, and with any of its marks escaped for JSON, HTML or a URL."""

    def spelled(mark: str) -> str:
        code = ord(mark)
        return rf"(?i:\\{{0,3}}{re.escape(mark)}|\\{{1,2}}u{code:04x}|&#{code};|&#x{code:x};|%{code:02x})"

    return re.compile("".join(character if character.isalnum() else spelled(character) for character in key))


def _failure(response: httpx.Response, body: dict[str, Any], envelope: Envelope) -> Reply:
    status, detail = response.status_code, body.get("error") or body.get("detail") or body
    fields = detail if isinstance(detail, dict) else {}
    codes = [fields.get(name) for name in ("code", "type", "error_type")]
    message = " ".join(_message(detail).split())[:MOST_ERROR_CHARACTERS] or response.reason_phrase
    error = f"{message} (HTTP {status})".lstrip()
    if response.is_success:
        # OpenRouter puts the real status inside a 200.
        status = codes[0] if isinstance(codes[0], int) and codes[0] >= 400 else 500
    if isinstance(envelope.ask, Completion) and any(code in DECLINED_CODES for code in codes):
        return Reply(Outcome.REFUSED, error=error)
    if (status >= 500 or status in PASSING_STATUSES) and not any(code in LASTING_CODES for code in codes):
        wait, maybe_billed = _retry_after(response.headers), status in GAVE_UP_WAITING_STATUSES
        return Reply(Outcome.UNAVAILABLE, error=error, retry_after=wait, maybe_billed=maybe_billed)
    about_effort = status in (400, 422) and _ABOUT_EFFORT.search(f"{fields.get('param')} {message}")
    return Reply(Outcome.REJECTED, error=error, effort_refused=bool(about_effort))


def _message(detail: object) -> str:
    """Never a validation error's `input`, which can echo the request."""
    if isinstance(detail, list):
        return "; ".join(map(_message, detail[:3]))
    if isinstance(detail, dict):
        return _message(detail.get("message") or detail.get("msg") or detail.get("error_type"))
    return detail if isinstance(detail, str) else ""


def _describe(error: ValueError) -> str:
    if isinstance(error, ValidationError):
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))[:80]
        return f"the reply is not in the API's format ({place}: {first['msg']})"
    return str(error)


def _retry_after(headers: httpx.Headers) -> float | None:
    readings: tuple[Callable[[], float], ...] = (
        lambda: float(headers["retry-after-ms"]) / 1000,
        lambda: float(headers["retry-after"]),
        lambda: parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time(),
    )
    for reading in readings:
        with contextlib.suppress(KeyError, ValueError, OverflowError):
            if 0 <= (seconds := reading()) < math.inf:
                return seconds
    return None

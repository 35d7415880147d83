"""Reads a vendor's error: what to say of it, and whether to try again."""

import contextlib
import math
import re
import time
from collections.abc import Callable
from email.utils import parsedate_to_datetime
from typing import Any

import httpx

from players.asks import Ask, Completion
from players.models import Outcome
from players.providers.base import Reply

MOST_ERROR_CHARACTERS = 300
PASSING_STATUSES = (408, 409, 429)
GAVE_UP_WAITING_STATUSES = (504, 524)
LASTING_CODES = ("insufficient_quota", "billing_error", "invalid_api_key", "authentication_error")
DECLINED_CODES = ("invalid_prompt", "content_filter", "content_policy_violation")

_ABOUT_EFFORT = re.compile(r"effort|thinking", re.IGNORECASE)


def failure(response: httpx.Response, body: dict[str, Any], ask: Ask) -> Reply:
    status, detail = response.status_code, body.get("error") or body.get("detail") or body
    fields = detail if isinstance(detail, dict) else {}
    codes = [fields.get(name) for name in ("code", "type", "error_type")]
    message = " ".join(_message(detail).split())[:MOST_ERROR_CHARACTERS] or response.reason_phrase
    error = f"{message} (HTTP {status})".lstrip()
    if response.is_success:
        # OpenRouter puts the real status inside a 200.
        status = codes[0] if isinstance(codes[0], int) and codes[0] >= 400 else 500
    if isinstance(ask, Completion) and any(code in DECLINED_CODES for code in codes):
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

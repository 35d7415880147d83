"""Limits on how often one client may do something."""

import time
from collections.abc import Callable
from functools import wraps
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any, TypeVar, cast

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render

from players.models import Meter

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

RATE = "rate."
HOUR = 3600
DAY = 24 * HOUR


def allow(action: str, who: object, *, limit: int, seconds: int, amount: int = 1) -> bool:
    """Count an action in the current window, across all processes. False once `limit` is reached."""
    now = int(time.time())
    # A key starts with the end of its window, so those that are over sort first.
    Meter.objects.filter(key__startswith=RATE, key__lt=f"{RATE}{now}").delete()
    return Meter.objects.take(f"{RATE}{now + _seconds_left(now, seconds)}.{action}.{who}", amount, limit)


def throttled(what: str, hourly: Callable[[], int] | int, *, method: str = "") -> Callable[[View], View]:
    """Answers 429 past a limit for each client. Views share a count if they share `what`, a plural."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            limit, who = hourly() if callable(hourly) else hourly, request.user.pk or client_address(request)
            if method not in ("", request.method) or allow(what, who, limit=limit, seconds=HOUR):
                return view(request, *args, **kwargs)
            wait = _seconds_left(int(time.time()), HOUR)
            template = "_too_many.html" if "HX-Request" in request.headers else "429.html"
            page = render(request, template, {"what": what, "minutes": wait // 60 + 1}, status=429)
            page["Retry-After"] = wait
            return page

        return cast(View, guarded)

    return decorate


def export(view: View) -> View:
    """For a download whose cost grows with the site."""
    return throttled("downloads", lambda: settings.EXPORTS_PER_HOUR)(view)


def sign_in(view: View) -> View:
    """Counts every try before its slow hash. Failures are counted too, but only once they have failed."""
    return throttled("sign-ins", lambda: settings.SIGNINS_PER_HOUR, method="POST")(view)


def client_address(request: HttpRequest) -> str:
    return address_behind_proxies(
        request.META.get("REMOTE_ADDR", ""), request.headers.get("X-Forwarded-For", "")
    )


def address_behind_proxies(peer: str, forwarded_for: str) -> str:
    """Whom to throttle. Each of our proxies appends one address; any before those, the client made up."""
    forwarded = forwarded_for.split(",")
    claimed = forwarded[-settings.PROXIES] if 0 < settings.PROXIES <= len(forwarded) else peer
    try:
        address = ip_address(claimed.strip())
    except ValueError:
        return peer
    if isinstance(address, IPv6Address):
        # One subscriber gets a whole /64.
        address = address.ipv4_mapped or ip_network((address.packed, 64), strict=False).network_address
    return str(address)


def _seconds_left(now: int, window: int) -> int:
    return window - now % window

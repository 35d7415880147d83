import time
from ipaddress import IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest

from players.models import Meter

RATE = "rate."


def allow(action: str, who: object, *, limit: int, seconds: int) -> bool:
    """Count one action in the current window, across all processes. False once `limit` is reached."""
    window_ends = (int(time.time()) // seconds + 1) * seconds
    return Meter.objects.take(f"{RATE}{window_ends}.{action}.{who}", 1, limit)


def client_address(request: HttpRequest) -> str:
    """Whom to throttle. Each of our proxies appends one address; any before those, the client made up."""
    forwarded = request.headers.get("X-Forwarded-For", "").split(",")
    peer = request.META.get("REMOTE_ADDR", "")
    claimed = forwarded[-settings.PROXIES] if 0 < settings.PROXIES <= len(forwarded) else peer
    try:
        address = ip_address(claimed.strip())
    except ValueError:
        return str(peer)
    if isinstance(address, IPv6Address):
        # One subscriber gets a whole /64.
        address = address.ipv4_mapped or ip_network((address.packed, 64), strict=False).network_address
    return str(address)

import time

from players.models import Meter


def allow(action: str, who: object, *, limit: int, seconds: int) -> bool:
    """Count one action in the current window, across all processes. False once `limit` is reached."""
    window_ends = (int(time.time()) // seconds + 1) * seconds
    return Meter.objects.take(f"rate.{window_ends}.{action}.{who}", 1, limit)

"""The fair buzzer: the earliest reaction wins, and a client is believed only as far as its lag explains."""

from collections.abc import Iterable

CREDIT_CAP = 0.3
# For the browser's own delays, and for jitter that the measured round trips missed.
CREDIT_MARGIN = 0.03
EARLY_LOCKOUT = 0.5


def credit_for(round_trips: Iterable[float]) -> float:
    """The most that may be taken off a buzz's arrival time, given the round trips that the server timed."""
    return min(max(round_trips, default=0) + CREDIT_MARGIN, CREDIT_CAP)


def credited_reaction(claimed: float, elapsed: float, credit: float) -> float:
    return min(max(claimed, elapsed - credit), elapsed)

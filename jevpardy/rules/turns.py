"""Who picks the next clue, and how long anyone is waited for."""

from collections.abc import Sequence

# The host alone may start for this long after the latest arrival. Then anyone seated may.
START_SECONDS = 60
PICK_SECONDS = 15
AI_PICK_SECONDS = 1.5
REVEAL_SECONDS = 6
# Past this, no clue opens by itself, so an idle room spends nothing. Any player may pick to wake it.
IDLE_SECONDS = 90
ABANDONED_SECONDS = 15 * 60
LOBBY_SECONDS = 60 * 60


def picker(last_right: int | None, present: Sequence[int], ais: Sequence[int], *, alone: bool) -> int | None:
    """Whoever last answered right or, failing that, the first person here. Someone alone always picks."""
    if last_right in present or (last_right in ais and not alone):
        return last_right
    return present[0] if present else None

"""How long tasks tell a terminal or a page how far they have come."""

from collections.abc import Callable, Iterable
from typing import Any

from tqdm import tqdm

# Wraps the items of one stage, given the stage's name and the number of items if that is known.
Track = Callable[[Iterable[Any], str, int | None], Iterable[Any]]


def silently(items: Iterable[Any], stage: str, total: int | None) -> Iterable[Any]:
    return items


def on_stderr(items: Iterable[Any], stage: str, total: int | None) -> Iterable[Any]:
    """Draws nothing for a stage that is over in a moment."""
    return tqdm(items, stage, total, unit=" clues", delay=0.3, mininterval=0.3, leave=False)

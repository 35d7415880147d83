"""What a decoder is, and what it tells the podium."""

import random
from collections.abc import AsyncIterator, Callable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from players.asks import Decide, Limits

RUNNERS_UP = 3


@dataclass(frozen=True, slots=True)
class Progress:
    """The whole response so far, what nearly came instead of its last step, and a confidence from 0 to 1."""

    text: str
    alternatives: tuple[tuple[str, float], ...]
    confidence: float


# Takes the category and the clue. The last Progress that it yields is the response.
Decoder: TypeAlias = Callable[[str, str, Decide, Limits, random.Random], AsyncIterator[Progress]]


def runners_up(probabilities: Mapping[str, float], chosen: str) -> tuple[tuple[str, float], ...]:
    ranked = sorted(probabilities.items(), key=lambda item: -item[1])
    shown = [(label, round(p, 2)) for label, p in ranked if label != chosen and round(p, 2) > 0]
    return tuple(shown[:RUNNERS_UP])

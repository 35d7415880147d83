"""An AI's lane in the race: what its model has written, released to the podium at the game's pace."""

import re
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from rapidfuzz.distance import Prefix

from jevpardy.rules.pace import Pace

Alternatives: TypeAlias = Sequence[tuple[str, float]]

OPENING = re.compile(r"^(what|who) (is|are)\b", re.IGNORECASE)
OPENING_LETTERS = len("what is ")


@dataclass(slots=True)
class Lane:
    """Times are on the race clock. A speller shows each letter; an LLM shows nothing until it buzzes."""

    pace: Pace
    tempo: float
    spells: bool
    shown: str = ""
    alternatives: Alternatives = ()
    response: str | None = None
    ready_at: float | None = None
    trace: list[tuple[float, str]] = field(default_factory=list)
    _waiting: deque[tuple[str, Alternatives]] = field(default_factory=deque)

    def write(self, text: str, alternatives: Alternatives) -> None:
        """Queue the letters that lead to `text`, which may take back some that came before."""
        last = self._waiting[-1][0] if self._waiting else self.shown
        if self.spells and text != last:
            kept = Prefix.similarity(last, text)
            self._waiting.extend((text[:end], ()) for end in range(kept + 1, len(text)))
            self._waiting.append((text, alternatives))

    def finish(self, response: str, at: float) -> None:
        self.response, self.ready_at = response, at

    def release(self, until: float) -> None:
        while self._waiting and self._next_letter_at() <= until:
            self.shown, self.alternatives = self._waiting.popleft()
            self.trace.append((round(until, 3), self.shown))

    @property
    def finishes_at(self) -> float | None:
        """When it goes for the buzzer. Unknown while there is more to write or to show."""
        if self.response is None or self.ready_at is None or self._waiting:
            return None
        if self.spells:
            return max(self.ready_at, self._next_letter_at())
        # An LLM waits as long as a speller would need for the same words, and its stop.
        letters = len(self.response.rstrip("?")) + (0 if OPENING.match(self.response) else OPENING_LETTERS)
        return max(self.ready_at, self.tempo * self.pace.writing_time(letters + 1))

    @property
    def due(self) -> float | None:
        return self._next_letter_at() if self._waiting else self.finishes_at

    @property
    def waits_for_model(self) -> bool:
        return self.due is None

    def _next_letter_at(self) -> float:
        return self.tempo * self.pace.writing_time(len(self.trace) + 1)

"""Places values in a drawing, as percentages of its size."""

from dataclasses import dataclass
from typing import NamedTuple


class Bar(NamedTuple):
    low: float
    middle: float | None
    high: float


@dataclass(frozen=True, slots=True)
class Scale:
    """Puts the value `first` at `start`, and `last` at `end`."""

    first: float
    last: float
    start: float = 4
    end: float = 96

    def __call__(self, value: float) -> float:
        share = (value - self.first) / (self.last - self.first) if self.last != self.first else 0.5
        return round(self.start + share * (self.end - self.start), 1)

    def bar(self, low: float | None, middle: float | None, high: float | None) -> Bar:
        """An interval's missing bound runs to the edge."""
        low_edge, high_edge = (0, 100) if self.start < self.end else (100, 0)
        return Bar(
            low_edge if low is None else self(low),
            None if middle is None else self(middle),
            high_edge if high is None else self(high),
        )

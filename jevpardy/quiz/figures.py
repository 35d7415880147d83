"""What a contestant's marks add up to."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Self

from jevpardy.quiz.sitting import Mark
from players.intervals import wilson


@dataclass(frozen=True, slots=True)
class Summary:
    """Requests, tokens and seconds are means over the clues that were answered. The cost is a total."""

    answered: int
    right: int
    failed: int
    accuracy: float | None
    interval: tuple[float, float]
    mean_requests: float
    mean_tokens: float
    mean_seconds: float
    cost_usd: float | None
    models: list[str]

    @classmethod
    def of(cls, marks: Sequence[Mark]) -> Self:
        answered = [mark for mark in marks if not mark.error]
        right = sum(mark.correct for mark in answered)
        costs = [mark.cost_usd for mark in marks if mark.cost_usd is not None]
        return cls(
            answered=len(answered),
            right=right,
            failed=len(marks) - len(answered),
            accuracy=right / len(answered) if answered else None,
            interval=wilson(right, len(answered)),
            mean_requests=fmean([mark.requests for mark in answered] or [0]),
            mean_tokens=fmean([mark.tokens for mark in answered] or [0]),
            mean_seconds=fmean([mark.seconds for mark in answered] or [0]),
            cost_usd=sum(costs) if len(costs) == len(marks) else None,
            models=sorted({mark.model for mark in marks if mark.model}),
        )

    def cells(self) -> dict[str, str]:
        """The same columns for the terminal and the page."""
        low, high = self.interval
        return {
            "Right": f"{self.right} of {self.answered}",
            "Accuracy": "–" if self.accuracy is None else f"{self.accuracy:.1%}",
            "95% interval": f"{low:.0%} to {high:.0%}",
            "Requests": f"{self.mean_requests:.1f}",
            "Tokens": f"{self.mean_tokens:,.0f}",
            "Seconds": f"{self.mean_seconds:.2f}",
            "Total cost": "unknown" if self.cost_usd is None else f"${self.cost_usd:.4f}",
            "Failed": str(self.failed),
        }

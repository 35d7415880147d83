"""The calibrated model: a logistic regression over judge.features."""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

WEIGHTS = Path(__file__).parent / "data" / "weights.json"


def compress(value: float) -> float:
    """Counts and gaps have long tails, and their first few units matter most."""
    return math.copysign(math.log1p(abs(value)), value)


@dataclass(frozen=True, slots=True)
class Scorer:
    bias: float
    weights: dict[str, float]

    def probability(self, features: Mapping[str, float]) -> float:
        odds = self.bias + sum(
            self.weights[name] * compress(value) for name, value in features.items() if value
        )
        return 0.5 + math.tanh(odds / 2) / 2

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(asdict(self), indent=1) + "\n")


@cache
def shipped() -> Scorer:
    return Scorer(**json.loads(WEIGHTS.read_text()))

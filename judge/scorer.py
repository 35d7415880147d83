"""The calibrated model: for each shape of response, a logistic regression over judge.features."""

import json
import math
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from judge.features import Shape

WEIGHTS = Path(__file__).parent / "data" / "weights.json"


def compress(value: float) -> float:
    """Counts and gaps have long tails, and their first few units matter most."""
    return math.copysign(math.log1p(abs(value)), value)


@dataclass(frozen=True, slots=True)
class Regression:
    bias: float
    weights: dict[str, float]

    def probability(self, features: Mapping[str, float]) -> float:
        odds = self.bias + sum(
            self.weights.get(name, 0) * compress(value) for name, value in features.items() if value
        )
        return 0.5 + math.tanh(odds / 2) / 2


Scorer = Mapping[Shape, Regression]


def save(scorer: Scorer, path: Path) -> None:
    draft = path.with_name(f"{path.name}.draft")  # a server may be starting
    draft.write_text(json.dumps({shape: asdict(one) for shape, one in scorer.items()}, indent=1) + "\n")
    draft.replace(path)


def load(path: Path) -> Scorer:
    return {Shape(shape): Regression(**fields) for shape, fields in json.loads(path.read_text()).items()}


@cache
def shipped() -> Scorer:
    return load(WEIGHTS)

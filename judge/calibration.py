"""How well a judge's rulings agree with labels, and whether its probabilities mean what they say."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from judge.cases import Ruling
from judge.examples import FOLDS, Example

BINS = 10
# Nearest to one half first, so that a tie keeps the threshold where it is.
THRESHOLDS = sorted((step / 20 for step in range(1, 20)), key=lambda threshold: abs(threshold - 0.5))


class Judged(NamedTuple):
    example: Example
    ruling: Ruling


@dataclass(frozen=True, slots=True)
class Figures:
    """False accepts are a share of the wrong responses, false rejects of the right ones."""

    cases: int
    accuracy: float
    false_accepts: float | None
    false_rejects: float | None

    @classmethod
    def of(cls, outcomes: Iterable[tuple[bool, bool]]) -> "Figures":
        """From each case's label, and whether it was accepted."""
        errors: dict[bool, list[bool]] = {True: [], False: []}
        for right, accepted in outcomes:
            errors[right].append(right != accepted)
        everything = errors[True] + errors[False]
        rates = [fmean(errors[right]) if errors[right] else None for right in (False, True)]
        return cls(len(everything), 1 - fmean(everything), *rates)


@dataclass(frozen=True, slots=True)
class Bin:
    low: float
    high: float
    cases: int
    stated: float  # the mean probability given
    observed: float  # the share that were right


@dataclass(frozen=True, slots=True)
class Report:
    overall: Figures
    sources: dict[str, Figures]
    reliability: list[Bin]
    calibration_error: float
    brier: float
    best_threshold: float
    held_out: Figures | None  # with each fold's threshold chosen on the other folds
    fallbacks: int  # cases that a model should have decided, and didn't


def report(examples: Sequence[Example], rulings: Sequence[Ruling]) -> Report:
    judged = list(map(Judged, examples, rulings))
    by_source: dict[str, list[Judged]] = defaultdict(list)
    folds: list[list[Judged]] = [[] for _ in range(FOLDS)]
    for one in judged:
        by_source[one.example.source].append(one)
        folds[one.example.fold].append(one)
    bins = _reliability(judged)
    return Report(
        overall=_as_ruled(judged),
        sources={source: _as_ruled(group) for source, group in sorted(by_source.items())},
        reliability=bins,
        calibration_error=sum(one.cases * abs(one.stated - one.observed) for one in bins) / len(judged),
        brier=fmean((ruling.probability - example.correct) ** 2 for example, ruling in judged),
        best_threshold=_best_threshold(judged),
        held_out=_held_out([fold for fold in folds if fold]),
        fallbacks=sum(bool(ruling.note) for _, ruling in judged),
    )


def _as_ruled(judged: Iterable[Judged]) -> Figures:
    return Figures.of((example.correct, ruling.correct) for example, ruling in judged)


def _reliability(judged: Sequence[Judged]) -> list[Bin]:
    groups: dict[int, list[Judged]] = defaultdict(list)
    for one in judged:
        groups[min(int(one.ruling.probability * BINS), BINS - 1)].append(one)
    return [
        Bin(
            index / BINS,
            (index + 1) / BINS,
            len(group),
            fmean(ruling.probability for _, ruling in group),
            fmean(example.correct for example, _ in group),
        )
        for index, group in sorted(groups.items())
    ]


def _best_threshold(judged: Sequence[Judged]) -> float:
    points = [(ruling.probability, example.correct) for example, ruling in judged]
    return max(
        THRESHOLDS, key=lambda threshold: sum((stated >= threshold) == right for stated, right in points)
    )


def _held_out(folds: list[list[Judged]]) -> Figures | None:
    if len(folds) < 2:
        return None
    outcomes: list[tuple[bool, bool]] = []
    for fold in folds:
        threshold = _best_threshold([one for other in folds if other is not fold for one in other])
        outcomes += ((example.correct, ruling.probability >= threshold) for example, ruling in fold)
    return Figures.of(outcomes)

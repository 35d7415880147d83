"""The numbers that the calibrated model sees when the rules are not sure."""

from enum import StrEnum
from typing import NamedTuple

from judge.features import differing, fuller, question, respelled
from judge.rules.examination import Examination


class Shape(StrEnum):
    """How a response stands to the answer. Each shape has its own features and weights."""

    FULLER = "fuller"  # it holds the answer, and more
    RESPELLED = "respelled"  # in place of the answer's words it has some that nobody writes
    SHORTER = "shorter"  # it is part of the answer
    ALTERED = "altered"  # it has some of the answer's words, and others
    UNLIKE = "unlike"  # it has none of them


class Description(NamedTuple):
    shape: Shape
    features: dict[str, float]


def describe(examination: Examination) -> Description:
    comparisons, clue = examination.comparisons, examination.clue
    best = comparisons[0]
    if sound := respelled.describe(comparisons, clue):
        return Description(Shape.RESPELLED, sound)
    features = question.describe(comparisons, clue)
    if fuller.holds_answer(best, clue):
        return Description(Shape.FULLER, features | fuller.describe(best, clue))
    features |= differing.describe(comparisons, clue)
    if not best.pairing.found:
        return Description(Shape.UNLIKE, features)
    shape = Shape.ALTERED if clue.unsaid(best.pairing.extra) else Shape.SHORTER
    return Description(shape, features | differing.describe_overlap(best.pairing, clue))

"""What every judge is asked, and what it answers."""

from dataclasses import dataclass

RULES = "rules"
CURATOR = "curator"
CALIBRATED = "calibrated"


@dataclass(frozen=True, slots=True)
class Case:
    """A response to a clue.

    `answers[0]` is the key as written, notation included. The other answers, and `rejected`, are a
    curator's word: a response that matches one of them is ruled that way.
    """

    category: str
    clue: str
    answers: tuple[str, ...]
    response: str
    rejected: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Ruling:
    correct: bool
    probability: float  # that the response is right
    reason: str  # for the player; it never names the answer, but may hint at it
    decided_by: str = RULES  # one of the constants above, or the name of the model that was asked
    note: str = ""  # why a model that should have been asked did not decide

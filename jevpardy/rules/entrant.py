"""One contestant's part in one clue."""

from dataclasses import dataclass
from enum import StrEnum

from jevpardy.rules.lane import Lane


class Result(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    PASSED = "passed"
    FAILED = "failed"
    NO_BUZZ = "no_buzz"

    def points(self, value: int) -> int:
        return {Result.RIGHT: value, Result.WRONG: -value}.get(self, 0)


@dataclass(slots=True)
class Entrant:
    """A person, or an AI if it has a lane. `result` is None while they can still take part."""

    lane: Lane | None = None
    credit: float = 0
    unsure: bool = False
    locked_out: bool = False
    result: Result | None = None
    response: str = ""
    note: str = ""
    # On the race clock, which stands still while someone holds the buzzer.
    buzzed_at: float | None = None
    out_at: float | None = None
    # In real seconds from the start of the race until it had answered or was out.
    end_to_end: float = 0

"""Played clues as pages show them: who said what, why it was ruled so, and the race as a timeline."""

from dataclasses import dataclass
from itertools import groupby

from django.db.models import QuerySet

from jevpardy.models import Attempt, Room, Square
from jevpardy.rooms.boards import sealed_clue_ids
from jevpardy.rules.entrant import Result
from players.models import Player

# In percent of the timeline. Closer letters would print over each other on a phone.
LETTER_GAP = 2.4


@dataclass(frozen=True, slots=True)
class Timeline:
    """One contestant's lane. Positions are percentages."""

    attempt: Attempt
    scale: float

    @property
    def thinking(self) -> float:
        attempt = self.attempt
        # An AI that was unsure has no confident time, but may still have been ready and held back.
        ready_at = (attempt.buzzed_at or attempt.out_at) - attempt.pacing_seconds
        return self._at(ready_at if attempt.confident_at is None else attempt.confident_at)

    @property
    def paced(self) -> float:
        return min(self.thinking + self._at(self.attempt.pacing_seconds), 100)

    @property
    def buzz(self) -> float:
        return self._at(self.attempt.buzzed_at or 0)

    @property
    def letters(self) -> list[tuple[float, str]]:
        """The speller's last text, each letter where it appeared, moved just enough not to overlap."""
        trace = self.attempt.letters
        final = trace[-1][1] if trace else ""
        appeared = {len(text): self._at(at) for at, text in trace if final.startswith(text)}
        gap = min(LETTER_GAP, 100 / (len(final) + 1))
        placed: list[tuple[float, str]] = []
        for count, letter in enumerate(final, 1):
            earliest = placed[-1][0] + gap if placed else gap
            latest = 100 - gap * (len(final) - count)
            placed.append((round(min(max(appeared.get(count, 0), earliest), latest), 1), letter))
        return placed

    def _at(self, seconds: float) -> float:
        return round(min(100 * seconds / self.scale, 100), 1)


@dataclass(frozen=True, slots=True)
class Recap:
    square: Square
    attempts: list[Attempt]
    sealed: bool

    @property
    def seconds(self) -> float:
        return max(0.1, *(attempt.out_at for attempt in self.attempts))

    @property
    def winner(self) -> Player | None:
        return next((each.seat.player for each in self.attempts if each.outcome == Result.RIGHT), None)

    @property
    def timelines(self) -> list[Timeline]:
        return [Timeline(attempt, self.seconds) for attempt in self.attempts]


def recaps_of(room: Room, viewer_id: int | None, square_id: int | None = None) -> list[Recap]:
    """Only closed clues have attempts, so an open clue's answer cannot come out this way."""
    attempts: QuerySet[Attempt] = Attempt.objects.filter(square__room=room)
    if square_id is not None:
        attempts = attempts.filter(square=square_id)
    attempts = attempts.select_related("square", "seat__player", "verdict__appeal")
    played_here = any(seat.player_id == viewer_id for seat in room.seats.all())
    sealed = set() if played_here else sealed_clue_ids()
    by_square = groupby(attempts.order_by("square__number", "seat_id"), lambda attempt: attempt.square)
    return [Recap(square, list(group), square.clue_id in sealed) for square, group in by_square]

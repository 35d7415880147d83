"""Stores what happened on a clue, and ends a game."""

from dataclasses import dataclass, field

from django.db.models import Count, Q, Sum
from django.utils import timezone

from jevpardy import ladder, tallies
from jevpardy.models import Attempt, Room, Seat, Square
from jevpardy.rooms import seating
from jevpardy.rules.entrant import Entrant, Result
from judge.cases import Ruling
from judge.models import Verdict
from players.calls import Tally
from players.vendors import PERSON

BUZZED = Q(outcome__in=[Result.RIGHT, Result.WRONG])
TOTALS = {
    "score": Sum("points", default=0),
    "rated_score": Sum("points", filter=Q(square__fresh=True), default=0),
    "clues": Count("pk"),
    "rated_clues": Count("pk", filter=Q(square__fresh=True)),
    "right": Count("pk", filter=Q(outcome=Result.RIGHT)),
    "wrong": Count("pk", filter=Q(outcome=Result.WRONG)),
    "failures": Count("pk", filter=Q(outcome=Result.FAILED)),
    "buzz_seconds": Sum("buzzed_at", filter=BUZZED, default=0.0),
}


@dataclass(slots=True)
class Part:
    seat: Seat
    entrant: Entrant
    tally: Tally = field(default_factory=Tally)
    queued: bool = False
    ruling: Ruling | None = None


def close_square(square: Square, parts: list[Part]) -> None:
    # An appeal adds up the same seats under this lock. Without it, either total could overwrite the other.
    seating.locked(square.room_id)
    Square.objects.filter(pk=square.pk).update(closed=True)
    Attempt.objects.bulk_create([_attempt(square, part) for part in parts])
    for part in parts:
        if part.tally.model and part.tally.model != part.seat.model:
            Seat.objects.filter(pk=part.seat.pk).update(model=part.tally.model)
    add_up(square.room_id)


def add_up(room_id: int) -> None:
    """Set each seat's totals from its attempts, so that they can never drift apart."""
    attempts = Attempt.objects.filter(seat__room=room_id).order_by()
    for seat_id, *totals in attempts.values_list("seat").annotate(**TOTALS):
        Seat.objects.filter(pk=seat_id).update(**dict(zip(TOTALS, totals, strict=True)))


def end_game(room_id: int, status: Room.Status) -> None:
    room = seating.locked(room_id)
    room.status, room.ended_at = status, timezone.now()
    room.save()
    if status == Room.Status.ABANDONED:
        room.seats.filter(player__vendor=PERSON).update(left=True)
    if room.squares.filter(closed=True).exists():
        ladder.enter(room)
        tallies.add(Attempt.objects.filter(square__room=room))


def _attempt(square: Square, part: Part) -> Attempt:
    entrant, lane = part.entrant, part.entrant.lane
    assert entrant.result
    assert entrant.out_at is not None
    attempt = Attempt(
        square=square,
        seat=part.seat,
        outcome=entrant.result,
        response=entrant.response,
        note=entrant.note,
        points=entrant.result.points(square.value),
        confident_at=entrant.buzzed_at,
        buzzed_at=entrant.buzzed_at,
        out_at=entrant.out_at,
        provider_seconds=part.tally.seconds,
        queued_seconds=part.tally.queued_seconds,
        end_to_end_seconds=entrant.end_to_end,
    )
    if part.ruling:
        case = square.case(entrant.response)
        attempt.verdict = Verdict.objects.record(case, part.ruling, clue_id=square.clue_id)
    if lane:
        attempt.response = lane.response or lane.shown
        attempt.confident_at = None if entrant.unsure else lane.ready_at
        attempt.letters = lane.trace
        if lane.ready_at is not None:
            attempt.pacing_seconds = max((entrant.buzzed_at or entrant.out_at) - lane.ready_at, 0)
    return attempt

"""Games and standings as plain rows, for the read-only JSON and CSV."""

from collections.abc import Iterator
from typing import Any

from django.db.models import F, QuerySet

from jevpardy.bank.models import Report
from jevpardy.models import Attempt, Room, Seat, Standing
from jevpardy.recaps import Recap
from players.models import User

Row = dict[str, Any]

_SEAT_FIELDS = ("model", "decoder", "place", "score", "right", "wrong", "left", "rating", "rating_change")
_SEAT_JOINS = {
    "game": F("room__code"),
    "ended_at": F("room__ended_at"),
    "rules": F("room__rules"),
    "pace": F("room__pace"),
    "daily": F("room__daily"),
    "slug": F("player__slug"),
    "name": F("player__name"),
}
SEAT_COLUMNS = (*_SEAT_JOINS, *_SEAT_FIELDS)
_STANDING_FIELDS = (
    *("rating", "mu", "sigma", "provisional", "games", "wins"),
    *("accuracy", "buzz_share", "reaction_seconds", "best_score"),
)
STANDING_COLUMNS = ("rank", "slug", "name", "configuration", *_STANDING_FIELDS)
_ATTEMPT_FIELDS = (
    *("outcome", "response", "note", "points", "confident_at", "buzzed_at", "provider_seconds"),
    *("queued_seconds", "pacing_seconds", "end_to_end_seconds", "letters"),
)


def seat_rows(seats: QuerySet[Seat]) -> Iterator[Row]:
    """One row for each contestant of each game."""
    yield from seats.values(*_SEAT_FIELDS, **_SEAT_JOINS).iterator()


def standing_rows(standings: QuerySet[Standing]) -> Iterator[Row]:
    for rank, standing in enumerate(standings.iterator(), 1):
        contender = standing.contender
        who = {
            "slug": contender.player.slug,
            "name": contender.player.name,
            "configuration": contender.configuration,
        }
        yield {"rank": rank, **who, **{name: getattr(standing, name) for name in _STANDING_FIELDS}}


def whole_game(room: Room, recaps: list[Recap]) -> Row:
    return {"seats": list(seat_rows(room.seats.all())), "clues": [_clue(recap) for recap in recaps]}


def personal_data(user: User, **_: object) -> Row:
    attempts = Attempt.objects.filter(seat__player__user=user).order_by("pk")
    about = {"game": F("seat__room__code"), "clue": F("square__text"), "appeal": F("verdict__appeal__status")}
    return {
        "jevpardy_games": seat_rows(Seat.objects.filter(player__user=user)),
        "jevpardy_answers": attempts.values("outcome", "response", "points", "buzzed_at", **about).iterator(),
        "clue_reports": list(Report.objects.filter(user=user).values("clue__text", "reason")),
    }


def _clue(recap: Recap) -> Row:
    square = recap.square
    row: Row = {"number": square.number, "value": square.value, "sealed": recap.sealed}
    if recap.sealed:
        return row
    row |= {"category": square.category, "clue": square.text, "answer": square.answer}
    return {**row, "attempts": [*map(_attempt, recap.attempts)]}


def _attempt(attempt: Attempt) -> Row:
    verdict = attempt.verdict
    return {
        "slug": attempt.seat.player.slug,
        **{name: getattr(attempt, name) for name in _ATTEMPT_FIELDS},
        "verdict": verdict
        and {
            name: getattr(verdict, name)
            for name in ("correct", "probability", "reason", "decided_by", "overturned")
        },
    }

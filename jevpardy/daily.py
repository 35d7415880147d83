"""The daily board's ranking, and a result to share that spoils nothing."""

from datetime import date, datetime, time

from django.db.models import F, QuerySet
from django.utils import timezone

from jevpardy.bank.dealing import COLUMNS
from jevpardy.bank.entries import VALUES
from jevpardy.models import Seat
from jevpardy.recaps import Recap
from jevpardy.rules.entrant import Result

MARKS = {Result.RIGHT.value: "🟩", Result.WRONG.value: "🟥"}
NO_MARK = "⬛"


def ranking(day: date) -> QuerySet[Seat]:
    """Only games that ended on the day: from midnight on, the answers are in everyone's replays."""
    midnight = timezone.make_aware(datetime.combine(day, time.max))
    games = Seat.objects.filter(
        room__daily=day, room__finish_order__isnull=False, room__ended_at__lte=midnight
    )
    seats = games.filter(player=F("room__host"))
    return seats.select_related("player", "room").order_by("left", "-score", "finish_order")


def share_text(seat: Seat, recaps: list[Recap], link: str) -> str:
    marks = {
        (recap.square.column, recap.square.value): MARKS.get(attempt.outcome, NO_MARK)
        for recap in recaps
        for attempt in recap.attempts
        if attempt.seat_id == seat.pk
    }
    rows = ["".join(marks.get((column, value), NO_MARK) for value in VALUES) for column in range(COLUMNS)]
    return "\n".join([f"Jevpardy {seat.room.daily_id}: {seat.score:,}", *rows, link])

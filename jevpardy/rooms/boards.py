"""Puts clues on a room's board, and keeps track of who has seen which."""

import random
from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.utils import timezone

from jevpardy.bank import dealing
from jevpardy.bank.models import Clue
from jevpardy.models import DailyBoard, Room, Seat, Sighting, Square
from players.vendors import PERSON

RECENT_DAILIES = 60

_rng = random.SystemRandom()


def todays_board() -> DailyBoard:
    return DailyBoard.objects.get_or_create(day=timezone.localdate(), defaults={"squares": _deal_daily})[0]


def sealed_clue_ids() -> set[int]:
    """The clues whose answers must stay out of other games and public pages until the day ends."""
    board = DailyBoard.objects.filter(day=timezone.localdate()).first()
    return board.clue_ids if board else set()


def deal(room: Room) -> None:
    if room.daily:
        in_bank = set(Clue.objects.filter(pk__in=room.daily.clue_ids).values_list("pk", flat=True))
        copies = [
            copy if copy["clue_id"] in in_bank else {**copy, "clue_id": None} for copy in room.daily.squares
        ]
    else:
        try:
            # The daily board is dealt first, so that no other game of its day shows one of its clues.
            with transaction.atomic():
                copies = _copies(dealing.deal(_rng, _seen_in(room.pk), todays_board().clue_ids))
        except dealing.NotEnoughClues:
            # A bank too small for two boards must not leave the site unplayable for a day.
            copies = _copies(dealing.deal(_rng, _seen_in(room.pk)))
    Square.objects.bulk_create(Square(room=room, **copy) for copy in copies)
    room.status = Room.Status.PLAYING
    room.save(update_fields=["status"])


def open_square(square: Square, number: int, viewer_ids: Collection[int]) -> None:
    fresh = square.clue_id is not None and not _seen_in(square.room_id)([square.clue_id])
    Square.objects.filter(pk=square.pk).update(number=number, fresh=fresh)
    mark_seen(square, viewer_ids)


def mark_seen(square: Square, viewer_ids: Collection[int]) -> None:
    # The bank may have lost the clue since this game was loaded.
    if viewer_ids and Square.objects.filter(pk=square.pk, clue__isnull=False).exists():
        sightings = [Sighting(player_id=viewer, clue_id=square.clue_id) for viewer in viewer_ids]
        Sighting.objects.bulk_create(sightings, ignore_conflicts=True)


def replace(square: Square) -> None:
    """Put an unopened clue in the place of one that a restart cut short, or drop it if the bank has none."""
    on_board = square.room.squares.exclude(clue=None).values_list("clue", flat=True)
    exclude = {*on_board, *sealed_clue_ids()}
    clue = square.clue and dealing.replacement(square.clue, _rng, _seen_in(square.room_id), exclude)
    square.delete()
    if clue:
        copy = {**_copy(clue, square.column), "value": square.value}
        if clue.category.name != square.category:
            copy.update(category=square.category, text=f"(From {clue.category.name}) {clue.text}")
        Square.objects.create(room=square.room, **copy)


def _seen_in(room_id: int) -> dealing.Seen:
    people = Seat.objects.filter(room=room_id, player__vendor=PERSON).values("player")
    seen = Sighting.objects.filter(player__in=people).values_list("clue", flat=True)
    return lambda clue_ids: set(seen.filter(clue__in=clue_ids))


def _deal_daily() -> list[dict[str, Any]]:
    """It avoids recent daily boards, and the games that have run on past midnight."""
    recent = {pk for board in DailyBoard.objects.order_by("-day")[:RECENT_DAILIES] for pk in board.clue_ids}
    midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
    rooms = Room.objects.unfinished() | Room.objects.filter(ended_at__gte=midnight)
    shown_today = {*Square.objects.filter(room__in=rooms).order_by().values_list("clue", flat=True)}
    try:
        return _copies(dealing.deal(_rng, recent.intersection, shown_today))
    except dealing.NotEnoughClues:
        return _copies(dealing.deal(_rng, shown_today.intersection))


def _copies(columns: list[list[Clue]]) -> list[dict[str, Any]]:
    return [_copy(clue, column) for column, clues in enumerate(columns) for clue in clues]


def _copy(clue: Clue, column: int) -> dict[str, Any]:
    return {
        "clue_id": clue.pk,
        "column": column,
        "value": clue.value,
        "category": clue.category.name,
        "text": clue.text,
        "answer": clue.answer,
        "accepted": list(clue.accepted),
        "rejected": list(clue.rejected),
    }

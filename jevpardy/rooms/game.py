"""A game as its rows have it, and the part of that which a browser may see."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from jevpardy.models import Attempt, Room, Seat, Square
from jevpardy.rules.entrant import Result
from live.hub import Event
from players.models import Player


@dataclass
class Game:
    room: Room
    seats: list[Seat]
    squares: list[Square]
    last_right_seat_id: int | None

    @classmethod
    def load(cls, room_id: int) -> Self:
        right = Attempt.objects.filter(square__room=room_id, outcome=Result.RIGHT)
        return cls(
            Room.objects.select_related("host").get(pk=room_id),
            list(Seat.objects.filter(room=room_id).select_related("player")),
            list(Square.objects.filter(room=room_id)),
            right.order_by("-square__number").values_list("seat", flat=True).first(),
        )

    @property
    def people(self) -> list[Seat]:
        """Those who have not left."""
        return [seat for seat in self.seats if seat.player.is_person and not seat.left]

    @property
    def sponsor(self) -> Player:
        """Whose allowance pays: the host's, or once they have left, that of the next person to have sat."""
        return self.people[0].player if self.people else self.room.host

    @property
    def unplayed(self) -> list[Square]:
        return [square for square in self.squares if not square.closed]

    @cached_property
    def public(self) -> Event:
        """Holds no clue and no answer."""
        closed = [square for square in self.squares if square.closed]
        return {
            "categories": list({square.column: square.category for square in self.squares}.values()),
            "squares": [
                {"id": square.pk, "column": square.column, "value": square.value, "closed": square.closed}
                for square in self.squares
            ],
            "last_square": max(closed, key=lambda square: square.number or 0).pk if closed else None,
            "seats": [
                {
                    "id": seat.pk,
                    "name": seat.player.name,
                    "kind": seat.kind,
                    "detail": seat.detail,
                    "score": seat.score,
                    "left": seat.left,
                }
                for seat in self.seats
            ],
        }

from arena.models.choices import Colour, Fault, Hints, Protocol, Termination
from arena.models.entry import Entry
from arena.models.game import Game, Side
from arena.models.match import Match, Seat
from arena.models.move import Move

__all__ = [
    "Colour",
    "Entry",
    "Fault",
    "Game",
    "Hints",
    "Match",
    "Move",
    "Protocol",
    "Seat",
    "Side",
    "Termination",
]

from jevpardy.models.ladder import Contender, SideWins, Span, Standing
from jevpardy.models.room import DailyBoard, Room, Seat
from jevpardy.models.square import Attempt, ClueTally, Sighting, Square

__all__ = [
    "Attempt",
    "ClueTally",
    "Contender",
    "DailyBoard",
    "Room",
    "Seat",
    "SideWins",
    "Sighting",
    "Span",
    "Square",
    "Standing",
]

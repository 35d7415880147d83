from jevpardy.models.ladder import Contender, SideWins, Span, Standing
from jevpardy.models.room import DailyBoard, Room, Seat
from jevpardy.models.square import Attempt, Sighting, Square

__all__ = [
    "Attempt",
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

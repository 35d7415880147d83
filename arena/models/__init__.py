from arena.models.backlog import Backlog
from arena.models.choices import Colour, Fault, Hints, Protocol, Termination
from arena.models.entry import Entry
from arena.models.game import Game, Side
from arena.models.match import KeptReport, Match, Seat
from arena.models.move import Move
from arena.models.rating import Rating
from arena.models.review import Review
from arena.models.suite import Puzzle, SuiteRun, Trial

__all__ = [
    "Backlog",
    "Colour",
    "Entry",
    "Fault",
    "Game",
    "Hints",
    "KeptReport",
    "Match",
    "Move",
    "Protocol",
    "Puzzle",
    "Rating",
    "Review",
    "Seat",
    "Side",
    "SuiteRun",
    "Termination",
    "Trial",
]

import chess
from django.db import models


class Protocol(models.TextChoices):
    BLIND = "blind", "Blind: a piece and a square, with no list of moves"
    CHOICE = "choice", "Choice: pick one of the legal moves"
    SCORE = "score", "Score: rate every legal move from 0 to 4"
    COMPACT = "compact", "Compact: a short prompt and numbered moves"


class Hints(models.TextChoices):
    NONE = "none", "No hints"
    FLAGS = "flags", "Tactical flags"


class Colour(models.TextChoices):
    WHITE = "white"
    BLACK = "black"

    @classmethod
    def of(cls, turn: chess.Color) -> "Colour":
        return cls.WHITE if turn == chess.WHITE else cls.BLACK

    @property
    def other(self) -> "Colour":
        return Colour.BLACK if self == Colour.WHITE else Colour.WHITE


class Fault(models.TextChoices):
    """Why a reply named no move. Each value is also a counter on Side."""

    TRUNCATED = "truncated"
    EMPTY = "empty"
    UNPARSABLE = "unparsable"
    ILLEGAL = "illegal"
    REFUSED = "refused"


class Termination(models.TextChoices):
    CHECKMATE = "checkmate"
    STALEMATE = "stalemate"
    INSUFFICIENT_MATERIAL = "insufficient_material", "Insufficient material"
    REPETITION = "repetition", "Threefold repetition"
    FIFTY_MOVES = "fifty_moves", "Fifty-move rule"
    MOVE_LIMIT = "move_limit", "Move limit"
    FORFEIT = "forfeit", "Forfeit by invalid replies"
    RESIGNATION = "resignation"
    ABANDONED = "abandoned"
    # The only ending with no result.
    ABORTED = "aborted"

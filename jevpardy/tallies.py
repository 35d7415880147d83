"""Each clue's running count of right answers, so that a page of clues need not read all their games."""

from django.db import connection
from django.db.models import Count, Q, QuerySet

from jevpardy.bank.entries import stable_hash
from jevpardy.models import Attempt
from jevpardy.rules.entrant import Result
from players.vendors import PERSON

BY_PERSON = Q(seat__player__vendor=PERSON)
# Answers and passes, but not those of people who may have seen the clue.
TRIES = Q(Q(square__fresh=True) | ~BY_PERSON, outcome__in=[Result.RIGHT, Result.WRONG, Result.PASSED])
_RIGHT = Q(outcome=Result.RIGHT)
_COUNTS = {
    "people_right": Count("pk", filter=BY_PERSON & _RIGHT),
    "people_tries": Count("pk", filter=BY_PERSON),
    "models_right": Count("pk", filter=~BY_PERSON & _RIGHT),
    "models_tries": Count("pk", filter=~BY_PERSON),
}
_ADD = (
    f"INSERT INTO jevpardy_cluetally (clue_id, wording, {', '.join(_COUNTS)}) "
    "VALUES (%s, %s, %s, %s, %s, %s) ON CONFLICT (clue_id, wording) DO UPDATE SET "
    + ", ".join(f"{name} = jevpardy_cluetally.{name} + excluded.{name}" for name in _COUNTS)
)


def add(attempts: QuerySet[Attempt], sign: int = 1) -> None:
    """Count attempts of games that have ended. A sign of -1 takes them off again."""
    tries = attempts.filter(TRIES, square__clue__isnull=False).order_by()
    by_clue = tries.values_list("square__clue", "square__text").annotate(**_COUNTS)
    rows = [[clue, stable_hash(text), *(sign * count for count in counts)] for clue, text, *counts in by_clue]
    with connection.cursor() as cursor:
        cursor.executemany(_ADD, rows)

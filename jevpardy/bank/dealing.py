"""Deals boards, reading a bounded part of the bank however large it is."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from django.db.models import QuerySet

from jevpardy.bank.entries import VALUES
from jevpardy.bank.models import Category, Clue

COLUMNS = 3
# How far the search for unseen clues goes.
CATEGORIES_TRIED = 30
CLUES_TRIED = 60

Seen = Callable[[Collection[int]], Collection[int]]


class NotEnoughClues(Exception):
    def __init__(self) -> None:
        super().__init__(
            f"A board needs {COLUMNS} categories with a published clue at every value from 100 to 500, "
            "and no answer twice. A curator can publish or import more clues in the admin."
        )


class Candidate(NamedTuple):
    pk: int
    value: int
    answer: int
    seen: bool = False


# The candidates for one square of the board, best first.
Slot = list[Candidate]


def deal(rng: Random, seen: Seen, exclude: Collection[int] = ()) -> list[list[Clue]]:
    """Three columns of five clues, in rising value. `seen` is asked once for each category tried."""
    columns: list[list[Slot]] = []
    for tried, category_id in enumerate(_full_categories(rng), 1):
        if not (column := _column(category_id, rng, seen, exclude)):
            continue
        columns.append(column)
        board = _best_board(columns)
        if board and (tried >= CATEGORIES_TRIED or not any(candidate.seen for candidate in board)):
            break
    else:
        board = _best_board(columns)
    if not board:
        raise NotEnoughClues
    clues = Clue.objects.complete().in_bulk([candidate.pk for candidate in board])
    if len(clues) < len(board):  # a curator has just deleted one
        return deal(rng, seen, exclude)
    dealt = (clues[candidate.pk] for candidate in board)
    return [list(islice(dealt, len(VALUES))) for _ in range(COLUMNS)]


def replacement(clue: Clue, rng: Random, seen: Seen, exclude: Collection[int] = ()) -> Clue | None:
    """Another clue of the same value, from the same category if it has one.

    Its answer differs from those of the excluded clues, so pass the rest of the board.
    """
    taken = Clue.objects.filter(pk__in=[clue.pk, *exclude]).values("answer_hash")
    others = Clue.objects.playable().filter(value=clue.value).exclude(answer_hash__in=taken)
    for clues in (others.filter(category=clue.category_id), others):
        if candidates := _ranked(_sample(clues, rng), rng, seen):
            return Clue.objects.complete().filter(pk=candidates[0].pk).first()
    return None


def _full_categories(rng: Random) -> Iterator[int]:
    """Every category that can fill a column, in random order, fetched only as needed."""
    categories = Category.objects.filter(has_been_full=True).full().values_list("pk", flat=True)
    first = _window(categories, "name_hash", rng, CATEGORIES_TRIED)
    yield from rng.sample(first, len(first))
    if len(first) == CATEGORIES_TRIED:
        rest = list(categories.exclude(pk__in=first).order_by("name_hash"))
        yield from rng.sample(rest, len(rest))


def _column(category_id: int, rng: Random, seen: Seen, exclude: Collection[int]) -> list[Slot] | None:
    clues = Clue.objects.playable().filter(category=category_id).exclude(pk__in=exclude)
    rows = _sample(clues, rng)
    for missed in sorted({*VALUES} - {value for _, value, _ in rows}):
        rows += _sample(clues.filter(value=missed), rng)
    candidates = _ranked(rows, rng, seen)
    column = [[candidate for candidate in candidates if candidate.value == value] for value in VALUES]
    return column if fill(column) else None


def _sample(clues: QuerySet[Clue], rng: Random) -> list[tuple[int, int, int]]:
    return _window(clues.values_list("pk", "value", "answer_hash"), "text_hash", rng, CLUES_TRIED)


def _window(rows: QuerySet[Any, Any], hash_field: str, rng: Random, size: int) -> list[Any]:
    """A random sample that an index can serve: the rows whose hashes follow a random one, in a ring."""
    start = rng.randrange(-(2**63), 2**63)
    rows = rows.order_by(hash_field)
    window = list(rows.filter(**{f"{hash_field}__gte": start})[:size])
    if len(window) < size:
        window += rows.filter(**{f"{hash_field}__lt": start})[: size - len(window)]
    return window


def _ranked(rows: Sequence[tuple[int, int, int]], rng: Random, seen: Seen) -> list[Candidate]:
    met = set(seen([pk for pk, _, _ in rows])) if rows else set()
    candidates = [
        Candidate(pk, value, answer, pk in met) for pk, value, answer in rng.sample(rows, len(rows))
    ]
    return sorted(candidates, key=lambda candidate: candidate.seen)


def _best_board(columns: list[list[Slot]]) -> list[Candidate] | None:
    """Take the columns that the players know least, passing over any that would repeat an answer."""

    def familiarity(column: list[Slot]) -> tuple[int, float]:
        met = [candidate.seen for slot in column for candidate in slot]
        return sum(slot[0].seen for slot in column), sum(met) / len(met)

    slots: list[Slot] = []
    for column in sorted(columns, key=familiarity):
        if board := fill(slots + column):
            slots += column
            if len(slots) == COLUMNS * len(VALUES):
                return board
    return None


def fill(slots: list[Slot]) -> list[Candidate] | None:
    """One candidate for each slot with no answer twice, by bipartite matching of slots to answers."""
    holders: dict[int, int] = {}
    chosen: dict[int, Candidate] = {}

    def place(index: int, asked: set[int]) -> bool:
        for candidate in slots[index]:
            if candidate.answer in asked:
                continue
            asked.add(candidate.answer)
            if candidate.answer not in holders or place(holders[candidate.answer], asked):
                holders[candidate.answer], chosen[index] = index, candidate
                return True
        return False

    filled = all(place(index, set()) for index in range(len(slots)))
    return [chosen[index] for index in range(len(slots))] if filled else None

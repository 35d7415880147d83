"""Deals boards, with a few queries that read a bounded part of the bank however large it is."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from itertools import groupby, islice, product
from operator import itemgetter
from random import Random
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import QuerySet

from jevpardy.bank.entries import VALUES
from jevpardy.bank.models import Category, Clue, Status

COLUMNS = 3
# How far the search for unseen clues goes.
CATEGORIES_TRIED = 30
CLUES_TRIED = 60
_COLUMNS = ("id", "value", "answer_hash", "category_id")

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
    category: int = 0
    seen: bool = False


# The candidates for one square of the board, best first.
Slot = list[Candidate]


def deal(rng: Random, seen: Seen, exclude: Collection[int] = ()) -> list[list[Clue]]:
    """Three columns of five clues, in rising value, from the first batch of categories that allows it."""
    columns: list[list[Slot]] = []
    for category_ids in _full_categories(rng):
        columns += _columns(category_ids, rng, seen, {*exclude})
        if board := _best_board(columns):
            break
    else:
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
        rows = _window(clues.values_list(*_COLUMNS), "text_hash", rng, CLUES_TRIED)
        if candidates := _ranked([Candidate(*row) for row in rows], rng, seen):
            return Clue.objects.complete().filter(pk=candidates[0].pk).first()
    return None


def _full_categories(rng: Random) -> Iterator[list[int]]:
    """Every category that can fill a column, in random order, in batches that are fetched only as needed."""
    categories = Category.objects.filter(has_been_full=True).full().values_list("pk", flat=True)
    first = _window(categories, "name_hash", rng, CATEGORIES_TRIED)
    yield rng.sample(first, len(first))
    if len(first) == CATEGORIES_TRIED:
        rest = list(categories.exclude(pk__in=first).order_by("name_hash"))
        rng.shuffle(rest)
        yield from (rest[at : at + CATEGORIES_TRIED] for at in range(0, len(rest), CATEGORIES_TRIED))


def _columns(category_ids: list[int], rng: Random, seen: Seen, exclude: set[int]) -> list[list[Slot]]:
    found = _sample([{"category_id": pk} for pk in category_ids], rng, exclude)
    # A value can be too rare in a large category to turn up in its sample.
    missed = {*product(category_ids, VALUES)} - {(each.category, each.value) for each in found}
    found += _sample([{"category_id": pk, "value": value} for pk, value in sorted(missed)], rng, exclude)
    slots: defaultdict[tuple[int, int], Slot] = defaultdict(list)
    for candidate in _ranked(found, rng, seen):
        slots[candidate.category, candidate.value].append(candidate)
    return list(filter(all, ([slots[pk, value] for value in VALUES] for pk in category_ids)))


def _sample(groups: list[dict[str, int]], rng: Random, exclude: set[int]) -> list[Candidate]:
    """Like a `_window` on each group of published clues, in one query, which the ORM cannot write."""
    if not groups:
        return []
    start, arcs = _any_hash(rng), []
    values: list[int | str] = []
    for side, (number, group) in product((">=", "<"), enumerate(groups)):
        tests = "".join(f"{column} = %s AND " for column in group)
        arcs.append(
            f"SELECT * FROM (SELECT {number} AS number, text_hash, {', '.join(_COLUMNS)} FROM bank_clue "
            f"WHERE {tests}status = %s AND text_hash {side} %s ORDER BY text_hash LIMIT {CLUES_TRIED}) AS arc"
        )
        values += [*group.values(), Status.PUBLISHED.value, start]
    with connection.cursor() as cursor:
        cursor.execute(" UNION ALL ".join(arcs), values)
        rows = sorted(cursor.fetchall(), key=lambda row: (row[0], row[1] < start, row[1]))
    windows = (islice(ring, CLUES_TRIED) for _, ring in groupby(rows, itemgetter(0)))
    return [Candidate(*row[2:]) for window in windows for row in window if row[2] not in exclude]


def _window(rows: QuerySet[Any, Any], hash_field: str, rng: Random, size: int) -> list[Any]:
    """A random sample that an index can serve: the rows whose hashes follow a random one, in a ring."""
    start = _any_hash(rng)
    rows = rows.order_by(hash_field)
    window = list(rows.filter(**{f"{hash_field}__gte": start})[:size])
    if len(window) < size:
        window += rows.filter(**{f"{hash_field}__lt": start})[: size - len(window)]
    return window


def _any_hash(rng: Random) -> int:
    return rng.randrange(-(2**63), 2**63)


def _ranked(found: list[Candidate], rng: Random, seen: Seen) -> list[Candidate]:
    met = set(seen([candidate.pk for candidate in found])) if found else set()
    candidates = [each._replace(seen=each.pk in met) for each in rng.sample(found, len(found))]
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

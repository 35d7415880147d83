"""Reads any number of games, and their moves, with little memory and few queries."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db.models import Func, QuerySet

from arena.models import Move

Row = TypeVar("Row")

GAMES_A_BATCH = 200


def in_batches(rows: QuerySet[Any, Row]) -> Iterator[list[Row]]:
    iterator = rows.iterator(GAMES_A_BATCH)
    while batch := list(islice(iterator, GAMES_A_BATCH)):
        yield batch


def moves_by_game(game_ids: Sequence[int], *fields: str | Func) -> defaultdict[int, list[tuple[Any, ...]]]:
    moves = defaultdict(list)
    for row in Move.objects.filter(game__in=game_ids).order_by("game", "ply").values_list("game", *fields):
        moves[row[0]].append(row[1:])
    return moves

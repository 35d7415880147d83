"""Reads any number of games, and their moves, with little memory and few queries."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import Any, TypeVar

from django.db.models import Expression, QuerySet

from arena.models import Move
from live.batches import batches

Row = TypeVar("Row")

GAMES_A_BATCH = 200


def in_batches(rows: QuerySet[Any, Row]) -> Iterator[list[Row]]:
    return batches(rows.iterator(GAMES_A_BATCH), GAMES_A_BATCH)


def moves_by_game(game_ids: Sequence[int], *fields: str | Expression) -> defaultdict[int, list[Any]]:
    """Each move is its game's id and then these fields."""
    moves = Move.objects.filter(game__in=game_ids).order_by("game", "ply").values_list("game", *fields)
    return defaultdict(list, {game: list(rows) for game, rows in groupby(moves, itemgetter(0))})

"""Each export, by the extension of its file."""

from collections.abc import Iterator

from django.db.models import QuerySet

from arena.models import Game, Match
from arena.reports import collect, pgn
from arena.reports.rows import CSV_COLUMNS, game_rows
from live.exports import csv_lines, json_object


def of_games(games: QuerySet[Game], extension: str) -> Iterator[str]:
    if extension == "pgn":
        return pgn.export(games)
    rows = game_rows(games)
    return csv_lines(CSV_COLUMNS, rows) if extension == "csv" else json_object({"games": iter(rows)})


def of_match(match: Match, extension: str) -> Iterator[str]:
    if extension == "json":
        return collect.export(match)
    return of_games(match.games.begun().order_by("number"), extension)

"""Games as flat rows, for CSV and JSON."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from arena.models import Colour, Game, Side
from arena.reports.batches import in_batches
from arena.reports.bundle import WHITE_POINTS
from arena.reports.collect import SIDE_TOTALS

FACTS = [
    *("id", "match_id", "number", "pair", "result", "termination", "rated", "plies", "material"),
    *("opening", "start_fen", "finished_at"),
]
TERMS = ["protocol", "hints", "max_moves"]
OF_A_SIDE = ["player", "name", "entry", "version", *SIDE_TOTALS]
SIDE_COLUMNS = {colour.value: [f"{colour}_{name}" for name in OF_A_SIDE] for colour in Colour}
COLUMNS = [*FACTS, *TERMS, *SIDE_COLUMNS["white"], *SIDE_COLUMNS["black"]]
# A spreadsheet would read a result such as 1-0 as a date.
CSV_COLUMNS = ["white_points" if column == "result" else column for column in COLUMNS]


def game_rows(games: QuerySet[Game]) -> Iterator[dict[str, Any]]:
    for batch in in_batches(games.values_list(*FACTS, *(f"match__{term}" for term in TERMS))):
        rows: dict[int, dict[str, Any]] = {
            values[0]: dict.fromkeys(COLUMNS) | dict(zip(COLUMNS, values, strict=False)) for values in batch
        }
        sides = Side.objects.filter(game__in=rows)
        for game_id, colour, *values in sides.values_list(
            "game", "colour", "player__slug", "player__name", *OF_A_SIDE[2:]
        ):
            rows[game_id].update(zip(SIDE_COLUMNS[colour], values, strict=True))
        for row in rows.values():
            yield row | {"white_points": WHITE_POINTS.get(row["result"])}

"""Chess's part of the download of a person's data."""

from typing import Any

from arena.models import Game
from arena.reports import pgn
from players.models import User


def personal_data(user: User, **_: Any) -> dict[str, Any]:
    return {
        "chess_games_pgn": pgn.export(Game.objects.played_by(user.player).order_by("pk")),
        "chess_matches_started": list(user.chess_matches.order_by("pk").values_list("pk", flat=True)),
    }

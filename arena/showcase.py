"""Which boards a page shows when it has room for only a few."""

from typing import Any
from zlib import crc32

from arena.models import Game
from arena.models.game import GameQuerySet

MOST_BOARDS = 20


def live_context(room: int) -> dict[str, Any]:
    """For _live_boards.html: the games in play, and the latest finished in the room that is left."""
    games = Game.objects.with_players()
    live = list(games.live().order_by("-pk")[:room])
    finished = games.decided().filter(finished_at__isnull=False).order_by("-finished_at")
    shown = [*live, *finished[: room - len(live)]]
    return {"games": shown, "live": bool(live), "room": room, "seen": fingerprint(shown)}


def of_match(games: GameQuerySet) -> list[Game]:
    """Games in play come first, then the latest finished, each in the order of the schedule."""
    shown: list[Game] = []
    for status, order in (("playing", "number"), ("paused", "number"), ("finished", "-number")):
        shown += games.filter(status=status).with_players().order_by(order)[: MOST_BOARDS - len(shown)]
    return sorted(shown, key=lambda game: (game.status == Game.Status.FINISHED, game.number))


def fingerprint(games: list[Game]) -> str:
    """Changes when a board comes, goes or changes its status. A live board's moves arrive by socket."""
    states = [(game.pk, game.status, game.status == Game.Status.PAUSED and game.plies) for game in games]
    return str(crc32(repr(states).encode()))

"""How an entry's rating took shape. The ladder has no order, so this refits its games as they came."""

from collections import defaultdict

from django.db.models import Q

from arena.models import Game, Rating
from arena.ratings.refit import OUTCOMES
from arena.stats.bradley_terry import Record, fit

MOST_GAMES = 100
MOST_POINTS = 12


def elo_over_time(entry_id: int) -> tuple[list[float], int]:
    """Its Elo from ever more of its latest rated games, with opponents as rated today; and how many games."""
    latest = Game.objects.rated().order_by("-pk")
    as_white, as_black = (
        latest.filter(**{side: entry_id})[:MOST_GAMES] for side in ("white_entry", "black_entry")
    )
    rows = latest.filter(Q(pk__in=as_white.values("pk")) | Q(pk__in=as_black.values("pk")))
    games = [
        (black, OUTCOMES[result]) if white == entry_id else (white, 2 - OUTCOMES[result])
        for white, black, result in rows.values_list("white_entry", "black_entry", "result")[:MOST_GAMES]
    ]
    opponents = Rating.objects.filter(entry__in={opponent for opponent, _ in games}, with_fallbacks=False)
    elos = {entry: elo for entry, elo in opponents.values_list("entry", "elo") if elo is not None}
    games = [game for game in reversed(games) if game[0] in elos]
    checkpoints = {round(len(games) * point / MOST_POINTS) for point in range(1, MOST_POINTS + 1)}
    records: defaultdict[int, list[int]] = defaultdict(lambda: [0, 0, 0])
    history = []
    for played, (opponent, outcome) in enumerate(games, 1):
        records[opponent][outcome] += 1
        if played in checkpoints:
            so_far = [Record(entry_id, other, *record) for other, record in records.items()]
            history.append(fit(so_far, {other: elos[other] for other in records})[entry_id].elo)
    return history, len(games)

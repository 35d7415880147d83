"""Stored ratings as lines of the leaderboard, and as rows of its exports."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db.models import F
from django.urls import reverse

from arena.models import Rating
from arena.models.rating import RatingQuerySet
from arena.reports.scales import Bar, Scale

PROVISIONAL_WIDTH = 300
IDENTITY = {
    "player": F("entry__player__slug"),
    "name": F("entry__player__name"),
    **{name: F(f"entry__{name}") for name in ("version", "settings", "protocol", "hints", "prompt_version")},
}
FIGURES = [
    *("is_person", "basis", "elo", "low", "high", "wins", "draws", "losses"),
    *("moves", "fallbacks", "games_with_fallbacks", "cost_usd_a_move", "seconds_a_move"),
]
COLUMNS = ["entry", *IDENTITY, *FIGURES]


@dataclass(frozen=True, slots=True)
class Line:
    # Zero for an entry that has no rating.
    rank: int
    rating: Rating
    bar: Bar | None
    all_games_url: str

    @property
    def games_url(self) -> str:
        """Exactly the games behind the rating."""
        return f"{self.all_games_url}&counted={'with_fallbacks' if self.rating.with_fallbacks else 'rated'}"

    @property
    def provisional(self) -> bool:
        low, high = self.rating.low, self.rating.high
        return self.bar is not None and (low is None or high is None or high - low > PROVISIONAL_WIDTH)


def lines(ranked: Iterable[tuple[int, Rating]]) -> list[Line]:
    ranked = list(ranked)
    values = [value for _, r in ranked for value in (r.low, r.elo, r.high) if value is not None]
    scale, history = Scale(min(values, default=0), max(values, default=0)), reverse("arena:history")

    def line(rank: int, rating: Rating) -> Line:
        url = f"{history}?entry={rating.entry_id}"
        if rating.elo is None:
            return Line(0, rating, None, url)
        return Line(rank, rating, scale.bar(rating.low, rating.elo, rating.high), url)

    return [line(*each) for each in ranked]


def exported(ratings: RatingQuerySet) -> Iterator[dict[str, Any]]:
    ordered = ratings.order_by("is_person", F("elo").desc(nulls_last=True), "entry")
    for row in ordered.values_list("entry", *IDENTITY.values(), *FIGURES).iterator():
        yield dict(zip(COLUMNS, row, strict=True))

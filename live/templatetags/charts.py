from collections.abc import Sequence
from typing import Any

from django import template

register = template.Library()


@register.inclusion_tag("_rating_chart.html")
def rating_chart(ratings: Sequence[float]) -> dict[str, Any]:
    """A line through two or more ratings, oldest first."""
    low, high = min(ratings), max(ratings)
    line = (
        f"{100 * index / (len(ratings) - 1):.1f},{100 * (high - rating) / (high - low or 1):.1f}"
        for index, rating in enumerate(ratings)
    )
    return {"points": " ".join(line), "low": low, "high": high}

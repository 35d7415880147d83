from collections.abc import Sequence
from typing import Any

from django import template

register = template.Library()


@register.inclusion_tag("_rating_chart.html")
def rating_chart(ratings: Sequence[float], least_span: float = 0) -> dict[str, Any]:
    """A line through two or more ratings, oldest first. `least_span` keeps noise from filling the chart."""
    margin = max(0, least_span - max(ratings) + min(ratings)) / 2
    low, high = min(ratings) - margin, max(ratings) + margin
    line = (
        f"{100 * index / (len(ratings) - 1):.1f},{100 * (high - rating) / (high - low or 1):.1f}"
        for index, rating in enumerate(ratings)
    )
    return {"points": " ".join(line), "low": low, "high": high}

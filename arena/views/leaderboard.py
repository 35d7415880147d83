"""The chess leaderboard. It reads stored ratings only, so its time does not depend on the games."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from arena import backlog
from arena.filters import BoardFilter
from arena.models.rating import RatingQuerySet
from arena.ratings import charts, rows
from live.exports import csv_lines, download, json_object
from players import throttle

MACHINES_A_PAGE = 30
PEOPLE_SHOWN = 10


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    form = BoardFilter(request.GET)
    if not form.is_valid():
        return render(request, "arena/results/leaderboard.html", {"form": form}, status=400)
    ratings = form.ratings()
    page = Paginator(ratings.machines(), MACHINES_A_PAGE).get_page(request.GET.get("page"))
    machines = rows.lines(enumerate(page, page.start_index()))
    narrowed = form.cleaned_data["protocol"] or form.cleaned_data["hints"]
    context = {
        "form": form,
        "page": page,
        "machines": machines,
        "only_bots": narrowed and not any(rating.entry.protocol for rating in page),
        "chart": charts.strength_against_cost(machines),
        "grid": charts.head_to_head(machines),
        "people": _people(ratings, request.user.pk),
        "updating": backlog.is_waiting("ratings"),
    }
    return render(request, "arena/results/leaderboard.html", context)


@require_safe
@throttle.export
def export(request: HttpRequest, extension: str) -> HttpResponseBase:
    form = BoardFilter(request.GET)
    if not form.is_valid():
        return JsonResponse({"errors": form.errors}, status=400)
    table = rows.exported(form.ratings())
    pieces = csv_lines(rows.COLUMNS, table) if extension == "csv" else json_object({"ratings": iter(table)})
    return download(request, f"chess-leaderboard.{extension}", pieces)


def _people(ratings: RatingQuerySet, user_id: Any) -> list[rows.Line]:
    """The best, and the visitor wherever they stand."""
    ranked = list(enumerate(ratings.people()[:PEOPLE_SHOWN], 1))
    own = ratings.filter(entry__player__user=user_id).first() if user_id else None
    if own and all(rating != own for _, rating in ranked):
        ahead = Q(low__gt=own.low or 0) | Q(low=own.low or 0, entry__lt=own.entry_id)
        ranked.append((ratings.people().filter(ahead).count() + 1 if own.low is not None else 0, own))
    return rows.lines(ranked)

"""The public lists: history, the ladder and the daily ranking."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.db.models import Max, Min, Prefetch, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import escape
from django.views.decorators.http import require_safe

from jevpardy import daily, exports
from jevpardy.forms import HistoryFilter
from jevpardy.models import Contender, Room, Seat, Span, Standing
from jevpardy.models.ladder import GAMES_TO_SETTLE
from jevpardy.views.access import viewer_id
from live.exports import csv_lines, download, json_object
from live.paging import page_of_keys
from players import throttle

GAMES_A_PAGE = 20
RANKS_A_PAGE = 25


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    form = HistoryFilter(request.GET)
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        after, before = form.cleaned_data["after"], form.cleaned_data["before"]
        window = form.finish_orders().reverse() if after else form.finish_orders()
        page = page_of_keys({*filter(None, window[: GAMES_A_PAGE + 1])}, after, before, GAMES_A_PAGE)
        context |= {
            "rooms": Room.objects.ended().filter(finish_order__in=page.rows).with_seats(),
            "page": page,
            "filtered": any(form.cleaned_data[name] not in ("", None, Span.ALL) for name in form.FILTERS),
            "contender": Contender.objects.filter(pk=form.cleaned_data["contender"] or 0).first(),
        }
    return render(request, "jevpardy/history.html", context)


@require_safe
@throttle.export
def history_export(request: HttpRequest, extension: str) -> HttpResponseBase:
    form = HistoryFilter(request.GET)
    if not form.is_valid():
        raise BadRequest
    seats = Seat.objects.filter(room__finish_order__in=form.finish_orders()).order_by(
        "-room__finish_order", "pk"
    )
    return _download(request, "games", extension, exports.SEAT_COLUMNS, exports.seat_rows(seats))


@require_safe
def leaderboard(request: HttpRequest) -> HttpResponse:
    span = _span(request)
    # Joined, the names would be looked up for every row that a deep page skips.
    names = Prefetch("contender", Contender.objects.select_related("player"))
    standings = _standings(span).prefetch_related(names)
    page = Paginator(standings, RANKS_A_PAGE).get_page(request.GET.get("page"))
    rows = list(enumerate(page, page.start_index()))
    me = viewer_id(request)
    mine = standings.filter(contender__in=Contender.objects.filter(player=me)).first() if me else None
    if mine and mine not in page:
        ahead = Q(rating__gt=mine.rating) | Q(rating=mine.rating, pk__lt=mine.pk)
        rows = sorted([*rows, (standings.filter(ahead).count() + 1, mine)], key=lambda row: row[0])
    context = {
        "span": span,
        "span_choices": Span.choices,
        "page": page,
        "rows": list(_table(rows, span)) if rows else [],
        "mine": mine,
    }
    return render(request, "jevpardy/leaderboard.html", {**context, "games_to_settle": GAMES_TO_SETTLE})


@require_safe
@throttle.export
def leaderboard_export(request: HttpRequest, extension: str) -> HttpResponseBase:
    rows = exports.standing_rows(_standings(_span(request)).select_related("contender__player"))
    return _download(request, "standings", extension, exports.STANDING_COLUMNS, rows)


@require_safe
def daily_ranking(request: HttpRequest, day: str | None = None) -> HttpResponse:
    today = timezone.localdate()
    try:
        shown = date.fromisoformat(day) if day else today
    except ValueError:
        raise Http404 from None
    me = viewer_id(request)
    seats = daily.ranking(shown)
    rows = list(enumerate(seats[:RANKS_A_PAGE], 1))
    mine = seats.filter(room__host=me).first() if me else None
    if mine and all(seat != mine for _, seat in rows):
        rows.append((list(seats.values_list("pk", flat=True)).index(mine.pk) + 1, mine))
    context = {
        "day": shown,
        "is_today": shown == today,
        "rows": rows,
        "mine": mine,
        "my_daily": me and Room.objects.filter(daily=today, host=me).first(),
        "span_choices": Span.choices,
        "earlier": Room.objects.filter(daily__lt=shown).aggregate(day=Max("daily"))["day"],
        "later": Room.objects.filter(daily__gt=shown).aggregate(day=Min("daily"))["day"],
    }
    return render(request, "jevpardy/daily.html", context)


def _span(request: HttpRequest) -> Span:
    return Span(request.GET["span"]) if request.GET.get("span") in Span.values else Span.ALL


def _standings(span: Span) -> QuerySet[Standing]:
    current = Standing.objects.filter(period=span.period_of(timezone.localdate()))
    return current.order_by("-rating", "pk")


def _table(ranked: list[tuple[int, Standing]], span: Span) -> Iterator[dict[str, Any]]:
    """Numbers go to the template as text, since it takes far longer to write them."""
    low = min(standing.rating for _, standing in ranked)
    width = max(standing.ceiling for _, standing in ranked) - low
    history = reverse("jevpardy:history")
    for rank, standing in ranked:
        interval = {"low": standing.rating, "middle": standing.mu, "high": standing.ceiling}
        yield {
            "rank": rank,
            "standing": standing,
            "rating": str(round(standing.rating)),
            "ceiling": str(round(standing.ceiling)),
            "games": escape(f"{history}?contender={standing.contender_id}&span={span}"),
            "bar": {end: f"{3 + 94 * (rating - low) / width:.1f}" for end, rating in interval.items()},
        }


def _download(
    request: HttpRequest, name: str, extension: str, columns: Sequence[str], rows: Iterator[exports.Row]
) -> HttpResponseBase:
    pieces = csv_lines(columns, rows) if extension == "csv" else json_object({name: iter(rows)})
    return download(request, f"jevpardy-{name}.{extension}", pieces)

"""Past and present games and matches. One address serves the page, and its list alone to htmx."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from arena.filters import Filter, GameFilter, MatchFilter
from arena.models import Termination
from live.paging import page_of
from players.models import Player


@require_safe
@vary_on_headers("HX-Request")
def games(request: HttpRequest) -> HttpResponse:
    form = GameFilter(request.GET)
    page = None
    if form.is_valid():
        page = page_of(form.either_colour().with_players(), request.GET, any_of=form.seatings())
    return _listing(request, form, "games", page=page, subject=_subject(form))


@require_safe
@vary_on_headers("HX-Request")
def matches(request: HttpRequest) -> HttpResponse:
    form = MatchFilter(request.GET)
    page = page_of(form.matches().with_players(), request.GET) if form.is_valid() else None
    return _listing(request, form, "matches", page=page, subject=_subject(form))


def _listing(request: HttpRequest, form: Filter, noun: str, **context: Any) -> HttpResponse:
    if "" in request.GET.values():
        # A form sends its empty fields too, which would clutter an address that is meant for sharing.
        query = urlencode({name: value for name, value in request.GET.dict().items() if value})
        return redirect(f"{request.path}?{query}".rstrip("?"))
    context |= {"form": form, "noun": noun}
    if request.headers.get("HX-Target") == "results":
        return render(request, "arena/_history_results.html", context)
    form.offer_players(*(Player.objects.filter(user=request.user.pk) if request.user.pk else ()))
    return render(request, "arena/history.html", context, status=400 if form.errors else 200)


def _subject(form: Filter) -> str:
    """Which games these are, for the title of a shared link."""
    chosen = form.cleaned_data.get
    first, second = chosen("entry") or chosen("player"), chosen("opponent") or chosen("against")
    outcome, ending = chosen("outcome"), chosen("termination")
    side = first or ("an opponent" if second else "White")
    phrases = [
        f"{outcome} by {side}" if outcome else first and f"of {first}",
        second and f"against {second}",
        chosen("match") and f"in {str(chosen('match')).lower()}",
        chosen("protocol") and f"under the {chosen('protocol')} protocol",
        ending and f"({Termination(ending).label.lower()})",
    ]
    return " ".join(filter(None, phrases))

"""A game after the fact, and what its players can do about a clue: appeal or report it."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from jevpardy import daily, exports
from jevpardy.bank.feedback import report_clue
from jevpardy.forms import NewGameForm
from jevpardy.ladder import FRESH_CLUES_TO_RATE
from jevpardy.models import Attempt, Room, Seat, Square
from jevpardy.recaps import recaps_of
from jevpardy.views.access import person, sealed_page, viewer_id
from judge.appeals import file_appeal
from players import throttle
from players.models import User

COMPLAINTS_AN_HOUR = 30


@require_safe
def replay(request: HttpRequest, code: str, as_json: bool = False) -> HttpResponse:
    context = _context(request, code)
    room, seat = context["room"], context["seat"]
    if room.is_sealed_for(viewer_id(request)):
        return sealed_page(request, room)
    if not room.is_over:
        return redirect(room)
    recaps = recaps_of(room, viewer_id(request))
    if as_json:
        return JsonResponse(exports.whole_game(room, recaps))
    context |= {"recaps": recaps, "standings": sorted(room.seats.all(), key=lambda seat: seat.place or 0)}
    context |= {"rematch": NewGameForm.data_like(room), "why_unrated": _why_unrated(context["standings"])}
    if room.daily_id and seat and recaps:
        context["share"] = daily.share_text(
            seat, recaps, request.build_absolute_uri(reverse("jevpardy:daily"))
        )
    return render(request, "jevpardy/replay.html", context)


@require_safe
def recap(request: HttpRequest, code: str, square_id: int) -> HttpResponse:
    context = _context(request, code)
    recaps = recaps_of(context["room"], viewer_id(request), square_id)
    if not recaps or context["room"].is_sealed_for(viewer_id(request)):
        raise Http404
    return render(request, "jevpardy/_recap.html", {**context, "recap": recaps[0]})


@require_POST
@login_required
@throttle.throttled("appeals", COMPLAINTS_AN_HOUR)
def appeal(request: HttpRequest, code: str, attempt_id: int) -> HttpResponse:
    judged = Attempt.objects.filter(verdict__isnull=False).exclude(response="")
    attempt = get_object_or_404(judged, pk=attempt_id, square__room__code=code)
    assert attempt.verdict
    appeal = file_appeal(attempt.verdict, _player_of(request, attempt.square))
    return render(request, "jevpardy/_appeal.html", {"appeal": appeal})


@require_POST
@login_required
@throttle.throttled("reports", COMPLAINTS_AN_HOUR)
def report(request: HttpRequest, code: str, square_id: int) -> HttpResponse:
    square = get_object_or_404(Square, pk=square_id, room__code=code, closed=True)
    report_clue(square.clue_id, _player_of(request, square), request.POST.get("reason", ""))
    return render(request, "jevpardy/_reported.html")


def _context(request: HttpRequest, code: str) -> dict[str, Any]:
    room = get_object_or_404(Room.objects.with_seats(), code=code)
    me = viewer_id(request)
    return {"room": room, "seat": next((seat for seat in room.seats.all() if seat.player_id == me), None)}


def _why_unrated(seats: list[Seat]) -> str:
    if all(seat.rating is not None for seat in seats):
        return ""
    if len(seats) == 1:
        return "A game with no opponent is not rated."
    if any(seat.failures for seat in seats):
        return "An AI that had to sit out is rated only if it won anyway, and a rating takes two contestants."
    return f"A game is rated once it has {FRESH_CLUES_TO_RATE} clues that none of its players had seen."


def _player_of(request: HttpRequest, square: Square) -> User:
    if not square.attempts.filter(seat__player=person(request)).exists():
        raise PermissionDenied
    assert isinstance(request.user, User)
    return request.user

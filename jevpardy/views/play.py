"""Starting, joining and leaving games."""

from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from jevpardy.bank.dealing import NotEnoughClues
from jevpardy.forms import NewGameForm
from jevpardy.models import Room
from jevpardy.models.room import MOST_PEOPLE
from jevpardy.rooms import seating
from jevpardy.rooms.messages import LONGEST_RESPONSE
from jevpardy.rules.pace import PACES
from jevpardy.templatetags.jevpardy_panels import jevpardy_live
from jevpardy.views.access import person, sealed_page, viewer_id
from players import throttle

NEW_GAMES_AN_HOUR = 40


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    me = viewer_id(request)
    context = {
        "form": NewGameForm(),
        "paces": PACES,
        "my_rooms": me and Room.objects.unfinished().with_seats().having_seat(me)[:5],
        "my_daily": me and Room.objects.filter(daily=timezone.localdate(), host=me).first(),
    }
    return render(request, "jevpardy/lobby.html", context)


@require_safe
def now(request: HttpRequest) -> HttpResponse:
    return render(request, "jevpardy/_now.html", jevpardy_live())


@require_http_methods(["GET", "POST"])
@login_required
def new_game(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":  # back from signing in
        return redirect("jevpardy:lobby")
    form = NewGameForm(request.POST.dict())
    if not form.is_valid():
        return _back_to_lobby(
            request, f"That choice of {', '.join(form.errors)} is not available. Choose again."
        )
    return _open(request, lambda: seating.open_room(person(request), form.terms()))


@require_http_methods(["GET", "POST"])
@login_required
def play_daily(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":  # back from signing in
        return redirect("jevpardy:daily")
    return _open(request, lambda: seating.daily_room(person(request)))


@require_safe
def room(request: HttpRequest, code: str) -> HttpResponse:
    room = get_object_or_404(Room.objects.with_seats().select_related("host"), code=code)
    me = viewer_id(request)
    if room.is_sealed_for(me):
        return sealed_page(request, room)
    if room.is_over:
        return redirect(room)
    seats = room.seats.all()
    context = {
        "room": room,
        "seat": next((seat for seat in seats if seat.player_id == me and not seat.left), None),
        "is_full": sum(seat.player.is_person for seat in seats) >= MOST_PEOPLE,
        "has_ais": any(not seat.player.is_person for seat in seats),
        "has_speller": any(seat.decoder for seat in seats),
        "has_local": any(seat.player.is_local for seat in seats),
        "longest_response": LONGEST_RESPONSE,
    }
    return render(request, "jevpardy/room.html", context)


@require_http_methods(["GET", "POST"])
@login_required
@throttle.throttled("rooms joined", NEW_GAMES_AN_HOUR, method="POST")
def join(request: HttpRequest, code: str) -> HttpResponse:
    room = get_object_or_404(Room, code=code)
    try:
        if request.method == "POST":
            seating.join(room, person(request))
    except seating.CannotJoin as refusal:
        messages.warning(request, str(refusal))
    return redirect(room)


@require_POST
@login_required
def leave(request: HttpRequest, code: str) -> HttpResponse:
    seating.leave(get_object_or_404(Room, code=code), person(request))
    return HttpResponseClientRedirect(reverse("jevpardy:lobby"))


def _open(request: HttpRequest, open_room: Callable[[], Room]) -> HttpResponse:
    if not throttle.allow("room", request.user.pk, limit=NEW_GAMES_AN_HOUR, seconds=3600):
        return _back_to_lobby(request, f"You can start {NEW_GAMES_AN_HOUR} games an hour. Try again later.")
    try:
        return redirect(open_room())
    except NotEnoughClues as error:
        return _back_to_lobby(request, str(error))


def _back_to_lobby(request: HttpRequest, problem: str) -> HttpResponse:
    messages.error(request, problem)
    return redirect("jevpardy:lobby")

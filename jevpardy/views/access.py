"""Who is asking, and what they may not yet see."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from jevpardy.models import Room
from players.models import Player, User


def person(request: HttpRequest) -> Player:
    assert isinstance(request.user, User)
    return request.user.player


def viewer_id(request: HttpRequest) -> int | None:
    return person(request).pk if request.user.is_authenticated else None


def sealed_page(request: HttpRequest, room: Room) -> HttpResponse:
    return render(request, "jevpardy/sealed.html", {"room": room}, status=403)

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from arena import showcase
from arena.errors import NotAllowed
from arena.forms import GameForm
from arena.models import Game, Match
from arena.organising import matches
from live.paging import page_of
from players.models import User

LISTED = 5


@require_http_methods(["GET", "HEAD", "POST"])
def lobby(request: HttpRequest) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = GameForm(posted, person_id=request.user.pk, initial=request.GET.dict())
    if form.is_bound and not isinstance(request.user, User):
        return redirect_to_login(request.path)
    if form.is_valid() and isinstance(request.user, User):
        white, black = form.players()
        terms = {name: form.cleaned_data[name] for name in ("protocol", "hints")}
        try:
            return redirect("arena:game", matches.start_game(white, black, request.user, **terms).pk)
        except NotAllowed as refusal:
            form.add_error(None, str(refusal))
    series = Match.objects.series().exclude(status=Match.Status.DRAFT).with_players()
    context = {
        "form": form,
        "own_games": _unfinished_games_of(request.user.pk) if request.user.pk else [],
        "matches": page_of(series, {}, size=LISTED).rows,
    }
    return render(request, "arena/lobby.html", context)


@require_safe
def boards(request: HttpRequest, room: int) -> HttpResponse:
    """The live boards again, for a page that polls. It is told nothing while they are the same."""
    context = showcase.live_context(min(room, showcase.MOST_BOARDS))
    if context["seen"] == request.GET.get("seen"):
        return HttpResponse(status=204)
    return render(request, "arena/_live_boards.html", context)


def _unfinished_games_of(user_id: int) -> list[Game]:
    open_matches = Match.objects.filter(
        creator=user_id, kind=Match.Kind.GAME, status__in=[Match.Status.RUNNING, Match.Status.PAUSED]
    )
    return list(Game.objects.filter(match__in=open_matches).with_players().order_by("-pk")[:LISTED])

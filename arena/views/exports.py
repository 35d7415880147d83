"""Games and matches as files."""

from django.http import HttpRequest, HttpResponseBase, JsonResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from arena.filters import GameFilter
from arena.models import Game, Match
from arena.reports import formats
from live.exports import download
from players import throttle


@require_safe
def game(request: HttpRequest, pk: int) -> HttpResponseBase:
    get_object_or_404(Game.objects.begun(), pk=pk)
    return download(request, f"game-{pk}.pgn", formats.of_games(Game.objects.filter(pk=pk), "pgn"))


@require_safe
@throttle.export
def games(request: HttpRequest, extension: str) -> HttpResponseBase:
    """Takes the filters of the history page."""
    form = GameFilter(request.GET)
    if not form.is_valid():
        return JsonResponse({"errors": form.errors}, status=400)
    return download(
        request, f"chess-games.{extension}", formats.of_games(form.games().order_by("-pk"), extension)
    )


@require_safe
@throttle.export
def match(request: HttpRequest, pk: str, extension: str) -> HttpResponseBase:
    begun = get_object_or_404(Match.objects.with_players().exclude(status=Match.Status.DRAFT), pk=pk)
    return download(request, f"match-{begun.pk}.{extension}", formats.of_match(begun, extension))

"""One game, live or afterwards."""

from typing import Any

import chess
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from arena.models import Colour, Game
from arena.organising import rights
from arena.refereeing import events, people


@require_safe
def watch(request: HttpRequest, pk: int) -> HttpResponse:
    context = _context(request, pk)
    game = context["game"]
    players = {colour.value: game.player(colour) for colour in Colour}
    context["setup"] = {
        "snapshot": events.snapshot(game),
        "players": {
            colour: {
                "name": player.name,
                "is_person": player.is_person,
                "is_local": player.is_local,
                "is_model": player.is_local or player.is_hosted,
            }
            for colour, player in players.items()
        },
        "own_colour": context["own_colour"],
        "starts_in_check": chess.Board(game.start_fen).is_check(),
    }
    beside = game.match.games.begun().filter(number__in=[game.number - 1, game.number + 1])
    context["neighbours"] = beside.order_by("number").values_list("number", "pk")
    return render(request, "arena/game.html", context)


@require_safe
def standing(request: HttpRequest, pk: int) -> HttpResponse:
    """The parts of the page that change only when the game pauses, resumes or ends."""
    return render(request, "arena/_game_standing.html", _context(request, pk))


def _context(request: HttpRequest, pk: int) -> dict[str, Any]:
    game = get_object_or_404(Game.objects.begun().with_players(), pk=pk)
    return {
        "game": game,
        "match": game.match,
        "own_colour": people.colour_of(game, request.user.pk),
        "may_manage": rights.may_manage(game.match, request.user),
    }

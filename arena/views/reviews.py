"""Polled while a game waits for Stockfish."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from arena.analysis.graph import review_context
from arena.models import Game


@require_safe
def show(request: HttpRequest, pk: int) -> HttpResponse:
    game = get_object_or_404(Game.objects.with_players(), pk=pk)
    return render(request, "arena/results/_review.html", review_context(game))

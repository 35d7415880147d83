from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from players.models import Player


@require_safe
def profile(request: HttpRequest, slug: str) -> HttpResponse:
    """Each game adds its own panel in the template."""
    return render(request, "profile.html", {"player": get_object_or_404(Player, slug=slug)})

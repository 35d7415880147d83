from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from players.models import Player


@require_safe
def profile(request: HttpRequest, slug: str) -> HttpResponse:
    """Each game adds its own panel in the template."""
    return render(request, "profile.html", {"player": get_object_or_404(Player, slug=slug)})


@require_safe
@login_required
def own_profile(request: HttpRequest) -> HttpResponse:
    """A fixed address, so that the header's link costs no query."""
    return redirect("profile", get_object_or_404(Player, user=request.user.pk).slug)

"""Drafting, watching and steering a match."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from arena import showcase
from arena.errors import NotAllowed
from arena.forms import MatchForm, ResumeForm
from arena.models import Match
from arena.organising import matches, rights
from arena.organising.quote import quote
from players.ledger import spent_usd
from players.models import User

STEERING: dict[str, Callable[[Match], Match]] = {
    "start": matches.start,
    "pause": matches.pause,
    "stop": matches.stop,
}


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, like: int | None = None) -> HttpResponse:
    assert isinstance(request.user, User)
    earlier = _visible(request, like) if like else None
    form = MatchForm(request.POST if request.method == "POST" else None, creator=request.user, like=earlier)
    if form.is_valid():
        try:
            return redirect("arena:match", matches.create(form.instance, form.players()).pk)
        except NotAllowed as refusal:
            form.add_error(None, str(refusal))
    return render(request, "arena/match_form.html", {"form": form})


@require_safe
def watch(request: HttpRequest, pk: int) -> HttpResponse:
    match = _visible(request, pk)
    if match.kind == Match.Kind.GAME:
        return _back_to(match)
    context = {"match": match, "may_manage": rights.may_manage(match, request.user)}
    if match.status != Match.Status.DRAFT:
        context["waits_for_local"] = not match.finished_at and any(each.is_local for each in match.players)
        return render(request, "arena/match.html", context | _progress(match))
    return render(request, "arena/match_draft.html", context | {"quote": quote(match, match.players)})


@require_safe
def progress(request: HttpRequest, pk: int) -> HttpResponse:
    """Polled while the match is unfinished. A change of status changes the whole page."""
    match = _begun(pk)
    if match.status != request.GET.get("status"):
        return HttpResponseClientRefresh()
    context = {"match": match} | _progress(match)
    context["boards_changed"] = context["seen"] != request.GET.get("seen")
    return render(request, "arena/_match_progress.html", context)


@require_safe
def report(request: HttpRequest, pk: int) -> HttpResponse:
    match = _begun(pk)
    if match.edition == request.GET.get("seen"):
        return HttpResponse(status=204)
    return render(request, "arena/_match_results.html", {"match": match})


@login_required
@require_POST
def steer(request: HttpRequest, pk: int, action: str) -> HttpResponse:
    match = get_object_or_404(Match, pk=pk)
    if not rights.may_manage(match, request.user):
        raise PermissionDenied
    try:
        if action == "resume":
            _resume(match, ResumeForm(request.POST))
        else:
            rights.check_not_at_the_board(match, request.user)
            STEERING[action](match)
    except NotAllowed as refusal:
        messages.error(request, str(refusal))
    return _back_to(match)


def _resume(match: Match, form: ResumeForm) -> None:
    if not form.is_valid():
        raise NotAllowed("The budget must be a number of dollars, zero or more.")
    given = form.cleaned_data
    matches.resume(match, budget_usd=given["budget_usd"], preflight=not given["skip_preflight"])


def _back_to(match: Match) -> HttpResponse:
    game = match.games.first() if match.kind == Match.Kind.GAME else None
    return redirect("arena:game", game.pk) if game else redirect("arena:match", match.pk)


def _visible(request: HttpRequest, pk: int) -> Match:
    """A draft is seen only by those who could start it."""
    match = get_object_or_404(Match.objects.with_players(), pk=pk)
    if match.status == Match.Status.DRAFT and not rights.may_manage(match, request.user):
        raise Http404
    return match


def _begun(pk: int) -> Match:
    return get_object_or_404(Match.objects.series().with_players().exclude(status=Match.Status.DRAFT), pk=pk)


def _progress(match: Match) -> dict[str, Any]:
    games = showcase.of_match(match.games.all())
    return {"spent_usd": spent_usd(match.key), "games": games, "seen": showcase.fingerprint(games)}

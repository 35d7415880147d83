"""The staff pages that start and show comparisons."""

from typing import Any

from django.contrib.auth.decorators import login_required, permission_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django.views.decorators.vary import vary_on_headers

from jevpardy.quiz.figures import Summary
from jevpardy.quiz.forms import ComparisonForm
from jevpardy.quiz.models import Comparison, Sitting
from jevpardy.quiz.sitting import Mark
from live import jobs
from live.models import Job
from live.paging import page_of
from players import throttle
from players.models.user import SPEND_MONEY

may_spend = permission_required(SPEND_MONEY, raise_exception=True)


@require_http_methods(["GET", "POST"])
@login_required
@may_spend
@throttle.throttled("comparisons", 30, method="POST")
def comparisons(request: HttpRequest) -> HttpResponse:
    form = ComparisonForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect(form.start(request.user.pk))
    rows = Comparison.objects.defer("clues").select_related("creator").prefetch_related("sittings__player")
    return render(request, "quiz/comparisons.html", {"form": form, "page": page_of(rows, request.GET)})


@require_GET
@vary_on_headers("HX-Request")
@login_required
@may_spend
def comparison(request: HttpRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(Comparison, pk=pk)
    sittings = [_shown(sitting) for sitting in shown.sittings.select_related("player")]
    context = {
        "comparison": shown,
        "sittings": sittings,
        "done": sum(len(sitting["marks"]) for sitting in sittings),
        "planned": len(sittings) * len(shown.clues),
        "parked": Job.objects.filter(key=shown.key, state=Job.State.PARKED).exists(),
        "has_local": any(sitting["sitting"].player.is_local for sitting in sittings),
        "rows": [
            (clue, [(each["sitting"], each["marks"].get(number)) for each in sittings])
            for number, clue in enumerate(shown.clues if shown.finished else [])
        ],
    }
    is_poll = "HX-Request" in request.headers
    return render(request, "quiz/_results.html" if is_poll else "quiz/comparison.html", context)


@require_POST
@login_required
@may_spend
@transaction.atomic
def stop(request: HttpRequest, pk: int) -> HttpResponse:
    stopped = get_object_or_404(Comparison, pk=pk)
    jobs.retire(Job.objects.filter(key=stopped.key))
    Comparison.objects.filter(pk=pk).update(finished=True)
    return redirect(stopped)


def _shown(sitting: Sitting) -> dict[str, Any]:
    marks = {number: Mark(**fields) for number, fields in sitting.results.values_list("number", "mark")}
    summary = Summary.of(list(marks.values()))
    low, high = summary.interval
    bar = {"low": 100 * low, "middle": 100 * (summary.accuracy or 0), "high": 100 * high}
    return {"sitting": sitting, "marks": marks, "summary": summary, "bar": bar}

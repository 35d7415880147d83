"""The stored results of position suites."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from arena.models import SuiteRun
from arena.suites import summary
from live.paging import page_of


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    runs = SuiteRun.objects.filter(tried__gt=0).select_related("player")
    if (suite := request.GET.get("suite")) in SuiteRun.Suite.values:
        runs = runs.filter(suite=suite)
    context = {"page": page_of(runs, request.GET), "suites": SuiteRun.Suite.choices, "chosen": suite}
    return render(request, "arena/results/suites.html", context)


@require_safe
def run(request: HttpRequest, pk: int) -> HttpResponse:
    shown = get_object_or_404(SuiteRun.objects.select_related("player"), pk=pk)
    context = {
        "run": shown,
        "tables": summary.tables_of(shown),
        "caution": summary.caution(shown),
        "page": page_of(shown.trials.filter(solved=False), request.GET),
    }
    return render(request, "arena/results/suite_run.html", context)

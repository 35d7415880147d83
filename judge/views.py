from typing import Any

from django.contrib.auth.decorators import permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from judge import calibration
from judge.calibration import Judged, Report
from judge.forms import CalibrationForm
from judge.reports import row, rows
from players import throttle
from players.calls import CallContext
from players.models.user import SPEND_MONEY

_MISTAKES_SHOWN = 25


@require_http_methods(["GET", "POST"])
@permission_required("judge.view_appeal", raise_exception=True)
@throttle.throttled("calibrations", 30, method="POST")
def calibration_page(request: HttpRequest) -> HttpResponse:
    form = CalibrationForm(request.POST, request.FILES) if request.method == "POST" else CalibrationForm()
    context: dict[str, Any] = {"form": form}
    form.may_spend = request.user.has_perm(SPEND_MONEY)
    if form.is_valid():
        examples = form.cleaned_data["examples"]
        calls = CallContext("judge", sponsor_id=request.user.pk)
        rulings = form.cleaned_data["judge"].rule_all([example.case for example in examples], calls)
        judged = map(Judged, examples, rulings)
        mistakes = [one for one in judged if one.example.correct != one.ruling.correct]
        mistakes.sort(key=lambda one: -abs(one.ruling.probability - 0.5))
        context |= _shown(calibration.report(examples, rulings)) | {"mistakes": mistakes[:_MISTAKES_SHOWN]}
    return render(request, "judge/calibration.html", context)


def _shown(report: Report) -> dict[str, Any]:
    largest = max(one.cases for one in report.reliability)
    # The plot is 100 units square, with y running downwards. A dot's area follows its cases.
    dots = [
        {
            "bin": one,
            "x": f"{100 * one.stated:.1f}",
            "y": f"{100 * (1 - one.observed):.1f}",
            "radius": f"{1 + 3 * (one.cases / largest) ** 0.5:.1f}",
        }
        for one in report.reliability
    ]
    return {"report": report, "overall": row("All", report.overall), "rows": rows(report), "dots": dots}

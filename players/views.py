from datetime import timedelta

from django.conf import settings
from django.contrib.auth.decorators import login_required, permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from players import ledger
from players.spending import spending_since

PERIODS = {"1": "Today", "7": "7 days", "30": "30 days", "365": "A year"}


@login_required
@permission_required("players.view_spending", raise_exception=True)
@require_safe
def spending(request: HttpRequest) -> HttpResponse:
    period = request.GET["days"] if request.GET.get("days") in PERIODS else "7"
    today = timezone.now().date()
    context = {
        "spending": spending_since(today - timedelta(int(period) - 1)),
        "periods": PERIODS,
        "period": period,
        "capped_usd": ledger.spent_usd(ledger.daily_key(today)),
        "cap_usd": settings.DAILY_CAP_USD,
        "allowance_usd": settings.PERSON_DAILY_CAP_USD,
    }
    return render(request, "players/spending.html", context)

from django.conf import settings
from django.contrib.auth.decorators import login_required, permission_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from players import ledger
from players.spending import spending_over
from players.totals import PERIODS


@login_required
@permission_required("players.view_spending", raise_exception=True)
@require_safe
def spending(request: HttpRequest) -> HttpResponse:
    period = next((days for days in PERIODS if str(days) == request.GET.get("days")), 7)
    context = {
        "spending": spending_over(period),
        "periods": PERIODS,
        "period": period,
        "capped_usd": ledger.spent_usd(ledger.daily_key(timezone.now().date())),
        "cap_usd": settings.DAILY_CAP_USD,
        "allowance_usd": settings.PERSON_DAILY_CAP_USD,
    }
    return render(request, "players/spending.html", context)

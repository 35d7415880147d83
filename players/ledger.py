"""Reserves money and writes a call's row before it leaves; settles both when it is over."""

from dataclasses import asdict

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from players.calls import Budget, CallContext, OverBudget
from players.models import Call, Meter, Outcome
from players.prices import NANOS_PER_USD, cost_of
from players.providers.base import Reply

NOT_BILLED = (Outcome.UNAVAILABLE, Outcome.REJECTED)


def budgets_for(context: CallContext) -> list[Budget]:
    if context.budget:
        return [context.budget]
    today = f"spend.{timezone.now():%Y-%m-%d}"
    budgets = [Budget(today, settings.DAILY_CAP_USD, "The site's spending cap for today")]
    if context.sponsor_id:
        label = "Your allowance for paid models today"
        budgets.append(Budget(f"{today}.{context.sponsor_id}", settings.PERSON_DAILY_CAP_USD, label))
    return budgets


@transaction.atomic
def open_call(call: Call, budgets: list[Budget]) -> None:
    for budget in budgets if call.charged_nanos else ():
        if not Meter.objects.take(budget.key, call.charged_nanos, round(budget.limit_usd * NANOS_PER_USD)):
            raise OverBudget(f"{budget.label} (${budget.limit_usd:g}) is used up.")
    call.save(force_insert=True)


@transaction.atomic
def close_call(call: Call, budgets: list[Budget], reply: Reply, seconds: float) -> None:
    reserved = call.charged_nanos
    if reply.usage:
        call.cost_nanos = cost_of(call.player, reply.usage)
        for name, count in asdict(reply.usage).items():
            setattr(call, name, count)
    elif reply.outcome in NOT_BILLED or not reserved:
        call.cost_nanos = 0
    # A call that was cut short may still be billed, so its reservation stands.
    call.charged_nanos = reserved if call.cost_nanos is None else call.cost_nanos
    call.outcome, call.reply, call.error, call.model = reply.outcome, reply.raw, reply.error, reply.model
    call.seconds, call.queued_seconds = seconds - reply.queued_seconds, reply.queued_seconds
    call.save(force_update=True)
    for budget in budgets if call.charged_nanos != reserved else ():
        Meter.objects.adjust(budget.key, call.charged_nanos - reserved)

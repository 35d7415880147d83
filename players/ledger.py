"""Reserves money and writes a call's row before it leaves; settles both when it is over.

The statements are plain SQL, as the ORM would spend more CPU on building them than the call itself takes.
"""

import time
from datetime import date

from django.conf import settings
from django.db import connections, transaction
from django.db.backends.utils import CursorWrapper

from live import rows
from players.calls import Budget, CallContext, OverBudget
from players.models import Call, Meter, Outcome
from players.models.meter import TAKE
from players.prices import NANOS_PER_USD, cost_of
from players.providers.base import Reply

DAILY = "spend."
MOST_KEPT_OF_A_FAILURE = 20_000
# Past this a limit no longer fits the meter's column.
MOST_NANOS = 2**62

_KNOWN_AT_END = (
    *("outcome", "reply", "error", "model", "cost_nanos", "charged_nanos", "seconds", "queued_seconds"),
    *("input_tokens", "cached_tokens", "cache_write_tokens", "output_tokens", "reasoning_tokens"),
)
_ADJUST = 'UPDATE players_meter SET used = used + %s WHERE "key" = %s'
# A call that is long overdue died with its process, and its reservation stands.
_SETTLED = (
    "SELECT used - (SELECT COALESCE(SUM(charged_nanos), 0) FROM players_call WHERE outcome = 'pending' "
    'AND due > %s AND (budget = %s OR budget LIKE %s)) FROM players_meter WHERE "key" = %s'
)


class Crowded(Exception):
    """The call may fit once those in flight have settled."""


def daily_key(day: date) -> str:
    return f"{DAILY}{day}"


def spent_usd(key: str) -> float:
    """From one budget, with calls in flight or of unknown cost at their reservations."""
    return (Meter.objects.filter(key=key).values_list("used", flat=True).first() or 0) / NANOS_PER_USD


def budgets_for(context: CallContext, day: date) -> list[Budget]:
    """Widest first. A narrower one's key extends the wider one's."""
    if context.budget:
        return [context.budget]
    budgets = [Budget(daily_key(day), settings.DAILY_CAP_USD, "The site's spending cap for today")]
    if context.sponsor_id:
        label = "Your allowance for paid models today"
        budgets.append(Budget(f"{daily_key(day)}.{context.sponsor_id}", settings.PERSON_DAILY_CAP_USD, label))
    return budgets


def open_call(call: Call, budgets: list[Budget], seconds_allowed: float) -> None:
    """Raises OverBudget or Crowded, and then writes nothing."""
    call.budget, call.due = budgets[-1].key, time.time() + seconds_allowed
    with transaction.atomic(), connections["default"].cursor() as cursor:
        # A vendor may bill for a model that we think free. Once that has passed a limit, this refuses.
        for budget in budgets if call.charged_nanos or call.player.spec.reports_cost else ():
            _reserve(cursor, budget, call.charged_nanos)
        if call.sponsor_id:
            # They may have deleted their account while their game went on.
            cursor.execute("SELECT MAX(id) FROM players_user WHERE id = %s", [call.sponsor_id])
            [(call.sponsor_id,)] = cursor.fetchall()
        rows.insert(call)


def close_call(call: Call, budgets: list[Budget], reserved: int) -> None:
    with transaction.atomic(), connections["default"].cursor() as cursor:
        _adjust(cursor, budgets, call.charged_nanos - reserved)
        rows.save(call, _KNOWN_AT_END)


def withdraw_call(call: Call, budgets: list[Budget]) -> None:
    """For a call that never left."""
    with transaction.atomic(), connections["default"].cursor() as cursor:
        cursor.execute("DELETE FROM players_call WHERE id = %s", [call.pk])
        if cursor.rowcount:
            _adjust(cursor, budgets, -call.charged_nanos)


def _reserve(cursor: CursorWrapper, budget: Budget, nanos: int) -> None:
    limit = round(min(budget.limit_usd * NANOS_PER_USD, MOST_NANOS))
    if nanos <= limit:
        cursor.execute(TAKE, [budget.key, nanos, limit])
        if cursor.rowcount:
            return
        # The refused statement still locks the meter, so nothing settles between the two.
        cursor.execute(_SETTLED, [time.time(), budget.key, f"{budget.key}.%", budget.key])
        if cursor.fetchall()[0][0] + nanos <= limit:
            raise Crowded
    raise OverBudget(f"{budget.label} (${budget.limit_usd:g}) is used up.")


def _adjust(cursor: CursorWrapper, budgets: list[Budget], nanos: int) -> None:
    for budget in budgets if nanos else ():
        cursor.execute(_ADJUST, [nanos, budget.key])


def fill_in(call: Call, reply: Reply) -> None:
    call.outcome, call.error, call.model = reply.outcome.value, reply.error, reply.model
    call.reply = reply.raw if reply.outcome == Outcome.OK else reply.raw[:MOST_KEPT_OF_A_FAILURE]
    if usage := reply.usage:
        call.input_tokens, call.output_tokens = usage.input_tokens, usage.output_tokens
        call.cached_tokens, call.cache_write_tokens = usage.cached_tokens, usage.cache_write_tokens
        call.reasoning_tokens = usage.reasoning_tokens
    turned_away = reply.error and not reply.maybe_billed
    if reply.billed_usd is not None:
        call.cost_nanos = round(reply.billed_usd * NANOS_PER_USD)
    elif usage:
        call.cost_nanos = cost_of(call.player, usage, call.started_at)
    elif turned_away or not call.charged_nanos:
        call.cost_nanos = 0
    # A call that was cut short may still be billed, so its reservation stands.
    if call.cost_nanos is not None:
        call.charged_nanos = call.cost_nanos

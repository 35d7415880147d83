from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from live.admin_lists import ONLY_THE_NEWEST, LongListAdmin
from players.formats import usd
from players.models import Call, Outcome, Player
from players.models.ledger import WENT_WRONG


class OutcomeFilter(admin.SimpleListFilter):
    title = parameter_name = "outcome"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return Outcome.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[Call]) -> QuerySet[Call]:
        if self.value() not in (None, Outcome.OK, Outcome.PENDING):
            # SQLite uses a partial index only for a query that repeats its condition.
            queryset = queryset.filter(WENT_WRONG)
        return queryset.filter(outcome=self.value()) if self.value() else queryset


class ModelFilter(admin.SimpleListFilter):
    title = "model"
    parameter_name = "model"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(Player.objects.machines().values_list("slug", "name"))

    def queryset(self, request: HttpRequest, queryset: QuerySet[Call]) -> QuerySet[Call]:
        return queryset.filter(player__slug=self.value()) if self.value() else queryset


@admin.register(Call)
class CallAdmin(LongListAdmin[Call]):
    """Read-only, and for superusers alone: a row may hold the answer to a clue that is still open."""

    list_display = ["id", "started_at", "player", "subject", "step", "outcome", "cost", "latency", "error"]
    list_filter = [OutcomeFilter, ModelFilter]
    list_select_related = ["player"]
    search_fields = ["subject__exact"]
    search_help_text = f"A game, such as chess.12. {ONLY_THE_NEWEST}"
    fields = [
        ("player", "model"),
        ("purpose", "subject", "step", "sponsor"),
        ("started_at", "latency", "queued"),
        ("outcome", "error"),
        ("input_tokens", "cached_tokens", "cache_write_tokens"),
        ("output_tokens", "reasoning_tokens"),
        ("cost", "budget"),
        "request",
        "reply",
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Call]:
        return super().get_queryset(request).defer("request", "reply")

    def has_module_permission(self, request: HttpRequest) -> bool:
        return bool(request.user.is_superuser)

    def has_view_permission(self, request: HttpRequest, obj: Call | None = None) -> bool:
        return bool(request.user.is_superuser)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Call | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Call | None = None) -> bool:
        return False

    def cost(self, call: Call) -> str:
        return f"unknown, at most {usd(call.charged_usd)}" if call.cost_usd is None else usd(call.cost_usd)

    def latency(self, call: Call) -> str:
        return f"{call.seconds * 1000:,.0f} ms"

    def queued(self, call: Call) -> str:
        return f"{call.queued_seconds * 1000:,.0f} ms"

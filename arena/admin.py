"""Read-only lists of games and matches. Results are evidence, so nobody edits them."""

from typing import TypeVar

from django.contrib import admin
from django.db.models import Model, Prefetch, QuerySet
from django.http import HttpRequest
from django.urls import reverse

from arena.models import Game, Match, Seat
from arena.templatetags.arena_format import versus
from live.admin_lists import ONLY_THE_NEWEST, LongListAdmin

M = TypeVar("M", bound=Model)


class ReadOnlyAdmin(LongListAdmin[M]):
    search_fields = ["id"]
    search_help_text = f"Find one by its id. {ONLY_THE_NEWEST}"

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        """The stock search would compare every id as text."""
        term = search_term.strip()
        if term:
            queryset = queryset.filter(pk=int(term[:30])) if term.isdecimal() else queryset.none()
        return queryset, False

    def view_on_site(self, row: M) -> str:
        return reverse(f"arena:{self.opts.model_name}", args=[row.pk])


@admin.register(Game)
class GameAdmin(ReadOnlyAdmin[Game]):
    list_display = ["id", "white", "black", "status", "result", "termination", "plies", "rated", "started_at"]
    list_filter = ["status", "result", "termination", "rated"]
    list_select_related = ["white", "black"]


@admin.register(Match)
class MatchAdmin(ReadOnlyAdmin[Match]):
    list_display = ["id", "between", "kind", "protocol", "status", "games_finished", "budget_usd", "creator"]
    list_filter = ["kind", "status", "protocol"]
    list_select_related = ["creator"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        seats = Seat.objects.select_related("player").only("match", "player__name")
        return Match.objects.prefetch_related(Prefetch("seats", seats))

    def between(self, match: Match) -> str:
        return versus(match.players)

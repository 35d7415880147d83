"""Read-only lists of games and matches. Results are evidence, so nobody edits them."""

from typing import TypeVar

from django.contrib import admin
from django.db.models import Model, Prefetch, QuerySet
from django.http import HttpRequest
from django.urls import reverse

from arena.models import Game, Match, Seat
from arena.templatetags.arena_format import score, terms, versus
from live.admin_lists import ONLY_THE_NEWEST, LongListAdmin
from players.formats import usd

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
    fieldsets = [
        (None, {"fields": [("match", "number"), ("white_side", "black_side")]}),
        (
            "Outcome",
            {
                "fields": [
                    ("status", "result"),
                    ("termination", "rated"),
                    ("plies", "fallbacks"),
                    ("started_at", "finished_at"),
                ]
            },
        ),
        ("Position", {"fields": ["opening", "first_position", "last_position"]}),
    ]

    # Not links, since a person has no page among the models.
    @admin.display(description="White")
    def white_side(self, game: Game) -> str:
        return str(game.white_entry or game.white)

    @admin.display(description="Black")
    def black_side(self, game: Game) -> str:
        return str(game.black_entry or game.black)

    def first_position(self, game: Game) -> str:
        return game.start_fen

    def last_position(self, game: Game) -> str:
        return game.fen


@admin.register(Match)
class MatchAdmin(ReadOnlyAdmin[Match]):
    list_display = ["id", "between", "score", "kind", "terms", "status", "progress", "limit", "creator"]
    list_display_links = ["id", "between"]
    list_filter = ["kind", "status", "protocol"]
    list_select_related = ["creator"]
    fieldsets = [
        (None, {"fields": [("between", "score"), ("kind", "creator")]}),
        (
            "Progress",
            {"fields": [("status", "progress"), ("ending", "pause_reason"), ("created_at", "finished_at")]},
        ),
        (
            "Terms",
            {
                "fields": [
                    ("protocol", "hints"),
                    ("start", "start_fen"),
                    ("max_moves", "seed"),
                    ("on_invalid", "early_stop"),
                    ("parallel", "limit"),
                    "played_with",
                ]
            },
        ),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        seats = Seat.objects.select_related("player").only("match", "player__name")
        return Match.objects.prefetch_related(Prefetch("seats", seats))

    def between(self, match: Match) -> str:
        return versus(match.players)

    def score(self, match: Match) -> str:
        return score(match)

    def terms(self, match: Match) -> str:
        return terms(match).capitalize()

    @admin.display(description="Games")
    def progress(self, match: Match) -> str:
        return f"{match.games_decided:,} of {match.games_planned:,}"

    @admin.display(description="Budget")
    def limit(self, match: Match) -> str:
        return "Daily caps" if match.budget_usd is None else usd(match.budget_usd)

    def early_stop(self, match: Match) -> str:
        return f"SPRT between {match.sprt_elo0:g} and {match.sprt_elo1:g} Elo" if match.sprt else "No"

    def played_with(self, match: Match) -> str:
        return ", ".join(f"{name} {version}" for name, version in match.versions.items())

"""The queue of appeals."""

from typing import Any, cast

from django.contrib import admin, messages
from django.db.models import Case, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.html import format_html

from judge import appeals
from judge.admin.records import RecordAdmin, one_a_line
from judge.models import Appeal
from players.models import User


@admin.register(Appeal)
class AppealAdmin(RecordAdmin):
    list_display = ["response", "answer", "clue", "ruling", "status", "player", "filed"]
    list_filter = ["status"]
    list_per_page = 25
    list_select_related = ["verdict", "filed_by"]
    search_fields = ["verdict__response", "verdict__clue"]
    readonly_fields = [
        "clue",
        "answer",
        "response",
        "ruling",
        "status",
        "player",
        "filed",
        "curator",
        "reviewed",
    ]
    ordering = [Case(When(status=Appeal.Status.OPEN, then="pk")).asc(nulls_last=True), "-reviewed"]
    actions = ["uphold", "deny"]

    def queue(self) -> tuple[str, QuerySet[Appeal], str]:
        return "Appeals to review", Appeal.objects.open(), "?status__exact=open"

    def get_fields(self, request: HttpRequest, obj: Appeal | None = None) -> Any:
        return self.readonly_fields if obj and obj.reviewed else self.readonly_fields[:-2]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Appeal], search_term: str
    ) -> tuple[QuerySet[Appeal], bool]:
        """SQLite would otherwise search every verdict, and then look for its appeal."""
        appealed = queryset.filter(verdict__in=Appeal.objects.values("verdict")) if search_term else queryset
        return super().get_search_results(request, appealed, search_term)

    def response(self, appeal: Appeal) -> str:
        return appeal.verdict.response or "(nothing)"

    # Names, since a link would lead a curator to a page that is closed to them.
    def player(self, appeal: Appeal) -> str:
        return str(appeal.filed_by or "a closed account")

    def curator(self, appeal: Appeal) -> str:
        return str(appeal.reviewed_by or "a closed account")

    def answer(self, appeal: Appeal) -> str:
        return one_a_line(appeal.verdict.answers)

    def clue(self, appeal: Appeal) -> str:
        return format_html("<b>{}</b><br>{}", appeal.verdict.category, appeal.verdict.clue)

    @admin.display(description="The judge said")
    def ruling(self, appeal: Appeal) -> str:
        verdict = appeal.verdict
        return format_html(
            "<b>{}</b> ({}, {})<br>{} {}",
            "Right" if verdict.correct != verdict.overturned else "Wrong",
            verdict.decided_by,
            f"{verdict.probability:.0%} likely right",
            verdict.reason,
            verdict.note,
        )

    @admin.action(description="Uphold: reverse the rulings", permissions=["change"])
    def uphold(self, request: HttpRequest, selected: QuerySet[Appeal]) -> None:
        self._review(request, list(selected), uphold=True)

    @admin.action(description="Deny: the rulings stand", permissions=["change"])
    def deny(self, request: HttpRequest, selected: QuerySet[Appeal]) -> None:
        self._review(request, list(selected), uphold=False)

    def save_model(self, request: HttpRequest, obj: Appeal, form: Any, change: bool) -> None:
        """The form has no fields. Saving its copy of the row could reopen an appeal decided meanwhile."""

    def response_change(self, request: HttpRequest, obj: Appeal) -> HttpResponse:
        if "_uphold" in request.POST or "_deny" in request.POST:
            self._review(request, [obj], uphold="_uphold" in request.POST)
        following = Appeal.objects.open().filter(pk__gt=obj.pk).order_by("pk").first()
        if following:
            return redirect("admin:judge_appeal_change", following.pk)
        return redirect("admin:judge_appeal_changelist")

    def get_urls(self) -> list[URLPattern]:
        from judge import views  # every command loads this file, and few of them need the rules

        page = path(
            "calibration/", self.admin_site.admin_view(views.calibration_page), name="judge_calibration"
        )
        return [page, *super().get_urls()]

    def _review(self, request: HttpRequest, selected: list[Appeal], *, uphold: bool) -> None:
        done = 0
        for appeal in selected:
            try:
                appeals.review(appeal, cast(User, request.user), uphold=uphold)
                done += 1
            except appeals.CannotReview as error:
                self.message_user(request, str(error), messages.WARNING)
        if done:
            outcome = "Upheld {}: scores and leaderboards are corrected." if uphold else "Denied {}."
            self.message_user(request, outcome.format(done), messages.SUCCESS)

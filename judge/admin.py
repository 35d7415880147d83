from collections.abc import Iterator
from typing import Any, cast

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Case, Max, QuerySet, Value, When
from django.db.models.lookups import Exact
from django.forms import ModelChoiceField, ModelForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.html import format_html, format_html_join

from judge import appeals
from judge.models import Appeal, Configuration, Verdict, searchable
from live.admin_lists import ONLY_THE_NEWEST, LongListAdmin
from players.models import Player, User

VERDICTS_IN_REACH = 10_000
ALL_TIME = "all"


class RecordAdmin(admin.ModelAdmin[Any]):
    """Only games make these rows, and a game's score depends on them."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def _last_in_reach(request: HttpRequest) -> int:
    reach = request.GET.get("reach", "")
    return int(reach[:18]) if reach.isdecimal() else Verdict.objects.aggregate(pk=Max("pk", default=0))["pk"]


def _up_to(last: int, verdicts: QuerySet[Verdict]) -> QuerySet[Verdict]:
    return verdicts.filter(pk__gt=last - VERDICTS_IN_REACH, pk__lte=last)


def _answers(verdict: Verdict) -> str:
    return format_html_join("", "<div>{}</div>", ([answer] for answer in verdict.answers))


class Reach(admin.SimpleListFilter):
    """No index serves a search for part of a text, so it reads one stretch of verdicts at a time."""

    title = parameter_name = "reach"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        self.last = _last_in_reach(request)
        chosen = [self.last] if self.value() not in (None, ALL_TIME) else []
        stretches = [
            (str(last), f"Numbers {max(1, last - VERDICTS_IN_REACH + 1):,} to {last:,}")
            for last in (*chosen, self.last - VERDICTS_IN_REACH)
            if last > 0
        ]
        return [*stretches, (ALL_TIME, "All time")]

    def choices(self, changelist: Any) -> Iterator[Any]:
        default, *others = super().choices(changelist)
        return iter([{**default, "display": f"The last {VERDICTS_IN_REACH:,}"}, *others])

    def queryset(self, request: HttpRequest, queryset: QuerySet[Verdict]) -> QuerySet[Verdict]:
        return queryset if self.value() == ALL_TIME else _up_to(self.last, queryset)


class DecidedBy(admin.SimpleListFilter):
    title = "judge"
    parameter_name = "decided_by"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        names = _up_to(_last_in_reach(request), Verdict.objects.all()).values_list("decided_by", flat=True)
        return [(name, name) for name in sorted(filter(None, {*names.distinct(), self.value()}))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Verdict]) -> QuerySet[Verdict]:
        return queryset.filter(decided_by=self.value()) if self.value() else queryset


@admin.register(Verdict)
class VerdictAdmin(RecordAdmin, LongListAdmin[Verdict]):
    list_display = [
        "response",
        "answer",
        "correct",
        "likely_right",
        "decided_by",
        "reason",
        "note",
        "created",
    ]
    list_filter = [Reach, "correct", "overturned", ("note", admin.EmptyFieldListFilter), DecidedBy]
    search_fields = ["response", "clue"]
    search_help_text = (
        f"Searches responses and clues, {VERDICTS_IN_REACH:,} verdicts at a time. "
        f"Under All time it finds whole responses. {ONLY_THE_NEWEST}"
    )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Verdict], search_term: str
    ) -> tuple[QuerySet[Verdict], bool]:
        if (term := search_term.strip()) and request.GET.get("reach") == ALL_TIME:
            return queryset.filter(Exact(searchable("response"), searchable(Value(term)))), False
        return super().get_search_results(request, queryset, search_term)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def answer(self, verdict: Verdict) -> str:
        return _answers(verdict)

    def likely_right(self, verdict: Verdict) -> str:
        return f"{verdict.probability:.0%}"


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
        return _answers(appeal.verdict)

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
            outcome = "Upheld {}: answers, scores and leaderboards are corrected." if uphold else "Denied {}."
            self.message_user(request, outcome.format(done), messages.SUCCESS)


class ConfigurationForm(ModelForm[Configuration]):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if isinstance(field := self.fields.get("assistant"), ModelChoiceField):
            hosted = [player.pk for player in Player.objects.machines() if player.is_hosted]
            field.queryset = Player.objects.filter(pk__in=hosted)


@admin.register(Configuration)
class ConfigurationAdmin(RecordAdmin):
    form = ConfigurationForm
    radio_fields = {"mode": admin.VERTICAL}

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return redirect("admin:judge_configuration_change", 1)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Configuration:
        """The one row, which is not stored until it is first saved."""
        return Configuration.objects.first() or Configuration(pk=1)

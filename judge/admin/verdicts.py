"""Browsing and searching verdicts."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.db.models import Max, QuerySet, Value
from django.db.models.lookups import Exact
from django.http import HttpRequest

from judge.admin.records import RecordAdmin, one_a_line
from judge.models import Verdict, searchable
from live.admin_lists import ONLY_THE_NEWEST, LongListAdmin

VERDICTS_IN_REACH = 10_000
ALL_TIME = "all"


def _last_in_reach(request: HttpRequest) -> int:
    reach = request.GET.get("reach", "")
    return int(reach[:18]) if reach.isdecimal() else Verdict.objects.aggregate(pk=Max("pk", default=0))["pk"]


def _up_to(last: int, verdicts: QuerySet[Verdict]) -> QuerySet[Verdict]:
    return verdicts.filter(pk__gt=last - VERDICTS_IN_REACH, pk__lte=last)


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
    fieldsets = [
        (None, {"fields": [("response", "stands_as")]}),
        (
            "The clue, as it was then",
            {"fields": [("category", "clue_id"), "clue", ("answer", "rejected_answers")]},
        ),
        ("What the judge said", {"fields": [("reason", "likely_right"), ("decided_by", "created"), "note"]}),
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
        return one_a_line(verdict.answers)

    def rejected_answers(self, verdict: Verdict) -> str:
        return one_a_line(verdict.rejected) or self.get_empty_value_display()

    def stands_as(self, verdict: Verdict) -> str:
        return ("Right" if verdict.correct else "Wrong") + (", on appeal" if verdict.overturned else "")

    def likely_right(self, verdict: Verdict) -> str:
        return f"{verdict.probability:.0%}"

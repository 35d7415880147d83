"""What the bank's three admin pages share."""

from collections.abc import Iterable
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.admin.views.main import ChangeList
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from jevpardy.bank.audit.queue import reauditing
from jevpardy.bank.models import Clue, Finding, Status
from live.batches import batches

MOST_LOGGED = 2000  # history entries for one bulk action

M = TypeVar("M", bound=Model)


class BankAdmin(admin.ModelAdmin[M]):
    list_per_page = 50
    show_full_result_count = False

    class Media:
        css = {"all": ["css/curating.css"]}

    @admin.action(description="Delete selected %(verbose_name_plural)s", permissions=["delete"])
    def delete_selected(self, request: HttpRequest, selected: QuerySet[M]) -> HttpResponse | None:
        """Django's own action lists every row in its form, which fails past a thousand of them."""
        count = selected.count()
        rows = f"{count:,} {self.opts.verbose_name if count == 1 else self.opts.verbose_name_plural}"
        if "confirmed" not in request.POST:
            context = {
                "title": f"Delete {rows}?",
                "opts": self.opts,
                "examples": selected[:10],
                "count": count,
            }
            return render(request, "admin/bank/delete.html", self.admin_site.each_context(request) | context)
        self.log_deletions(request, selected[:MOST_LOGGED])
        self.delete_queryset(request, selected)
        messages.success(request, f"Deleted {rows}.")
        return None

    def get_deleted_objects(self, rows: Any, request: HttpRequest) -> Any:
        """Django's own would load and list each time that anyone has seen each clue."""
        return [*map(str, rows)], {self.opts.verbose_name_plural: len(rows)}, set(), []

    def delete_model(self, request: HttpRequest, row: M) -> None:
        self.delete_queryset(request, self.get_queryset(request).filter(pk=row.pk))

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        changelist = super().get_changelist_instance(request)
        self.add_figures(request, list(changelist.result_list))
        return changelist

    def add_figures(self, request: HttpRequest, page: list[Any]) -> None:
        """Annotate one page's rows. Annotating the queryset would compute figures for the whole bank."""


def badge(text: str, tone: str) -> str:
    return format_html('<span class="badge {}">{}</span>', tone, text)


def badges(findings: Iterable[Finding]) -> str:
    return format_html_join(" ", "{}", ([badge(str(finding), "problem")] for finding in findings))


def clue_cell(clue: Clue, query: str) -> str:
    clues = reverse("admin:bank_clue_changelist")
    return format_html(
        '<a href="{}{}/change/?{}">{}</a><div><b>{}</b> <span class="quiet">in</span> '
        '<a class="quiet" href="{}?category={}">{}</a></div>',
        *(clues, clue.pk, query, clue, clue.answer),
        *(clues, clue.category_id, clue.category),
    )


def status_badge(clue: Clue) -> str:
    return badge(Status(clue.status).label, clue.status)


def log_change(request: HttpRequest, clues: QuerySet[Clue], message: str) -> None:
    LogEntry.objects.log_actions(request.user.pk or 0, clues[:MOST_LOGGED], CHANGE, message)


def set_status(request: HttpRequest, clues: QuerySet[Clue], status: Status) -> None:
    flagged = Finding.objects.open().filter(clue__in=clues).values("clue").distinct().count()
    log_change(request, clues, f"Set the status to {status}.")
    with reauditing(clues):
        count = clues.update(status=status)
    messages.success(request, f"{count:,} clue{pluralize(count, ' is,s are')} now {status}.")
    if flagged and status == Status.PUBLISHED:
        messages.warning(request, f"The audit has open findings on {flagged:,} of them.")


def delete_clues(clues: QuerySet[Clue]) -> None:
    """A batch at a time, so that games can write in between."""
    with reauditing(clues):
        for batch in batches(list(clues.values_list("pk", flat=True))):
            Clue.objects.filter(pk__in=batch).delete()

from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.html import format_html
from django.views.decorators.http import require_POST

from jevpardy.bank.admin.common import BankAdmin, badges, clue_cell, set_status, status_badge
from jevpardy.bank.audit.queue import audit_bank
from jevpardy.bank.models import Clue, Finding, FindingQuerySet, Status


class OpenUnlessAsked(admin.SimpleListFilter):
    title = "state"
    parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("dismissed", "Dismissed")]

    def choices(self, changelist: Any) -> Iterator[Any]:
        default, *others = super().choices(changelist)
        yield from [{**default, "display": "Open"}, *others]

    def queryset(self, request: HttpRequest, queryset: Any) -> Any:
        return queryset.filter(dismissed=True) if self.value() else queryset.open()


@admin.register(Finding)
class FindingAdmin(BankAdmin[Finding]):
    list_display = ["clue_to_mend", "problem", "status"]
    list_display_links = None
    list_per_page = 20
    list_filter = [OpenUnlessAsked, "kind", "clue__status"]
    list_select_related = ["clue__category"]
    search_fields = ["clue__text", "clue__answer", "clue__category__name"]
    ordering = ["-pk"]
    actions = ["dismiss", "dismiss_and_publish", "retire", "reopen"]

    def queue(self) -> tuple[str, FindingQuerySet, str]:
        return "Audit findings and reports", Finding.objects.open(), ""

    def get_urls(self) -> list[URLPattern]:
        run = self.admin_site.admin_view(require_POST(self.run_audit))
        return [path("run/", run, name="bank_finding_run"), *super().get_urls()]

    def has_delete_permission(self, request: HttpRequest, obj: Finding | None = None) -> bool:
        """Only along with its clue, since the next audit would bring it back."""
        return False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def change_view(self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any) -> HttpResponse:
        finding = get_object_or_404(Finding, pk=object_id if object_id.isdecimal() else None)
        return redirect("admin:bank_clue_change", finding.clue_id)

    def run_audit(self, request: HttpRequest) -> HttpResponse:
        if not self.has_change_permission(request):
            raise PermissionDenied
        audit_bank()
        messages.success(
            request, f"Every clue was checked. Open findings: {Finding.objects.open().count():,}."
        )
        return redirect("admin:bank_finding_changelist")

    @admin.display(ordering="kind")
    def problem(self, finding: Finding) -> str:
        return format_html("{}<div>{}</div>", badges([finding]), finding.detail)

    @admin.display(description="Clue")
    def clue_to_mend(self, finding: Finding) -> str:
        return clue_cell(finding.clue, "from=queue")

    def status(self, finding: Finding) -> str:
        return status_badge(finding.clue)

    @admin.action(description="Dismiss: nothing is wrong", permissions=["change"])
    def dismiss(self, request: HttpRequest, selected: FindingQuerySet) -> None:
        messages.success(request, f"Findings dismissed: {selected.update(dismissed=True):,}.")

    @admin.action(description="Dismiss, and publish the clues", permissions=["change"])
    def dismiss_and_publish(self, request: HttpRequest, selected: FindingQuerySet) -> None:
        # Read first, since `selected` may mean "the open ones".
        clues = Clue.objects.filter(pk__in=list(selected.values_list("clue", flat=True)))
        self.dismiss(request, selected)
        set_status(request, clues, Status.PUBLISHED)

    @admin.action(description="Retire the clues", permissions=["change"])
    def retire(self, request: HttpRequest, selected: FindingQuerySet) -> None:
        set_status(request, Clue.objects.filter(pk__in=selected.values("clue")), Status.RETIRED)

    @admin.action(description="Reopen", permissions=["change"])
    def reopen(self, request: HttpRequest, selected: FindingQuerySet) -> None:
        messages.success(request, f"Findings reopened: {selected.update(dismissed=False):,}.")

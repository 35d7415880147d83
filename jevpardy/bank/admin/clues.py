from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.db.models import Prefetch, QuerySet, prefetch_related_objects
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.html import format_html

from jevpardy.bank import play
from jevpardy.bank.admin import files, rulings
from jevpardy.bank.admin.common import (
    BankAdmin,
    badge,
    badges,
    clue_cell,
    delete_clues,
    set_status,
    status_badge,
)
from jevpardy.bank.admin.forms import AlternativeForm, AlternativeFormSet, ClueForm
from jevpardy.bank.audit.queue import reauditing
from jevpardy.bank.models import Alternative, Category, Clue, Finding, Status

REPORTS_SHOWN = 10
CATEGORIES_LISTED = 150


class AlternativeInline(admin.TabularInline[Alternative, Clue]):
    model = Alternative
    form = AlternativeForm
    formset = AlternativeFormSet
    extra = 1
    verbose_name_plural = "Accepted and rejected answers"
    verbose_name = "answer"


class Flagged(admin.SimpleListFilter):
    title = "audit"
    parameter_name = "audit"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("clear", "Nothing found"), ("flagged", "Flagged")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Clue]) -> QuerySet[Clue]:
        if not self.value():
            return queryset
        flagged = Finding.objects.open().values("clue")
        return (queryset.filter if self.value() == "flagged" else queryset.exclude)(pk__in=flagged)


class InCategory(admin.SimpleListFilter):
    title = "category"
    parameter_name = "category"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[Any, str]]:
        categories = Category.objects.order_by("name").values_list("pk", "name")
        listed = list(categories[: CATEGORIES_LISTED + 1])
        # In a large bank, a category is reached from its own list or from one of its clues.
        return listed if len(listed) <= CATEGORIES_LISTED else list(categories.filter(pk=self.chosen))

    @property
    def chosen(self) -> int:
        value = str(self.value())
        return int(value[:18]) if value.isdecimal() else 0

    def queryset(self, request: HttpRequest, queryset: QuerySet[Clue]) -> QuerySet[Clue]:
        return queryset.filter(category=self.chosen) if self.value() else queryset


@admin.register(Clue)
class ClueAdmin(BankAdmin[Clue]):
    form = ClueForm
    inlines = [AlternativeInline]
    autocomplete_fields = ["category"]
    list_display = ["clue", "value", "plays_like", "people", "models", "state"]
    list_display_links = None
    list_filter = ["status", "value", Flagged, InCategory]
    search_fields = ["text", "answer", "category__name", "key__exact"]
    search_help_text = "Searches clues, answers and categories."
    ordering = ["-pk"]
    actions = ["publish", "unpublish", "retire", "export_csv", "export_jsonl", "delete_selected"]

    def get_urls(self) -> list[URLPattern]:
        views: dict[str, tuple[str, Callable[..., HttpResponseBase]]] = {
            "import": ("import/", files.import_file),
            "progress": ("import/progress/", files.import_progress),
            "export": ("export/<slug:file_format>/", files.export_bank),
            "try": ("try/", rulings.try_response),
            "rule": ("<int:pk>/rule/", rulings.rule),
            "dismiss": ("<int:pk>/dismiss/", rulings.dismiss),
        }
        return [
            path(route, self.admin_site.admin_view(view), name=f"bank_clue_{name}")
            for name, (route, view) in views.items()
        ] + super().get_urls()

    def add_figures(self, request: HttpRequest, page: list[Any]) -> None:
        prefetch_related_objects(page, "category", Prefetch("findings", Finding.objects.open(), "flags"))
        results = play.results_for([clue.pk for clue in page])
        way_back = self.get_preserved_filters(request)
        for clue in page:
            clue.results, clue.query = results[clue.pk], way_back

    @admin.display(ordering="text")
    def clue(self, clue: Any) -> str:
        return format_html("{}{}", clue_cell(clue, clue.query), badges(clue.flags))

    def plays_like(self, clue: Any) -> str:
        measured = str(clue.results.measured or "–")
        return badge(measured, "problem") if clue.results.contradicts(clue.value) else measured

    def people(self, clue: Any) -> str:
        return str(clue.results.people)

    def models(self, clue: Any) -> str:
        return str(clue.results.models)

    @admin.display(description="Status", ordering="status")
    def state(self, clue: Clue) -> str:
        return status_badge(clue)

    @admin.action(description="Publish selected clues", permissions=["change"])
    def publish(self, request: HttpRequest, selected: QuerySet[Clue]) -> None:
        set_status(request, selected, Status.PUBLISHED)

    @admin.action(description="Make selected clues drafts", permissions=["change"])
    def unpublish(self, request: HttpRequest, selected: QuerySet[Clue]) -> None:
        set_status(request, selected, Status.DRAFT)

    @admin.action(description="Retire selected clues", permissions=["change"])
    def retire(self, request: HttpRequest, selected: QuerySet[Clue]) -> None:
        set_status(request, selected, Status.RETIRED)

    @admin.action(description="Export selected clues as CSV", permissions=["view"])
    def export_csv(self, request: HttpRequest, selected: QuerySet[Clue]) -> HttpResponseBase:
        return files.download(request, selected, "csv")

    @admin.action(description="Export selected clues as JSON Lines", permissions=["view"])
    def export_jsonl(self, request: HttpRequest, selected: QuerySet[Clue]) -> HttpResponseBase:
        return files.download(request, selected, "jsonl")

    def render_change_form(self, request: HttpRequest, context: Any, *args: Any, **kwargs: Any) -> Any:
        if clue := kwargs.get("obj"):
            context.update(
                subtitle=None,
                findings=clue.findings.open(),
                reports=clue.reports.select_related("user").order_by("-created")[:REPORTS_SHOWN],
                results=play.results_for([clue.pk])[clue.pk],
                fewest_tries=play.FEWEST_TRIES,
                scores_by_model=play.scores_by_model(clue),
                wrong_responses=play.wrong_responses(clue),
            )
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, clue: Clue, form: Any, change: bool) -> None:
        if "_publish" in request.POST:
            clue.status = Status.PUBLISHED
        with reauditing(Clue.objects.filter(key=clue.key)):
            clue.save()
        for finding in clue.findings.open():
            messages.warning(request, f"{finding}. {finding.detail}")

    def delete_queryset(self, request: HttpRequest, clues: QuerySet[Clue]) -> None:
        delete_clues(clues)

    def response_post_save_change(self, request: HttpRequest, clue: Clue) -> HttpResponse:  # type: ignore[override]
        if request.GET.get("from") == "queue":
            return redirect("admin:bank_finding_changelist")
        return super().response_post_save_change(request, clue)

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from jevpardy.bank.admin.common import BankAdmin, badge, delete_clues, set_status
from jevpardy.bank.admin.forms import CategoryForm
from jevpardy.bank.columns import dealable, stock_of
from jevpardy.bank.entries import VALUES
from jevpardy.bank.models import Category, Clue, Status
from live.batches import batches


class FillsColumn(admin.SimpleListFilter):
    title = "column"
    parameter_name = "fills"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Can fill a column"), ("no", "Cannot fill a column")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Category]) -> QuerySet[Category]:
        if not self.value():
            return queryset
        return (queryset.filter if self.value() == "yes" else queryset.exclude)(pk__in=dealable())


def _clues_link(category: Category, text: object, query: str = "") -> str:
    address = reverse("admin:bank_clue_changelist")
    return format_html('<a href="{}?category={}{}">{}</a>', address, category.pk, query, text)


def _published_at(value: int) -> Callable[[Any], str]:
    @admin.display(description=str(value))
    def published(category: Any) -> str:
        count = category.stock.published[value]
        return _clues_link(category, count or badge("0", "problem"), f"&value__exact={value}")

    return published


@admin.register(Category)
class CategoryAdmin(BankAdmin[Category]):
    form = CategoryForm
    list_display = ["name", "column", *map(_published_at, VALUES), "all_clues"]
    list_filter = [FillsColumn]
    search_fields = ["name"]
    ordering = ["name"]
    actions = ["retire", "delete_selected"]

    def add_figures(self, request: HttpRequest, page: list[Any]) -> None:
        stock = stock_of([category.pk for category in page])
        for category in page:
            category.stock = stock[category.pk]

    def get_deleted_objects(self, categories: Any, request: HttpRequest) -> Any:
        shown, counts, lacking, protected = super().get_deleted_objects(categories, request)
        if clues := Clue.objects.filter(category__in=categories).count():
            counts["clues"] = clues
            lacking = set() if request.user.has_perm("bank.delete_clue") else {"clue"}
        return shown, counts, lacking, protected

    def delete_queryset(self, request: HttpRequest, categories: QuerySet[Category]) -> None:
        # Read first, since `categories` may mean "those that can fill a column".
        chosen = list(categories.values_list("pk", flat=True))
        delete_clues(Clue.objects.filter(category__in=categories))
        for batch in batches(chosen):
            Category.objects.filter(pk__in=batch).delete()

    @admin.display(description="Can it fill a column?")
    def column(self, category: Any) -> str:
        problem = category.stock.problem
        return format_html("{} {}", badge("No", "problem"), problem) if problem else badge("Yes", "published")

    @admin.display(description="Clues")
    def all_clues(self, category: Category) -> str:
        return _clues_link(category, "Show all")

    @admin.action(description="Retire every clue in the selected categories", permissions=["change"])
    def retire(self, request: HttpRequest, selected: QuerySet[Category]) -> None:
        set_status(request, Clue.objects.filter(category__in=selected), Status.RETIRED)

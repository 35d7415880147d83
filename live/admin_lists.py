"""Admin lists of tables that grow with every game."""

from functools import cached_property
from typing import Any, TypeVar

from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)

MOST_COUNTED = 1000
ONLY_THE_NEWEST = f"The list holds the newest {MOST_COUNTED:,} that fit the filters."


class NewestOnly(Paginator[Any]):
    """Counting every row would slow each page as the site grows. The filters reach the rest."""

    @cached_property
    def count(self) -> int:
        assert isinstance(self.object_list, QuerySet)
        return self.object_list.order_by()[:MOST_COUNTED].count()


class LongListAdmin(admin.ModelAdmin[M]):
    ordering = ["-id"]
    sortable_by = ["id"]
    paginator = NewestOnly
    list_per_page = 25
    # Nothing here is edited, and carrying the filters in every link takes a sixth of the time.
    preserve_filters = False
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER

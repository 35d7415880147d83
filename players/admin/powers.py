"""Groups, and the permissions that a group or a person can be given."""

from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as stock
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.db.models import QuerySet


def permissions_that_matter() -> QuerySet[Permission]:
    """Django makes four for every table, but only those of tables with a page in the admin are checked."""
    pages = admin.site._registry.values()
    models = [part.model for page in pages for part in (page, *page.inlines)]
    return Permission.objects.filter(content_type__in=ContentType.objects.get_for_models(*models).values())


admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(stock.GroupAdmin):
    def formfield_for_manytomany(self, db_field: Any, request: Any = None, **kwargs: Any) -> Any:
        return super().formfield_for_manytomany(db_field, request, queryset=permissions_that_matter())

"""What the judge's admin pages share."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.html import format_html_join


class RecordAdmin(admin.ModelAdmin[Any]):
    """Only games make these rows, and a game's score depends on them."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


def one_a_line(answers: list[str]) -> str:
    return format_html_join("", "<div>{}</div>", ([answer] for answer in answers))

"""What the bank's three admin pages share."""

from typing import Any, TypeVar

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.admin.views.main import ChangeList
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.template.defaultfilters import pluralize
from django.utils.html import format_html

from jevpardy.bank.audit.queue import MOST_REAUDITED, reauditing
from jevpardy.bank.models import Clue, Finding, Status

M = TypeVar("M", bound=Model)


class BankAdmin(admin.ModelAdmin[M]):
    list_per_page = 50
    show_full_result_count = False

    class Media:
        css = {"all": ["css/curating.css"]}

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        changelist = super().get_changelist_instance(request)
        self.add_figures(list(changelist.result_list))
        return changelist

    def add_figures(self, page: list[Any]) -> None:
        """Annotate one page's rows. Annotating the queryset would compute figures for the whole bank."""


def badge(text: str, tone: str) -> str:
    return format_html('<span class="badge {}">{}</span>', tone, text)


def status_badge(clue: Clue) -> str:
    return badge(clue.get_status_display(), clue.status)


def log_change(request: HttpRequest, clues: QuerySet[Clue], message: str) -> None:
    LogEntry.objects.log_actions(request.user.pk or 0, clues[:MOST_REAUDITED], CHANGE, message)


def set_status(request: HttpRequest, clues: QuerySet[Clue], status: Status) -> None:
    flagged = Finding.objects.open().filter(clue__in=clues).values("clue").distinct().count()
    log_change(request, clues, f"Set the status to {status}.")
    with reauditing(clues):
        count = clues.update(status=status)
    messages.success(request, f"{count:,} clue{pluralize(count, ' is,s are')} now {status}.")
    if flagged and status == Status.PUBLISHED:
        messages.warning(request, f"The audit has open findings on {flagged:,} of them.")

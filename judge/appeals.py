"""Filing an appeal, and deciding it."""

from django.db import transaction
from django.utils import timezone

from judge.models import Appeal, Verdict
from judge.signals import appeal_upheld
from players.models import User


class CannotReview(Exception):
    pass


def file_appeal(verdict: Verdict, user: User) -> Appeal:
    """A verdict has one appeal at most, however often and by whomever it is asked for."""
    return Appeal.objects.get_or_create(verdict=verdict, defaults={"filed_by": user})[0]


@transaction.atomic
def review(appeal: Appeal, reviewer: User, *, uphold: bool) -> None:
    if appeal.filed_by_id == reviewer.pk and not reviewer.is_superuser:
        raise CannotReview(f"{appeal} is your own, so someone else must review it.")
    status = Appeal.Status.UPHELD if uphold else Appeal.Status.DENIED
    still_open = Appeal.objects.open().filter(pk=appeal.pk)
    if not still_open.update(status=status, reviewed_by=reviewer, reviewed=timezone.now()):
        raise CannotReview(f"{appeal} has already been reviewed.")
    if uphold:
        verdict = Verdict.objects.get(pk=appeal.verdict_id)
        verdict.correct, verdict.overturned = not verdict.correct, True
        verdict.save(update_fields=["correct", "overturned"])
        appeal_upheld.send(Verdict, verdict=verdict)

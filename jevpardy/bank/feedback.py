"""What games teach the bank: rulings on responses, and players' reports."""

from django.db import transaction

from jevpardy.bank.entries import MAX_ANSWER, tidy
from jevpardy.bank.models import MAX_REASON, Clue, Finding
from jevpardy.bank.responses import among, gist, unasked
from players.models import User


@transaction.atomic
def rule_on(clue_id: int | None, response: str, accepted: bool) -> bool:
    """Make the judge accept or reject this response from now on.

    Returns False, having changed nothing, if the clue has gone or its own answer would be rejected.
    """
    response = unasked(tidy(response))[:MAX_ANSWER].rstrip()
    clue = _lock(clue_id)
    if not response or not clue or (not accepted and among([response], [clue.answer])):
        return False
    same = [other.pk for other in clue.alternatives.all() if gist(other.text) == gist(response)]
    if not clue.alternatives.filter(pk__in=same).update(accepted=accepted):
        clue.alternatives.create(text=response, accepted=accepted)
    return True


@transaction.atomic
def report_clue(clue_id: int | None, user: User, reason: str) -> None:
    """Put a clue in the audit queue. A person counts once for each clue, with their latest reason."""
    if not (clue := _lock(clue_id)):
        return
    report, _ = clue.reports.update_or_create(user=user, defaults={"reason": tidy(reason)[:MAX_REASON]})
    count = clue.reports.count()
    detail = f"{count} players, most recently: {report}" if count > 1 else f"One player: {report}"
    clue.findings.update_or_create(
        kind=Finding.Kind.REPORTED, defaults={"detail": detail, "dismissed": False}
    )


def _lock(clue_id: int | None) -> Clue | None:
    return Clue.objects.select_for_update().filter(pk=clue_id).first() if clue_id else None

"""What follows from an upheld appeal: the clue learns, and the score and the ladder are put right."""

from typing import Any

from jevpardy import ladder, tallies
from jevpardy.bank.entries import hash_answer
from jevpardy.bank.feedback import rule_on
from jevpardy.bank.models import Clue
from jevpardy.models import Attempt
from jevpardy.rebuilding import rebuild_soon
from jevpardy.rooms import results, seating
from jevpardy.rules.entrant import Result
from judge.models import Verdict


def follow_verdict(verdict: Verdict, **_: Any) -> None:
    if attempt := Attempt.objects.filter(verdict=verdict).select_related("square").first():
        _rescore(attempt, Result.RIGHT if verdict.correct else Result.WRONG)
    # Last, as a game that is ending also takes its room, then the ladder, then its clues.
    if _has_the_same_answer(verdict):
        rule_on(verdict.clue_id, verdict.response, verdict.correct)


def _has_the_same_answer(verdict: Verdict) -> bool:
    """A ruling on the clue as it was played says nothing of one that now asks for something else."""
    return Clue.objects.filter(pk=verdict.clue_id or 0, answer_hash=hash_answer(verdict.answers[0])).exists()


def _rescore(attempt: Attempt, result: Result) -> None:
    room = seating.locked(attempt.square.room_id)
    # A game is tallied when it ends.
    tallied = Attempt.objects.filter(pk=attempt.pk, seat__finish_order__isnull=False)
    tallies.add(tallied, sign=-1)
    attempt.outcome, attempt.points = result, result.points(attempt.square.value)
    attempt.save()
    tallies.add(tallied)
    results.add_up(room.pk)
    if room.finish_order:
        ladder.place(room)
        rebuild_soon()
    else:
        seating.tell_job_to_reload(room)

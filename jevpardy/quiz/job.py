"""Runs a comparison as a durable job. After a restart it asks only what has no result yet."""

import asyncio
from dataclasses import asdict
from functools import partial

from jevpardy.quiz.models import Comparison, Result, Sitting
from jevpardy.quiz.papers import QuizClue
from jevpardy.quiz.sitting import Candidate, Halted, Mark, sit
from live.db import in_db
from live.jobs import Lease
from players.calls import Budget, CallContext


async def run_comparison(lease: Lease) -> None:
    comparison = await in_db(Comparison.objects.get, pk=lease.subject_id)
    budget = Budget(comparison.key, comparison.budget_usd, "The comparison's budget")
    context = CallContext("quiz", comparison.key, sponsor_id=comparison.creator_id, budget=budget)
    one_at_a_time = asyncio.Lock()

    async def record(sitting: Sitting, number: int, mark: Mark) -> None:
        async with one_at_a_time:
            await lease.commit(Result(sitting=sitting, number=number, mark=asdict(mark)).save)

    for sitting, clues in await in_db(_work_left, comparison):
        try:
            await sit(Candidate(sitting.player, sitting.decoder), clues, context, partial(record, sitting))
        except Halted as reason:
            sitting.halted = str(reason)
            await lease.commit(sitting.save)
    await lease.commit(partial(Comparison.objects.filter(pk=comparison.pk).update, finished=True))


def _work_left(comparison: Comparison) -> list[tuple[Sitting, dict[int, QuizClue]]]:
    clues = dict(enumerate(map(QuizClue.model_validate, comparison.clues)))
    work = []
    for sitting in comparison.sittings.filter(halted="").select_related("player"):
        done = set(sitting.results.values_list("number", flat=True))
        work.append((sitting, {number: clue for number, clue in clues.items() if number not in done}))
    return work

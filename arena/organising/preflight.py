"""Tries each model on a few positions, so that a starved or misconfigured one costs cents, not a match."""

import asyncio
import random
from dataclasses import dataclass

from arena.models import Fault, Match
from arena.organising import schedule
from arena.position import Position
from arena.refereeing import harness
from arena.refereeing.spend import Spend
from live.db import in_db
from live.jobs import Lease
from players.calls import CallContext, CallFailed, OverBudget
from players.models import Player

# An opening, an ending, and between them a tangle in which a reasoning model thinks longest.
POSITIONS = (
    "rnbqkb1r/pppp1ppp/5n2/4p3/4P3/2N5/PPPP1PPP/R1BQKBNR w KQkq - 2 3",
    "r1b2rk1/pp1nqppp/2pbpn2/3p4/2PPP3/2NB1N2/PPQ2PPP/R1B2RK1 b - - 0 10",
    "8/5pk1/6p1/R7/5P2/6PK/r7/8 w - - 4 45",
)
STARVED = (Fault.TRUNCATED, Fault.EMPTY)


@dataclass(frozen=True, slots=True)
class Finding:
    note: str
    fit: bool
    out_of_money: bool = False


async def run(lease: Lease) -> None:
    match = await in_db(Match.objects.with_players().get, pk=lease.subject_id)
    if match.status != Match.Status.PREFLIGHT:
        return
    models = [player for player in dict.fromkeys(match.players) if not player.is_bot]
    findings = await asyncio.gather(*(_examine(match, player) for player in models))
    await lease.commit(lambda: _conclude(schedule.lock(match.pk), findings))


async def _examine(match: Match, player: Player) -> Finding:
    """Illegal and unparsable replies are how the model plays, so they are noted and stop nothing."""
    spend, terms = Spend(), harness.Terms.of(match)
    context = CallContext("preflight", match.key, 0, match.creator_id, match.budget, tally=spend)
    rng = random.Random(match.seed)
    try:
        turns = [await harness.ask_move(player, Position(fen), terms, rng, context) for fen in POSITIONS]
    except CallFailed as failure:
        return Finding(str(failure), fit=False, out_of_money=isinstance(failure, OverBudget))
    failed = [turn.rejected for turn in turns if turn.pick is None]
    if any(all(attempt["fault"] in STARVED for attempt in attempts) for attempts in failed):
        advice = "Lower its reasoning effort, or skip the preflight."
        return Finding(f"{player.name} runs out of tokens or says nothing. {advice}", fit=False)
    note = f"{player.name} gave a valid move in {len(turns) - len(failed)} of {len(turns)} positions"
    note += f", as {' + '.join(sorted(spend.models))}" if spend.models else ""
    return Finding(f"{note}, in {spend.seconds / len(turns):.1f} s a move.", fit=True)


def _conclude(match: Match, findings: list[Finding]) -> None:
    match.preflight_notes = [finding.note for finding in findings]
    problems = dict.fromkeys(finding.note for finding in findings if not finding.fit)
    if match.status != Match.Status.PREFLIGHT:
        match.save()
    elif problems:
        only_money = all(finding.fit or finding.out_of_money for finding in findings)
        reason = " ".join(f"{problem.rstrip('.')}." for problem in problems)
        schedule.pause(match, reason, out_of_money=only_money)
    else:
        match.status = Match.Status.RUNNING
        schedule.advance(match)

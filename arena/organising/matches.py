"""Creating, starting, pausing, resuming and stopping matches. A refusal raises NotAllowed."""

from collections.abc import Sequence
from typing import Any

import chess
from django.conf import settings
from django.db import transaction

from arena.errors import NotAllowed
from arena.models import Game, Match, Seat, Termination
from arena.organising import rights, schedule, terms
from arena.organising.quote import quote
from arena.position import Ending
from arena.protocols import PROMPT_VERSION
from arena.refereeing.records import Table
from live import jobs
from live.models import Job
from players.models import Player, User

# People do not run up a bill by playing on, so their games are hardly ever cut short.
PERSON_MAX_MOVES = 300


@transaction.atomic
def create(match: Match, players: Sequence[Player]) -> Match:
    """Save an unsaved match as a draft, which can be quoted and then started."""
    terms.check_available(players)
    terms.settle(match, players)
    rights.count_draft(match)
    match.versions = {
        "python-chess": chess.__version__,
        "prompts": PROMPT_VERSION,
        "jevarena": settings.VERSION,
    }
    match.save()
    Seat.objects.bulk_create(Seat(match=match, player=player) for player in players)
    return match


@transaction.atomic
def start_game(white: Player, black: Player, creator: User, **fields: Any) -> Game:
    """A lone game, paced for watching. `fields` are those of its Match."""
    if white.is_person or black.is_person:
        fields.setdefault("max_moves", PERSON_MAX_MOVES)
    return start(create(Match(kind=Match.Kind.GAME, creator=creator, **fields), [white, black])).games.get()


@transaction.atomic
def start(match: Match, *, attended: bool = False) -> Match:
    match = schedule.lock(match.pk)
    if match.status != Match.Status.DRAFT:
        raise NotAllowed("This match has already started.")
    rights.count_games(match)
    Game.objects.bulk_create(schedule.plan(match))
    return _run(match, attended)


@transaction.atomic
def pause(match: Match, reason: str = "Paused by hand.") -> Match:
    match = schedule.lock(match.pk)
    if match.is_running:
        schedule.pause(match, reason)
    return match


@transaction.atomic
def resume(
    match: Match, *, budget_usd: float | None = None, preflight: bool = True, attended: bool = False
) -> Match:
    """Go on after a pause, or after the process that ran it was killed. The budget covers the whole match."""
    match = schedule.lock_with_jobs(match)
    if match.status in (Match.Status.DRAFT, Match.Status.FINISHED):
        raise NotAllowed(f"This match is {match.get_status_display().lower()}.")
    if budget_usd is not None:
        if match.budget_usd is None:
            raise NotAllowed("This match draws on the daily caps, so it has no budget to change.")
        if budget_usd < match.budget_usd:
            # Games that are still running hold the higher limit, until they start afresh.
            jobs.wake(schedule.jobs_of(match).active())
        match.budget_usd = budget_usd
        terms.check_fields(match)
    match.preflight &= preflight
    jobs.resume(schedule.jobs_of(match), attended=attended)
    return _run(match, attended)


@transaction.atomic
def stop(match: Match) -> Match:
    """End it for good. Games in play are aborted with no result, and those not begun are dropped."""
    match = schedule.lock_with_jobs(match)
    if match.status == Match.Status.FINISHED:
        return match
    jobs.retire(schedule.jobs_of(match).exclude(state=Job.State.DONE))
    schedule.cancel_waiting(match, Match.Ending.STOPPED)
    match.status = Match.Status.PAUSED
    schedule.advance(match)
    for game_id in list(match.games.unfinished().values_list("pk", flat=True)):
        Table.load(game_id).finish(Ending(Termination.ABORTED))
    return schedule.lock(match.pk)


def halt_all(player: Player) -> None:
    """Of a person who is banned or deleted. A match with a budget is only paused, for another to take up."""
    unfinished = [*Match.RUNNING_STATUSES, Match.Status.PAUSED]
    for match in Match.objects.filter(creator__player=player, status__in=unfinished):
        if match.budget_usd is None:
            stop(match)
        else:
            pause(match, "Whoever started it can no longer run it.")


def _run(match: Match, attended: bool) -> Match:
    players = match.players
    terms.check_available(players)
    rights.check_load(match)
    if match.budget and match.kind != Match.Kind.GAME:
        match.game_usd = quote(match, players).per_game_usd
    match.attended, match.pause_reason, match.out_of_money = attended, "", False
    has_models = any(player.is_hosted or player.is_local for player in players)
    if match.preflight and has_models and not match.games.begun().exists():
        match.status = Match.Status.PREFLIGHT
        match.save()
        _run_job(match.key, group=match.key, attended=attended)
    else:
        match.status = Match.Status.RUNNING
        schedule.advance(match)
    if attended:
        _run_job(f"orphan.{match.pk}")
    return match


def _run_job(key: str, *, group: str = "", attended: bool = False) -> None:
    if (earlier := Job.objects.filter(key=key)).update(attended=attended):
        jobs.wake(earlier)
    else:
        jobs.enqueue(key, group=group, attended=attended)

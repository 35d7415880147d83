"""Plays a match in this process, with a progress bar."""

import asyncio
import gc
import signal
import sys
from contextlib import suppress

from django.db.models import Sum
from tqdm import tqdm

from arena.models import Match
from arena.organising import matches, schedule
from live import hub
from live.db import in_db
from live.models import Job
from live.runner import Runner
from players.formats import usd
from players.ledger import spent_usd

INTERRUPTED = "Interrupted."
REFRESH_SECONDS = 0.5


def attend(match: Match) -> Match:
    """Returns once the match is finished or paused. Ctrl-C and SIGTERM pause it."""
    # What is loaded by now lives for good, so the collector need not scan it again.
    gc.freeze()
    try:
        asyncio.run(_play(match))
    except (KeyboardInterrupt, asyncio.CancelledError):
        return matches.pause(match, INTERRUPTED)
    parked = schedule.jobs_of(match).filter(state=Job.State.PARKED).first()
    if parked:
        return matches.pause(match, f"{parked.key} keeps failing: {parked.error.strip().splitlines()[-1]}")
    match.refresh_from_db()
    return match


async def _play(match: Match) -> None:
    playing = asyncio.create_task(hub.relayed(Runner(match.key).run()))
    with suppress(NotImplementedError):  # Windows has no such signal.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, playing.cancel)
    progress = asyncio.create_task(_show_progress(match))
    try:
        await playing
    finally:
        progress.cancel()


async def _show_progress(match: Match) -> None:
    notes = match.preflight_notes
    with tqdm(total=match.games_planned, initial=match.games_finished, unit="game", disable=None) as bar:
        while True:
            match, state = await in_db(_progress, match.pk)
            if match.preflight_notes != notes and match.status == Match.Status.RUNNING:
                notes = match.preflight_notes
                bar.write("\n".join(f"Preflight: {note}" for note in notes), sys.stderr)
            bar.leave, bar.total = False, match.games_planned
            bar.update(match.games_finished - bar.n)
            bar.set_postfix_str(state)
            await asyncio.sleep(REFRESH_SECONDS)


def _progress(match_id: int) -> tuple[Match, str]:
    match = Match.objects.get(pk=match_id)
    if match.status == Match.Status.PREFLIGHT:
        return match, "preflight"
    plies = match.games.live().aggregate(plies=Sum("plies", default=0))["plies"]
    return match, f"{plies} plies in play, at most {usd(spent_usd(match.key))}"

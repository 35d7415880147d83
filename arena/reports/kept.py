"""A match's report for its page. A large match's takes too long for a request, so a job works it out."""

import asyncio
import time
from dataclasses import dataclass, replace

from django.db import connection
from pydantic import TypeAdapter

from arena import followups
from arena.models import KeptReport, Match
from arena.reports.bundle import Bundle
from arena.reports.collect import bundle_of
from arena.reports.findings import Report
from arena.reports.report import report_on
from live import jobs

REST_TO_WORK = 4


@dataclass(frozen=True, slots=True)
class Edition:
    """A report, with the bundle that it came from less its games."""

    name: str
    bundle: Bundle
    report: Report


_EDITION = TypeAdapter(Edition)


def latest(match: Match) -> Edition | None:
    """If it is missing or out of date, a new one is on its way."""
    if match.games_finished <= followups.MOST_GAMES_REPORTED_AT_ONCE:
        return _work_out(match)
    kept = KeptReport.objects.filter(match=match).first()
    edition = _EDITION.validate_json(kept.edition) if kept else None
    names = {(player.slug, player.name) for player in match.players}
    if not edition or edition.name != match.edition or not names.issubset(edition.bundle.players.items()):
        followups.request_report(match)
    return edition


async def job(lease: jobs.Lease) -> None:
    """It rests before it ends, so that a match's watchers cannot keep a core busy."""
    started = time.monotonic()
    await lease.commit((await asyncio.to_thread(_on_a_thread, lease.subject_id)).save)
    await asyncio.sleep(REST_TO_WORK * (time.monotonic() - started))


def to_keep(match: Match) -> KeptReport:
    return KeptReport(match=match, edition=_EDITION.dump_json(_work_out(match)).decode())


def _on_a_thread(match_id: int) -> KeptReport:
    try:
        return to_keep(Match.objects.with_players().get(pk=match_id))
    finally:
        connection.close()


def _work_out(match: Match) -> Edition:
    # The name first, so that it is never newer than what the report holds.
    name, bundle = match.edition, bundle_of(match)
    return Edition(name, replace(bundle, games=[]), report_on(bundle))

"""A suite run's figures, for the page and the terminal."""

from collections.abc import Iterator

from django.db.models import Count, F, Q

from arena.models import SuiteRun
from arena.reports.figures import duration, share
from arena.reports.tables import Table
from players.formats import usd
from players.intervals import wilson

RATING_BAND = 400


def bounds(solved: int, tried: int) -> str:
    return "{:.0%} to {:.0%}".format(*wilson(solved, tried)) if tried else "–"


def caution(run: SuiteRun) -> str:
    notes = []
    if run.tried < run.planned:
        notes.append(f"Only {run.tried:,} of {run.planned:,} positions were answered. {run.stop_reason}")
    if run.hinted and run.suite != SuiteRun.Suite.LEGAL:
        notes.append("Hints flag every mate in one, so this partly measures reading the flags.")
    return " ".join(notes).strip()


def tables_of(run: SuiteRun) -> Iterator[Table]:
    legality = run.suite == SuiteRun.Suite.LEGAL
    rows = [
        ["Positions", f"{run.tried:,}"],
        [
            "Legal at the first try" if legality else "Solved",
            f"{run.solved:,} ({share(run.solved, run.tried)})",
        ],
        ["95% interval", bounds(run.solved, run.tried)],
        *([] if legality else [["Random moves would solve", share(run.chance, run.tried)]]),
        ["Invalid replies", f"{run.invalid_replies:,}"],
        ["Calls", f"{run.calls:,}"],
        ["Cost", usd(run.cost_usd)],
        ["Latency a call", duration(run.seconds / run.calls) if run.calls else "–"],
        ["Seed", str(run.seed)],
    ]
    yield Table(run.get_suite_display(), ["Measure", run.player.name], rows, run.configuration)
    if run.suite == SuiteRun.Suite.PUZZLES and run.tried:
        bands = run.trials.values_list(F("rating") / RATING_BAND).order_by()
        counts = sorted(bands.annotate(tried=Count("pk"), right=Count("pk", filter=Q(solved=True))))
        rows = [
            [
                f"{band * RATING_BAND} to {(band + 1) * RATING_BAND - 1}",
                str(n),
                share(right, n),
                bounds(right, n),
            ]
            for band, n, right in counts
        ]
        yield Table("By puzzle rating", ["Rating", "Puzzles", "Solved", "95% interval"], rows)

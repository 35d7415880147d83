import asyncio
import json
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from arena.management.lookups import machine_called
from arena.models import Hints, Protocol, SuiteRun
from arena.models.match import DEFAULT_BUDGET_USD, new_seed
from arena.refereeing import harness
from arena.reports.text import lay_out
from arena.suites import summary
from arena.suites.lichess import HIGHEST_RATING
from arena.suites.running import Sitting, draw_puzzles

RANGES = {
    "positions": (1, 10_000),
    "budget": (0, 1_000_000),
    "seed": (0, 10**18),
    "min_rating": (0, HIGHEST_RATING),
    "max_rating": (0, HIGHEST_RATING),
}
FIGURES = [
    "id",
    "suite",
    "configuration",
    "seed",
    "planned",
    "tried",
    "solved",
    "invalid_replies",
    "calls",
    "cost_usd",
]


class Command(BaseCommand):
    help = "Test a player on fresh positions (legal, mate) or on imported puzzles."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("suite", choices=SuiteRun.Suite.values)
        parser.add_argument("slug", metavar="PLAYER")
        parser.add_argument("--positions", type=int, default=100)
        parser.add_argument("--protocol", choices=Protocol.values, help="blind for legal, otherwise choice")
        parser.add_argument("--hints", choices=Hints.values, default=Hints.NONE)
        parser.add_argument("--budget", type=float, default=DEFAULT_BUDGET_USD, metavar="USD")
        parser.add_argument("--seed", type=int, default=new_seed(), help="the same seed, the same positions")
        parser.add_argument("--min-rating", type=int, default=0, help="of the puzzles")
        parser.add_argument("--max-rating", type=int, default=HIGHEST_RATING)
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, suite: str, slug: str, **options: Any) -> None:
        for name, (least, most) in RANGES.items():
            if not least <= options[name] <= most:
                raise CommandError(f"--{name.replace('_', '-')} must be from {least} to {most:,}.")
        player = machine_called(slug)
        if reason := harness.unavailable_reason(player):
            raise CommandError(reason)
        planned, seed, puzzles = options["positions"], options["seed"], []
        if suite == SuiteRun.Suite.PUZZLES:
            puzzles = draw_puzzles(planned, seed, options["min_rating"], options["max_rating"])
            if not (planned := len(puzzles)):
                raise CommandError(
                    "There are no puzzles in that range of ratings. Add some with import_puzzles."
                )
        usual_protocol = Protocol.BLIND if suite == SuiteRun.Suite.LEGAL else Protocol.CHOICE
        terms = harness.Terms(options["protocol"] or usual_protocol, options["hints"])

        run = SuiteRun.objects.create(
            suite=suite,
            player=player,
            seed=seed,
            budget_usd=options["budget"],
            planned=planned,
            hinted=harness.configuration(player, terms)["hints"] == Hints.FLAGS,
        )
        with tqdm(total=planned, unit="position", disable=None) as progress:
            asyncio.run(Sitting(run, terms, puzzles).play(progress.update))
        self.stdout.write(
            self._as_json(run) if options["json"] else "\n\n".join(map(lay_out, summary.tables_of(run)))
        )
        if run.stop_reason:
            raise CommandError(summary.caution(run))
        if caution := summary.caution(run):
            self.stderr.write(caution)

    def _as_json(self, run: SuiteRun) -> str:
        trials = run.trials.values("fen", "puzzle", "rating", "played", "expected", "problem", "solved")
        figures = {name: getattr(run, name) for name in FIGURES}
        return json.dumps({"player": run.player.slug, **figures, "positions": list(trials)})

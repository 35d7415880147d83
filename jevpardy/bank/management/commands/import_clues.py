import os
from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

from django.core.management import BaseCommand, CommandError

from jevpardy.bank.importing.limits import MAX_CLUES, MAX_MEGABYTES, BadFile, check_size
from jevpardy.bank.importing.plan import Plan, plan_import
from jevpardy.bank.importing.saving import apply_import
from jevpardy.bank.progress import on_stderr

LISTED = 20


class Command(BaseCommand):
    help = (
        "Import clues from CSV, TSV, xlsx or JSON, all or nothing. "
        f"A file may have up to {MAX_MEGABYTES} MB and {MAX_CLUES:,} clues."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file")
        parser.add_argument("--dry-run", action="store_true", help="Show what would happen; change nothing.")

    def handle(self, *args: Any, file: str, dry_run: bool, **options: Any) -> None:
        try:
            with open(file, "rb") as opened:
                check_size(os.fstat(opened.fileno()).st_size)
                plan = plan_import(opened, on_stderr)
            if not dry_run:
                apply_import(plan, on_stderr)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except BadFile as error:
            raise CommandError(f"{error} Nothing was imported.") from error
        self._report(plan, dry_run)

    def _report(self, plan: Plan, dry_run: bool) -> None:
        if dry_run:
            self._list(
                "add", [f"{r.where}: {r.category}, {r.value}: {r.clue} = {r.answer}" for r in plan.added]
            )
        self._list("change", [f"{change.new.where}: {change}" for change in plan.changed])
        self._list("skip", [f"{skip.where}: {skip.reason}" for skip in plan.skipped])
        self._list("flag", [f"{row.where}: {flag.detail}" for row, flags in plan.flagged for flag in flags])
        self.stdout.write(
            f"{'Dry run, nothing saved' if dry_run else 'Imported'} ({plan.format}): "
            f"{len(plan.added):,} added ({plan.drafts:,} as drafts), "
            f"{len(plan.changed):,} changed, {len(plan.skipped):,} skipped."
        )
        if plan.revalued:
            self.stdout.write(f"Missing or foreign values mapped onto 100 to 500: {plan.revalued:,}.")

    def _list(self, verb: str, lines: Sequence[str]) -> None:
        for line in lines[:LISTED]:
            self.stdout.write(f"{verb:7}{line}")
        if len(lines) > LISTED:
            self.stdout.write(f"{verb:7}and {len(lines) - LISTED:,} more")

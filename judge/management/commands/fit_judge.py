from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from judge import calibration
from judge.casefiles import BUILT_IN, load_examples
from judge.fitting import fit
from judge.management.base import FileCommand
from judge.models import Appeal
from judge.reports import as_text
from judge.scorer import WEIGHTS, save


class Command(FileCommand):
    help = "Refit the calibrated model on these cases and the built-in ones. Prints cross-validated figures."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, help="labelled JSON Lines, or folders of them")
        parser.add_argument("--appeals", action="store_true", help="also learn from the reviewed appeals")
        parser.add_argument("--output", type=Path, default=WEIGHTS, help="default: the weights in use")
        parser.add_argument("--dry-run", action="store_true", help="write nothing")

    def handle(self, *, files: list[Path], appeals: bool, output: Path, dry_run: bool, **_: Any) -> None:
        if not (files or appeals or dry_run):
            raise CommandError("Name the files to fit on, or use --appeals or --dry-run.")
        examples = load_examples([*files, BUILT_IN]) + (Appeal.objects.examples() if appeals else [])
        scorer, held_out = fit(examples)
        self.stdout.write(as_text(calibration.report(examples, held_out)))
        if not dry_run:
            save(scorer, output)
            self.stderr.write(f"Wrote {output}. A running server needs a restart.", self.style.SUCCESS)

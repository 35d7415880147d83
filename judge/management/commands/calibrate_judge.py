import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from judge import calibration
from judge.casefiles import load_examples
from judge.management.base import JudgingCommand
from judge.models import Appeal
from judge.reports import as_text


class Command(JudgingCommand):
    help = "Score a judge on labelled cases: accuracy, errors, reliability and the best threshold."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, help="or folders; with none, the reviewed appeals")
        parser.add_argument("--json", action="store_true", dest="as_json")
        super().add_arguments(parser)

    def handle(self, *, files: list[Path], as_json: bool, **options: Any) -> None:
        examples = load_examples(files) if files else Appeal.objects.examples()
        if not examples:
            raise CommandError(
                "No cases were found." if files else "No appeal has been reviewed yet. Name a file."
            )
        rulings = self.rule_all([example.case for example in examples], options)
        report = calibration.report(examples, rulings)
        self.stdout.write(json.dumps(asdict(report)) if as_json else as_text(report))

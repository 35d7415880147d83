import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import CommandParser

from judge.casefiles import read_rows
from judge.management.base import JudgingCommand


class Command(JudgingCommand):
    help = "Rule on JSON Lines of {id, category, clue, answers, response}. Prints one verdict a line."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="or - for standard input")
        super().add_arguments(parser)

    def handle(self, *, file: str, **options: Any) -> None:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as lines:
            rows = [
                (number if row.id is None else row.id, row.case) for number, row in read_rows(lines, file)
            ]
        rulings = self.rule_all([case for _, case in rows], options)
        for (name, _), ruling in zip(rows, rulings, strict=True):
            self.stdout.write(json.dumps({"id": name, **asdict(ruling)}))

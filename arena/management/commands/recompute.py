import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from arena.reports import recompute
from arena.reports.report import report_on
from arena.reports.text import describe_bundle


class Command(BaseCommand):
    help = "Replay the games of an exported JSON bundle and work out its report again."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--json", action="store_true", dest="as_json")

    def handle(self, *args: Any, file: Path, as_json: bool, **options: Any) -> None:
        try:
            bundle = recompute.load(file.read_bytes())
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except recompute.BadBundle as error:
            raise CommandError(f"{file}: {error}") from error
        self.stdout.write(json.dumps(asdict(report_on(bundle))) if as_json else describe_bundle(bundle))

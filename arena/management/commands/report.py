from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from arena.management.lookups import match_numbered
from arena.reports import formats, text


class Command(BaseCommand):
    help = "Print a match's report, or export its games."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("match_id", metavar="ID", type=int)
        parser.add_argument(
            "--format",
            choices=["text", "json", "csv", "pgn"],
            default="text",
            help="json is the bundle, from which `recompute` gives the same report",
        )

    def handle(self, *args: Any, match_id: int, format: str, **options: Any) -> None:
        match = match_numbered(match_id)
        if format == "text":
            self.stdout.write(text.describe(match))
        else:
            for piece in formats.of_match(match, format):
                self.stdout.write(piece, ending="")

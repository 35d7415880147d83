import sys
import time
from argparse import ArgumentParser
from itertools import islice
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from arena.models import Puzzle
from arena.reports.figures import counted
from arena.suites import lichess
from live.batches import batches

MOST_PUZZLES = 500_000
# Between writes, so that games get their turn at SQLite's one lock.
REST_SECONDS = 0.02


class Command(BaseCommand):
    help = "Import puzzles from Lichess's CSV. One bad line and nothing is imported."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="unpacked, in UTF-8; - reads standard input")
        parser.add_argument("--limit", type=int, default=20_000, help="how many to read from the top")

    def handle(self, *args: Any, file: str, limit: int, **options: Any) -> None:
        if not 1 <= limit <= MOST_PUZZLES:
            raise CommandError(f"--limit must be from 1 to {MOST_PUZZLES:,}.")
        try:
            with open(sys.stdin.fileno() if file == "-" else file, encoding="utf-8-sig", newline="") as lines:
                found = lichess.read(lines)
                puzzles = {each.pk: each for each in tqdm(islice(found, limit), unit="puzzle", disable=None)}
                if next(found, None):
                    self.stderr.write(f"Stopped after {counted(limit, 'puzzle')}. Raise --limit for more.")
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except UnicodeDecodeError as error:
            raise CommandError(f"{file} is not UTF-8 text. Unpack it, or save it as CSV UTF-8.") from error
        except lichess.BadPuzzleFile as error:
            raise CommandError(f"{error} Nothing was imported.") from error
        if not puzzles:
            raise CommandError(f"{file} holds no puzzles.")
        before = Puzzle.objects.count()
        for batch in batches(puzzles.values(), 1000):
            Puzzle.objects.bulk_create(
                batch, update_conflicts=True, unique_fields=["id"], update_fields=["fen", "moves", "rating"]
            )
            time.sleep(REST_SECONDS)
        self.stdout.write(f"Read {counted(len(puzzles), 'puzzle')}: {Puzzle.objects.count() - before:,} new.")

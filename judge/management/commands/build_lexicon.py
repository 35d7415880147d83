from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from judge.lexicon import TABLE
from judge.management.base import FileCommand
from judge.wordnet import build


class Command(FileCommand):
    help = "Rebuild the judge's table of names and nouns from WordNet's database files."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", type=Path, help="holds data.noun; /usr/share/wordnet on Debian")
        parser.add_argument("--output", type=Path, default=TABLE, help="default: the table in use")

    def handle(self, *, folder: Path, output: Path, **_: Any) -> None:
        try:
            count = build(folder, output)
        except (LookupError, ValueError):
            raise CommandError(f"The files in {folder} are not in WordNet 3.0's format.") from None
        self.stdout.write(f"Wrote {count:,} nouns and names to {output}.")

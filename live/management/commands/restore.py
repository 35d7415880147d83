from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DataError, IntegrityError

from live.backups import restore


class Command(BaseCommand):
    help = "Load a backup into the site's database. With DATABASE_URL set, this moves a site to Postgres."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="made by `backup`")
        parser.add_argument("--replace", action="store_true", help="discard the site that the database holds")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            restore(file, replace=replace)
        except (DataError, IntegrityError) as error:
            raise CommandError(
                f"Postgres refused a row, so nothing changed: {' '.join(str(error).split())}"
            ) from error
        self.stdout.write(f"Restored {file}.")

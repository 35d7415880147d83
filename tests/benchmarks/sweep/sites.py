"""The two generated sites. They are kept, and made again only on a new day or for a new schema."""

import hashlib
import shutil
import sys

from django.db import connection, transaction
from django.utils import timezone

from live.setup import prepare_database
from tests.benchmarks.generator import add_up, generate
from tests.benchmarks.generator.bulk import unguarded
from tests.site import ROOT, Site

SIZES = (1000, 100_000)


class GeneratedSite(Site):
    def __init__(self, folder, games):
        super().__init__(folder.resolve() / f"{games}-games")
        self.games, self.database = games, self.data_dir / "jevarena.sqlite3"
        stamp = self.data_dir / "generated"
        if not stamp.exists() or stamp.read_text() != _edition():
            self._generate()
            stamp.write_text(_edition())

    def connect(self):
        """Point this process at it, on a new connection, as the server gives each request."""
        connection.close()
        connection.settings_dict["NAME"] = str(self.database)

    def _generate(self):
        print(f"Generating {self.games:,} games in {self.data_dir}", file=sys.stderr)
        shutil.rmtree(self.data_dir, ignore_errors=True)
        self.data_dir.mkdir(parents=True)
        self.connect()
        prepare_database()
        with unguarded():
            generate(self.games)
        with transaction.atomic():
            add_up()


def _edition():
    migrations = sorted(path for pattern in ("*", "*/*") for path in ROOT.glob(f"{pattern}/migrations/0*.py"))
    schema = hashlib.sha256(b"".join(path.read_bytes() for path in migrations)).hexdigest()
    return f"{timezone.localdate()} {schema}"

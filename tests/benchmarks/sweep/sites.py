"""The two generated sites. They are kept and migrated, and made again only on a new day."""

import shutil
import sys
import time

from django.db import connection, transaction
from django.utils import timezone

from live.setup import prepare_database
from tests.benchmarks.generator import add_up, generate
from tests.benchmarks.generator.bulk import unguarded
from tests.site import Site


class GeneratedSite(Site):
    clock = staticmethod(time.process_time)

    def __init__(self, folder, games):
        super().__init__(folder.resolve() / f"{games}-games")
        self.games, self.database = games, self.data_dir / "jevarena.sqlite3"
        stamp, today = self.data_dir / "generated", str(timezone.localdate())
        if not stamp.exists() or stamp.read_text() != today:
            self._generate()
            stamp.write_text(today)
        self.connect()
        prepare_database()

    def connect(self):
        """Point this process at it, on a new connection, as the server gives each request."""
        connection.close()
        connection.settings_dict["NAME"] = str(self.database)

    def scans(self, queries):
        """The large tables that these queries read whole. SQLite does not say."""
        return []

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

"""A generated site, moved to Postgres by `restore`."""

import sys
import time
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.postgresql.base import DatabaseWrapper

from tests.benchmarks.generator.bulk import execute
from tests.site import Site

MOST_ROWS_SCANNED = 5000


class PostgresSite(Site):
    def __init__(self, generated, server):
        url = server.new_database()
        super().__init__(generated.data_dir, DATABASE_URL=url)
        self.games, began = generated.games, time.monotonic()
        self.run("restore", generated.database, timeout=None)
        print(f"Moved {self.games:,} games to Postgres in {time.monotonic() - began:.0f} s", file=sys.stderr)
        address = {"NAME": url.rpartition("/")[2], "USER": "arena", "HOST": "127.0.0.1", "PORT": server.port}
        settings = connections.configure_settings({DEFAULT_DB_ALIAS: address})[DEFAULT_DB_ALIAS]
        self.connection = DatabaseWrapper(settings)
        self.connect()
        execute("VACUUM")  # as autovacuum would soon

    def connect(self):
        """The connection stays open, as the pool's do."""
        connections[DEFAULT_DB_ALIAS] = self.connection

    def clock(self):
        """The CPU time of this process and of the one that serves its connection."""
        self.connection.ensure_connection()
        backend = Path(f"/proc/{self.connection.connection.info.backend_pid}/schedstat")
        return time.process_time() + int(backend.read_text().split()[0]) / 1e9

    def scans(self, queries):
        """The large tables that these queries read whole."""
        reads = [query["sql"] for query in queries if query["sql"].startswith("SELECT")]
        plans = [execute(f"EXPLAIN (ANALYZE, FORMAT JSON) {sql}")[0][0][0]["Plan"] for sql in reads]
        return sorted({table for plan in plans for table in _scanned(plan)})


def _scanned(node):
    rows = node["Actual Loops"] * (node["Actual Rows"] + node.get("Rows Removed by Filter", 0))
    if node["Node Type"] == "Seq Scan" and rows > MOST_ROWS_SCANNED:
        yield node["Relation Name"]
    for child in node.get("Plans", ()):
        yield from _scanned(child)

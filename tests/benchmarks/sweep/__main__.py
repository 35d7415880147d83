import argparse
import re
from contextlib import ExitStack
from pathlib import Path

from tests.benchmarks import scratch, sweep

scratch.set_up()

from tests.benchmarks.sweep import commands, fetching, storage, upkeep
from tests.benchmarks.sweep.postgres import PostgresSite
from tests.benchmarks.sweep.sites import GeneratedSite
from tests.cluster.services import Postgres

PARTS = {
    "pages": fetching.pages,
    "exports": fetching.exports,
    "upkeep": upkeep.upkeep,
    "start": commands.start,
    "commands": commands.commands,
    "storage": storage.storage,
}
ON_POSTGRES = {"pages", "exports"}

parser = argparse.ArgumentParser(description=sweep.__doc__)
parser.add_argument(
    "folder", type=Path, help="keeps the sites between runs; they need 3 GB, and 9 GB during `restore`"
)
parser.add_argument(
    "--part", action="append", choices=PARTS, help="repeat it for several; the default is all"
)
parser.add_argument("--only", default="", type=re.compile, help="a pattern for addresses and commands")
parser.add_argument("--games", type=int, default=100_000, help="on the large site; the small one has 1,000")
parser.add_argument("--postgres", action="store_true", help="time pages and exports on a new Postgres")
options = parser.parse_args()
parts = options.part or (ON_POSTGRES if options.postgres else PARTS)
if options.postgres and not ON_POSTGRES.issuperset(parts):
    parser.error("only pages and exports can be timed on Postgres")
sites = [GeneratedSite(options.folder, games) for games in (1000, options.games)]
with ExitStack() as stack:
    if options.postgres:
        server = stack.enter_context(Postgres())
        sites = [PostgresSite(site, server) for site in sites]
    for part in filter(parts.__contains__, PARTS):
        print(f"\n{part.capitalize()}")
        PARTS[part](sites, options.only.search)

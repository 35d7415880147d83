import argparse
import re
from pathlib import Path

from tests.benchmarks import scratch, sweep

scratch.set_up()

from tests.benchmarks.sweep import commands, fetching, storage, upkeep
from tests.benchmarks.sweep.sites import SIZES, GeneratedSite

PARTS = {
    "pages": fetching.pages,
    "exports": fetching.exports,
    "upkeep": upkeep.upkeep,
    "start": commands.start,
    "commands": commands.commands,
    "storage": storage.storage,
}

parser = argparse.ArgumentParser(description=sweep.__doc__)
parser.add_argument(
    "folder", type=Path, help="keeps the sites between runs; they need 3 GB, and twice that during `backup`"
)
parser.add_argument(
    "--part", action="append", choices=PARTS, help="repeat it for several; the default is all"
)
parser.add_argument("--only", default="", type=re.compile, help="a pattern for addresses and commands")
options = parser.parse_args()
sites = [GeneratedSite(options.folder, games) for games in SIZES]
for part in options.part or PARTS:
    print(f"\n{part.capitalize()}")
    PARTS[part](sites, options.only.search)

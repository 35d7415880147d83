"""Kills a site at random moments under load, then audits it.

    python -m tests.benchmarks.kills [--kills 100] [--cluster]

One kill in five comes while the server is still starting. With --cluster, the victim is one of a web
process and two workers on Postgres and Redis.
"""

import argparse
import asyncio
import contextlib
import random
import signal
import statistics
import sys
import tempfile
from pathlib import Path

from tqdm import tqdm

from tests.cluster.load import ANSWERS, SETTINGS, Load
from tests.cluster.services import Postgres, Redis
from tests.fakes import FakeProcess, Knowing
from tests.site import Site

TARGET_SECONDS = 10


async def kill_at_random(load, sites, kills, rng):
    logs = []
    async with load.on(sites[0].url):
        await load.moves_on()
        for _ in tqdm(range(kills), disable=None):
            victim = rng.choice(sites)
            load.strike(victim.server, signal.SIGKILL)
            victim.server.wait()
            logs.append(victim.log)
            victim.launch(*(["serve", "--port", victim.port] if victim.port else ["worker"]))
            if rng.random() < 0.8:
                await asyncio.to_thread(victim.ready)
                # In a cluster, leases must run out first.
                await asyncio.sleep(rng.uniform(0, 3 if len(sites) == 1 else 8))
            else:
                await asyncio.sleep(rng.uniform(0, 1.5))
        await load.moves_on()
    return logs


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in {"kills": 100, "boards": 20, "rooms": 10, "seed": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--cluster", action="store_true")
    options = parser.parse_args()
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        fake = stack.enter_context(FakeProcess(Knowing(ANSWERS), latency=0.3))
        env = {**fake.env, **SETTINGS}
        if options.cluster:
            env["DATABASE_URL"] = stack.enter_context(Postgres()).url
            env["REDIS_URL"] = stack.enter_context(Redis()).url
        sites = [Site(folder / str(number), **env) for number in range(3 if options.cluster else 1)]
        with contextlib.ExitStack() as running:
            for site in sites:
                running.callback(site.stop)
                (site.launch("worker") if site is not sites[0] else site.launch("serve", "--port", 0)).ready()
            load = Load(sites[0], boards=options.boards, rooms=options.rooms)
            logs = asyncio.run(kill_at_random(load, sites, options.kills, random.Random(options.seed)))
        figures = load.audit(sum(fake.stats()["attempts"].values()))
        faults = [log for log in (*logs, *(site.log for site in sites)) if "Traceback" in log]
    waits = {name: figures.pop(f"{name}_waits") for name in ("chess", "room")}
    print(
        f"{options.kills} kills; every check held.", ", ".join(f"{n} {name}" for name, n in figures.items())
    )
    for name, seconds in waits.items():
        print(
            f"{name}: resumed in {statistics.median(seconds):.1f} s (median), {max(seconds):.1f} s at worst"
        )
    print(f"{len(faults)} logs hold a traceback.", *faults[:3], sep="\n")
    sys.exit(bool(faults) or max(map(max, waits.values())) > TARGET_SECONDS)


if __name__ == "__main__":
    main()

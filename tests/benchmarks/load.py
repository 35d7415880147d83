"""One server on SQLite under load, against fake providers with the latencies that users report.

`rooms` plays trivia rooms beside chess games. `crowd` has many spectators watch one chess game.
Delays are counted from the moment that the fake's reply is due, so they include reading and storing it.
"""

import argparse
import asyncio
import bisect
import contextlib
import gc
import json
import os
import random
import resource
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from players.local.conventions import WRITTEN
from tests.bots import TriviaBot, Watcher, crowd
from tests.fakes import FakeProcess, Knowing
from tests.site import ROOT, Site

ANSWERS = {
    clue["clue"]: clue["answer"]
    for path in (ROOT / "jevpardy/bank/starter").glob("*.jsonl")
    for clue in map(json.loads, path.read_text().splitlines())
}
ROOMY = {
    "JEVARENA_DAILY_CAP_USD": "1000",
    "JEVARENA_PERSON_DAILY_CAP_USD": "100",
    "JEVARENA_CONCURRENCY": "512",
}
RAMP_SECONDS = 20
START_MATCH = """
from arena.organising import matches
players = [Player.objects.get(slug=slug) for slug in ("jev", "gpt-5.4-mini")]
for _ in range({count} // 50):
    match = Match(games_per_pairing=500, parallel=50, budget_usd=500, preflight=False)
    matches.start(matches.create(match, players))
"""
START_GAME = """
from arena.organising import matches
jev = Player.objects.get(slug="jev")
print(matches.start_game(jev, jev, None, max_moves=300).pk)
"""


@dataclass
class Latency:
    """Runs inside the fake, and notes when each of Jev's replies is due."""

    log: Path
    chess_seconds: float = 0.35

    def __call__(self, seen):
        if seen.vendor != "typesafe":
            return random.uniform(0.6, 1.4) * (3.9 if seen.model.endswith("mini") else 1.5)
        clue = seen.body["state"].get("clue", "")
        seconds = 0.19 + seen.billed["input_tokens"] / 100_000 if clue else self.chess_seconds
        about = [question["instructions"] for question in seen.body["questions"].values()]
        written = min(len(one.get(WRITTEN, "")) if isinstance(one, dict) else 0 for one in about)
        with self.log.open("a") as log:
            log.write(json.dumps([clue, written, time.monotonic() + seconds]) + "\n")
        return seconds

    def replies(self):
        return map(json.loads, self.log.read_text().splitlines())


class TimedBot(TriviaBot):
    letters = None

    async def on_event(self, event):
        if event["type"] == "letters" and self.state.get("phase") == "racing":
            self.letters.append((self.state["clue"]["text"], len(event["letters"]), time.monotonic()))
        await super().on_event(event)


class TimedWatcher(Watcher):
    arrivals = None

    async def on_event(self, event):
        if event["type"] == "move":
            self.arrivals.append((event["move"]["ply"], time.monotonic()))


def usage(site):
    """The server's CPU seconds and resident megabytes."""
    fields = Path(f"/proc/{site.server.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK"), int(fields[23]) * 4096 / 1e6


def spread(seconds):
    ordered = sorted(seconds)
    p50, p99, most = (1000 * ordered[int(share * (len(ordered) - 1))] for share in (0.5, 0.99, 1))
    return f"p50 {p50:.1f} ms, p99 {p99:.1f} ms, max {most:.0f} ms (n={len(ordered):,})"


async def keep_playing(site, person, number, letters, buzzes):
    await asyncio.sleep(random.uniform(0, RAMP_SECONDS))
    while True:
        code = await asyncio.to_thread(person.new_room, site.url)
        # Half buzz at once and half late, so that both the buzzer and the speller get used.
        bot = TimedBot(site.url, code, person, ANSWERS, reaction=0.3 if number % 2 else 3, dwell=1.5)
        bot.letters, bot.buzz_seconds = letters, buzzes
        await bot.play()


def letter_delays(letters, replies):
    """Each letter against the latest reply, for its clue, that was asked before it was written."""
    by_clue = defaultdict(list)
    for clue, written, due in sorted(replies, key=lambda reply: reply[2]):
        by_clue[clue].append((due, written))
    for clue, length, arrived in letters:
        earlier = by_clue[clue][: bisect.bisect(by_clue[clue], (arrived,))]
        yield arrived - next(due for due, written in reversed(earlier) if written <= length)


async def rooms(site, latency, options):
    people, letters, buzzes = crowd(site.start(), options.rooms), [], []
    site.python(START_MATCH.format(count=options.games))
    tasks = [asyncio.create_task(keep_playing(site, who, n, letters, buzzes)) for n, who in enumerate(people)]
    await asyncio.sleep(RAMP_SECONDS)
    letters.clear()
    buzzes.clear()
    cpu_before, memory = usage(site)[0], []
    for _ in range(10):
        await asyncio.sleep(options.seconds / 10)
        memory.append(round(usage(site)[1]))
    busy = (usage(site)[0] - cpu_before) / options.seconds
    assert not [task.exception() for task in tasks if task.done()]
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
    site.stop()
    print(f"{options.rooms} rooms beside {options.games} chess games for {options.seconds} s")
    print("  a letter, from chosen to its socket:", spread(letter_delays(letters, latency.replies())))
    print("  a buzz, to its acknowledgement:", spread(buzzes))
    print(f"  server CPU {busy:.0%} of a core; memory in MB at each tenth: {memory}")
    print(
        "  played:",
        site.python(
            "print(Move.objects.count(), 'plies,', Square.objects.filter(closed=True).count(), 'clues')"
        ),
    )


async def spectators(site, latency, options):
    site.start()
    game = site.python(START_GAME)
    async with contextlib.AsyncExitStack() as stack:
        watchers, arrivals = [], []
        for count in (options.spectators // 10, options.spectators):
            while len(watchers) < count:
                watchers.append(TimedWatcher(site.url, f"/ws/chess/{game}/"))
                watchers[-1].arrivals = arrivals
                await stack.enter_async_context(watchers[-1])
                await watchers[-1].until(lambda: watchers[-1].step is not None)
            await asyncio.sleep(2)
            arrivals.clear()
            cpu_before = usage(site)[0]
            await asyncio.sleep(20)
            cpu, due = usage(site)[0] - cpu_before, [reply[2] for reply in latency.replies()]
            delays = [at - due[ply - 1] for ply, at in arrivals]
            print(
                f"{count} spectators: {spread(delays)}; {1e6 * cpu / len(arrivals):.0f} µs of server CPU each"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scene", choices=["rooms", "crowd"])
    for name, default in [("rooms", 100), ("games", 200), ("seconds", 60), ("spectators", 1000)]:
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    # A pause of ours would be counted against the server.
    gc.disable()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with tempfile.TemporaryDirectory() as folder:
        # A lone game waits out its pace, which a slower reply leaves no room for.
        latency = Latency(Path(folder) / "replies", 0.35 if options.scene == "rooms" else 1)
        with FakeProcess(Knowing(ANSWERS), latency=latency) as fake:
            site = Site(Path(folder) / "data", **fake.env, **ROOMY)
            try:
                asyncio.run((rooms if options.scene == "rooms" else spectators)(site, latency, options))
            finally:
                site.stop()
            errors = [line for line in site.log.splitlines() if "ERROR" in line or "is locked" in line]
            print(f"{len(errors)} errors in the server's log", *errors[:5], sep="\n")


if __name__ == "__main__":
    # The fake's process must be able to import Latency, which it could not from __main__.
    from tests.benchmarks.load import main as imported_main

    imported_main()

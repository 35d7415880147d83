"""Stockfish's opinion of every opening in the book."""

import asyncio
import statistics

from tests.benchmarks import scratch

scratch.set_up()

from tests.arena.test_openings import evaluations

if __name__ == "__main__":
    leads = asyncio.run(evaluations(nodes=200_000))
    for name in sorted(leads, key=leads.get):
        print(f"{leads[name]:+4} {name}")
    print(f"Median lead for White: {statistics.median(leads.values())} centipawns")

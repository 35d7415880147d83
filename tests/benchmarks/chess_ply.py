"""CPU time a ply, with storage, ledger and events, beside a bare loop of HTTP call plus move.

Both run in this process, in turns, against one zero-latency fake in another process.
"""

import argparse
import asyncio
import gc
import os
import statistics
import time
from functools import partial

import chess
import httpx

from tests.benchmarks import scratch
from tests.fakes import FakeProcess

MAX_MOVES = 60


async def bare_loop(url, games):
    """The least that a harness can do: send the FEN and the legal moves, and play the answer."""
    plies = 0
    async with httpx.AsyncClient(base_url=url, trust_env=False) as client:
        began = time.process_time()
        for game in range(games):
            board = chess.Board()
            while board.ply() < 2 * MAX_MOVES and not board.is_game_over():
                moves = {move.uci(): None for move in board.legal_moves}
                question = {"type": "choice", "instructions": f"Your move in game {game}?", "criteria": moves}
                body = {"model": "jev-1.14.0", "state": board.fen(), "questions": {"move": question}}
                reply = await client.post("/custom/v1/systemone", json=body)
                board.push_uci(reply.json()["answers"]["move"]["choice"])
            plies += board.ply()
        return (time.process_time() - began) / plies


async def arena(slug, games, stamps=None, **terms):
    """A whole match, from its creation, with one watcher on every game."""
    from live import hub
    from live.db import in_db
    from live.runner import Runner
    from tests.arena.playing import begin

    stamps = [] if stamps is None else stamps

    async def watch(event):
        if event.startswith('{"type":"move"'):
            stamps.append(time.process_time())

    began = time.process_time()
    terms = {"max_moves": MAX_MOVES, "budget_usd": 1000, "games_per_pairing": games, **terms}
    match = await in_db(begin, slug, slug, **terms)
    for game in await in_db(list, match.games.all()):
        await hub.subscribe(game.key, watch)
    await Runner(match.key).run()
    return (time.process_time() - began) / len(stamps)


async def compare(url, rounds, games):
    match = partial(arena, games=games)
    cases = {
        "Jev, choice": partial(match, "jev"),
        "Jev, choice, one game at a time": partial(match, "jev", parallel=1, games=3),
        "Jev, choice with hints": partial(match, "jev", hints="flags"),
        "Jev, score": partial(match, "jev", protocol="score"),
        "GPT, choice": partial(match, "gpt-5.4-mini"),
        "GPT, choice, one game at a time": partial(match, "gpt-5.4-mini", parallel=1, games=3),
        "GPT, compact": partial(match, "gpt-5.4-mini", protocol="compact"),
        "random (no call)": partial(match, "random"),
    }
    for case in cases.values():
        await case(max_moves=2)
    gc.freeze()
    print(f"{'CPU a ply, median of rounds':34}{'ms':>6}{'bare ms':>9}{'ratio':>7}")
    for name, case in cases.items():
        pairs = [(await case(seed=seed), await bare_loop(url, 2)) for seed in range(rounds)]
        ours, bare = (statistics.median(column) * 1000 for column in zip(*pairs, strict=True))
        print(f"{name:34}{ours:6.2f}{bare:9.2f}{statistics.median(a / b for a, b in pairs):7.2f}", flush=True)


async def by_length(games):
    """The fake moves at random, so many games run to hundreds of plies."""
    spans = {start: [] for start in range(0, 400, 100)}
    for seed in range(games):
        stamps = []
        await arena("jev", 1, stamps, max_moves=200, seed=seed)
        for ply in range(1, len(stamps)):
            spans[ply // 100 * 100].append(stamps[ply] - stamps[ply - 1])
    for start, costs in spans.items():
        if costs:
            print(
                f"Plies {start + 1} to {start + 100}: {statistics.mean(costs) * 1000:.2f} ms (n={len(costs)})"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--games", type=int, default=10)
    options = parser.parse_args()
    scratch.set_up()

    with FakeProcess() as fake:
        os.environ.update(fake.env)
        asyncio.run(compare(fake.url, options.rounds, options.games))
        asyncio.run(by_length(options.games))


if __name__ == "__main__":
    main()

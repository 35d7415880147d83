"""CPU for one call through the gateway, with its reservation and ledger row, against a bare HTTP call."""

import argparse
import asyncio
import cProfile
import os
import pstats
import statistics
import time

import chess
import httpx

from tests.benchmarks import scratch
from tests.fakes import FakeProcess

BOARD = chess.Board("r2qr1k1/1b2bp2/p2p1np1/1pnPp1Bp/P1p1P3/2P2NNP/1PBQ1PP1/R3R1K1 w - - 2 21")
SLUGS = "jev", "gpt-5.4-nano", "claude-haiku-5-5", "gemini-3.8-flash"


async def cpu_ms(call, calls, at_once):
    async def worker():
        for _ in range(calls // at_once):
            await call()

    started = time.process_time()
    await asyncio.gather(*(worker() for _ in range(at_once)))
    return (time.process_time() - started) * 1000 / (calls // at_once * at_once)


async def compare(player, options):
    from players.asks import Choice, Completion, Decision
    from players.calls import Budget, CallContext
    from players.gateway import ask
    from players.providers.anthropic_messages import API_VERSION
    from players.providers.base import provider_for

    moves = [move.uci() for move in BOARD.legal_moves]
    request = Completion("Play chess. Reply with a number.", f"{BOARD.fen()}\n{' '.join(moves)}", 16)
    if player.decides:
        request = Decision(BOARD.fen(), {"move": Choice("Which move is best?", dict.fromkeys(moves))})
    context = CallContext("benchmark", "chess.1", budget=Budget("benchmark", 1e6, "The budget"))
    body = provider_for(player).pack(player, request)
    headers = {"Authorization": f"Bearer {player.api_key}", "anthropic-version": API_VERSION}
    async with httpx.AsyncClient(headers=headers) as client:

        async def bare():
            (await client.post(player.endpoint, json=body)).raise_for_status().json()

        def gateway():
            return ask(player, request, context)

        await bare(), await gateway()
        loops = (bare, 1), (gateway, 1), (gateway, 10), (gateway, 200)
        rounds = [[await cpu_ms(call, options.calls, at_once) for call, at_once in loops] for _ in range(5)]
        base, *ours = map(statistics.median, zip(*rounds, strict=True))
        print(f"{player.slug:18}{base:8.2f}" + "".join(f"{ms:8.2f} ({ms / base:.1f}x)" for ms in ours))
        if options.profile:
            with cProfile.Profile(time.thread_time) as profile:
                await cpu_ms(gateway, options.calls, 10)
            pstats.Stats(profile).sort_stats("cumulative").print_stats(45)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("slugs", nargs="*", default=SLUGS)
    parser.add_argument("--calls", type=int, default=400)
    parser.add_argument("--profile", action="store_true")
    options = parser.parse_args()
    scratch.set_up()
    from players.models import Player

    with FakeProcess() as fake:
        os.environ.update(fake.env)
        print(f"{'ms of CPU a call':18}{'bare':>8}{'one at a time':>15}{'10 at once':>15}{'200 at once':>15}")
        for slug in options.slugs:
            asyncio.run(compare(Player.objects.get(slug=slug), options))


if __name__ == "__main__":
    main()

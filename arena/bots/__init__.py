"""The free players that anchor the ratings. They ask no model, so they leave no ledger rows."""

import asyncio
import random
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import chess

from arena.bots import heuristics, stockfish
from arena.protocols.base import Pick
from players.models import Player
from players.roster import add_missing
from players.vendors import BOT

NAMES = {"random": "Random", "greedy": "Greedy", "hints-only": "Hints only", "search": "Shallow search"}
INSTANT = {"random": heuristics.any_move, "greedy": heuristics.greedy, "hints-only": heuristics.by_hints}
STOCKFISH_ELO = {f"stockfish-{elo}": elo for elo in (1350, 1700, 2100)}

# More threads would only take turns at the interpreter, and leave the event loop fewer of them.
_searcher = ThreadPoolExecutor(1, thread_name_prefix="search")


def seed_bots(**_: Any) -> None:
    engines = {slug: f"Stockfish {elo}" for slug, elo in STOCKFISH_ELO.items()} if stockfish.path() else {}
    add_missing(Player(slug=slug, name=name, vendor=BOT) for slug, name in (NAMES | engines).items())


def unavailable_reason(bot: Player) -> str:
    if bot.slug in STOCKFISH_ELO:
        return "" if stockfish.path() else f"{bot.name} needs Stockfish to be installed."
    return "" if bot.slug in NAMES else f"There is no chess bot called {bot.slug}."


async def choose(bot: Player, board: chess.Board, rng: random.Random) -> tuple[Pick, str]:
    """The move, and the engine's version if it took one."""
    if bot.slug in INSTANT:
        return Pick(INSTANT[bot.slug](board, rng)), ""
    if bot.slug in STOCKFISH_ELO:
        move, version = await stockfish.play(board, STOCKFISH_ELO[bot.slug])
        return Pick(move), version
    loop = asyncio.get_running_loop()
    return Pick(await loop.run_in_executor(_searcher, heuristics.search, board.copy(stack=False), rng)), ""

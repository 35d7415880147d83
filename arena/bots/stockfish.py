"""One Stockfish process for all the games in ours, started on demand and closed when idle."""

import asyncio
import os
import shutil
from typing import Any

import chess
import chess.engine

from players.calls import CallFailed

# A limit in nodes, unlike one in time, plays as well on a busy machine as on an idle one.
LIMIT = chess.engine.Limit(nodes=20_000)
IDLE_SECONDS = 30
MOVE_SECONDS = 30


def path() -> str | None:
    # Debian installs it in /usr/games, which a service's PATH leaves out.
    return shutil.which("stockfish", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))


class _Engine:
    def __init__(self) -> None:
        self.requests: asyncio.Queue[tuple[chess.Board, int, asyncio.Future[tuple[chess.Move, str]]]]
        self.requests = asyncio.Queue()
        self.open = True
        self.task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        try:
            transport, engine = await chess.engine.popen_uci(path() or "stockfish")
            try:
                await self._serve(engine)
            finally:
                self.open = False
                transport.close()
                await asyncio.shield(engine.returncode)
        except (OSError, chess.engine.EngineError):
            pass  # Whoever is waiting sees the task end, and reports it.
        finally:
            self.open = False

    async def _serve(self, engine: chess.engine.UciProtocol) -> None:
        while True:
            try:
                async with asyncio.timeout(IDLE_SECONDS):
                    board, elo, answer = await self.requests.get()
            except TimeoutError:
                if self.requests.empty():
                    return
                continue
            async with asyncio.timeout(MOVE_SECONDS):
                strength: chess.engine.ConfigMapping = {"UCI_LimitStrength": True, "UCI_Elo": elo}
                # A new `game` clears the hash, so that a weak level gains nothing from a strong one.
                result = await engine.play(board, LIMIT, game=object(), options=strength)
            assert result.move
            answer.set_result((result.move, engine.id["name"]))


_engine: _Engine | None = None


async def play(board: chess.Board, elo: int) -> tuple[chess.Move, str]:
    """The move, and the engine's name and version."""
    global _engine
    loop = asyncio.get_running_loop()
    if _engine is None or not _engine.open or _engine.task.get_loop() is not loop:
        _engine = _Engine()
    answer: asyncio.Future[tuple[chess.Move, str]] = loop.create_future()
    _engine.requests.put_nowait((board.copy(), elo, answer))
    either: list[asyncio.Future[Any]] = [answer, _engine.task]
    await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
    if not answer.done():
        raise CallFailed("Stockfish stopped or would not start.")
    return answer.result()

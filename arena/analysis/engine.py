"""A Stockfish for reviews: one thread at the lowest priority, and a fixed number of nodes a position."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

import chess
import chess.engine

from arena.analysis import grading
from arena.bots import stockfish
from arena.models import Colour, Game, Move, Review
from arena.position import Position

NO_MOVE_LIMIT = 10_000
SECONDS_A_POSITION = 120


@asynccontextmanager
async def started() -> AsyncIterator[chess.engine.UciProtocol]:
    politely = [nice, "-n", "19"] if (nice := shutil.which("nice")) else []
    transport, engine = await chess.engine.popen_uci([*politely, stockfish.path() or "stockfish"])
    try:
        yield engine
    finally:
        transport.close()
        await asyncio.shield(engine.returncode)


async def evaluate(
    engine: chess.engine.UciProtocol, position: Position, nodes: int, game: object = None
) -> tuple[int, chess.Move | None]:
    """White's lead and the best move. A new `game` clears the hash, so that reviews can be repeated."""
    if ending := position.ending(NO_MOVE_LIMIT):
        return {Colour.WHITE: grading.CEILING, Colour.BLACK: -grading.CEILING, None: 0}[ending.winner], None
    async with asyncio.timeout(SECONDS_A_POSITION):
        limit = chess.engine.Limit(nodes=nodes)
        found = await engine.play(position.board, limit, game=game, info=chess.engine.INFO_SCORE)
    lead = found.info["score"].white().score(mate_score=100 * grading.CEILING)
    return max(-grading.CEILING, min(grading.CEILING, lead)), found.move


async def review(engine: chess.engine.UciProtocol, game: Game, moves: Sequence[Move], nodes: int) -> Review:
    """Book moves and fallbacks were not the player's choice, so they are not held against it."""
    position = Position(game.start_fen)
    before, best = await evaluate(engine, position, nodes, game.pk)
    result = Review(game=game, done=True, engine=engine.id["name"], nodes=nodes, evaluations=[before])
    losses: dict[str, list[int]] = {colour: [] for colour in Colour.values}
    for move in moves:
        assert best
        was_best = best.uci() == move.uci
        result.best_moves.append(position.board.san(best))
        colour = position.push(chess.Move.from_uci(move.uci)).colour
        after, best = await evaluate(engine, position, nodes, game.pk)
        loss = None if move.book or move.fallback else grading.loss(before, after, colour, was_best=was_best)
        if loss is not None:
            losses[colour].append(loss)
        result.losses.append(loss)
        result.evaluations.append(before := after)
    result.final_evaluation = before
    result.totals = {colour: grading.totals(each) for colour, each in losses.items()}
    return result

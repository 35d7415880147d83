"""Puts a suite's positions to a player, through the same harness as a game."""

import asyncio
import random
from collections.abc import Callable, Sequence

import chess
from django.db import transaction

from arena.models import Entry, Puzzle, SuiteRun, Trial
from arena.refereeing import harness
from arena.suites import tasks
from live.db import in_db
from players.calls import CallContext, CallFailed, Tally

PARALLEL = 5


def draw_puzzles(count: int, seed: int, lowest: int, highest: int) -> list[Puzzle]:
    ids = list(
        Puzzle.objects.filter(rating__range=(lowest, highest)).order_by("pk").values_list("pk", flat=True)
    )
    drawn = random.Random(seed).sample(ids, min(count, len(ids)))
    puzzles = Puzzle.objects.in_bulk(drawn)
    return [puzzles[pk] for pk in drawn]


class Sitting:
    """Plays a saved run. A provider's failure or a spent budget stops it, and is no wrong answer."""

    def __init__(self, run: SuiteRun, terms: harness.Terms, puzzles: Sequence[Puzzle] = ()) -> None:
        self._run, self._terms, self._puzzles = run, terms, puzzles
        self._numbers = iter(range(1, run.planned + 1))
        self._tally = Tally()
        self._versions: set[str] = set()
        self._saving = asyncio.Lock()

    async def play(self, on_trial: Callable[[], object]) -> None:
        async def work() -> None:
            while not self._run.stop_reason and (number := next(self._numbers, None)):
                try:
                    trial = await self._attempt(number)
                except CallFailed as failure:
                    self._run.stop_reason = str(failure)
                    await self._save(None)
                else:
                    await self._save(trial)
                    on_trial()

        await asyncio.gather(*(work() for _ in range(PARALLEL)))

    def _task(self, number: int, rng: random.Random) -> tasks.Task:
        if self._run.suite == SuiteRun.Suite.PUZZLES:
            return tasks.from_puzzle(self._puzzles[number - 1])
        return tasks.mate_in_one(rng) if self._run.suite == SuiteRun.Suite.MATE else tasks.any_legal_move(rng)

    async def _attempt(self, number: int) -> Trial:
        run, rng = self._run, random.Random(f"{self._run.seed}.{number}")
        task = self._task(number, rng)
        position, board = task.position, task.position.board
        context = CallContext("suite", run.key, number, budget=run.budget, tally=self._tally)
        trial = Trial(run=run, number=number, fen=board.fen(), chance=_chance(board, task.solution))
        if task.puzzle:
            trial.puzzle, trial.rating = task.puzzle.pk, task.puzzle.rating
        line = list(task.solution)
        while True:
            turn = await harness.ask_move(run.player, position, self._terms, rng, context)
            self._versions.add(turn.version or self._tally.model)
            trial.invalid_replies += len(turn.rejected)
            trial.problem = trial.problem or next((each["problem"] for each in turn.rejected), "")
            right = _right_moves(board, line[0]) if line else []
            expected = " or ".join(map(board.san, right))
            if turn.pick:
                trial.played = f"{trial.played} {position.push(turn.pick.move).san}".strip()
            if not line:
                trial.solved = not turn.rejected
            elif not turn.pick or turn.pick.move not in right:
                trial.expected = expected
            elif len(line) == 1 or board.is_checkmate():
                trial.solved = True
            else:
                position.push(line[1])
                del line[:2]
                continue
            return trial

    async def _save(self, trial: Trial | None) -> None:
        run, tally = self._run, self._tally

        @transaction.atomic
        def write() -> None:
            run.save()
            if trial:
                trial.save()

        async with self._saving:
            if trial:
                run.tried += 1
                run.solved += trial.solved
                run.chance += trial.chance
                run.invalid_replies += trial.invalid_replies
            run.calls, run.cost_usd, run.seconds = tally.requests, tally.cost_usd, tally.seconds
            version = " + ".join(sorted(self._versions - {""}))
            run.configuration = Entry(
                version=version, **harness.configuration(run.player, self._terms)
            ).details
            await in_db(write)


def _right_moves(board: chess.Board, given: chess.Move) -> list[chess.Move]:
    """Any mate in one is as good as the move that the solution gives."""
    return list(dict.fromkeys([given, *tasks.mates(board)]))


def _chance(board: chess.Board, solution: Sequence[chess.Move]) -> float:
    """That random legal moves would solve it."""
    board, chance = board.copy(stack=False), 1.0
    for ply, move in enumerate(solution):
        if ply % 2 == 0:
            chance *= len(_right_moves(board, move)) / board.legal_moves.count()
        board.push(move)
    return chance

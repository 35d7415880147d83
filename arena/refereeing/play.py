"""The job that plays one game, from wherever its rows say that it stands."""

import asyncio
import random
import time
from datetime import timedelta
from functools import partial

import chess
from django.utils import timezone

from arena.bots.heuristics import greedy
from arena.models import Colour, Game, Match, Move, Termination
from arena.organising import schedule
from arena.position import Ending
from arena.protocols.base import Pick
from arena.refereeing import events, harness
from arena.refereeing.people import RESIGN
from arena.refereeing.records import Table
from live import jobs
from live.db import in_db
from live.jobs import Lease
from players.calls import CallContext, CallFailed, OverBudget

# The least time that a machine's move takes in a lone game, so that a watcher can follow it.
PACE_SECONDS = 0.6
ABANDONED_AFTER = timedelta(hours=2)
FALLBACK_REASON = "No valid move came in two tries, so the arena played a greedy one."


async def play(lease: Lease) -> None:
    await Referee(lease, await in_db(Table.load, lease.subject_id)).run()


class Referee:
    def __init__(self, lease: Lease, table: Table) -> None:
        self.lease, self.table = lease, table
        self.game, self.match = table.game, table.game.match
        self.asleep = False
        self._telling: asyncio.Task[None] | None = None

    async def run(self) -> None:
        book = self.game.book.split()
        if self.game.status == Game.Status.PLAYING:
            await self._tell("thinking")
        while self.game.status != Game.Status.FINISHED and not self.asleep:
            if ending := self.table.position.ending(self.match.max_moves):
                await self._finish(ending)
            elif self.game.request == RESIGN:
                person = Colour.WHITE if self.game.white.is_person else Colour.BLACK
                await self._finish(self._loss_by(person, Termination.RESIGNATION))
            elif self.game.status == Game.Status.PAUSED:
                await self._hold()
            elif self.game.plies < len(book):
                pick = Pick(chess.Move.from_uci(book[self.game.plies]))
                await self._save(self.table.make_move(pick, book=True))
            elif self.table.mover.is_person:
                await self._persons_turn()
            else:
                await self._machines_turn()

    async def _machines_turn(self) -> None:
        table, match, player = self.table, self.match, self.table.mover
        ply = self.game.plies + 1
        rng = random.Random(f"{match.seed}/{self.game.number}/{ply}")
        context = CallContext(
            "chess",
            self.lease.key,
            ply,
            match.creator_id,
            match.budget,
            tally=table.spend,
            on_queued=self._tell_queued,
        )
        began = time.perf_counter()
        try:
            turn = await harness.ask_move(player, table.position, table.terms, rng, context, table.spend)
        except CallFailed as failure:
            await self._hold(failure)
            return
        took = time.perf_counter() - began
        if player.is_bot:
            table.spend.seconds, table.spend.models = took, {turn.version}
        if match.kind == Match.Kind.GAME:
            await asyncio.sleep(PACE_SECONDS - took)
        if turn.pick:
            await self._save(table.make_move(turn.pick))
        elif match.on_invalid == Match.OnInvalid.FORFEIT:
            await self._finish(Ending(Termination.FORFEIT, table.position.turn.other))
        else:
            pick = Pick(greedy(table.position.board, rng), FALLBACK_REASON, Move.Author.ARENA)
            await self._save(table.make_move(pick, fallback=True))

    async def _persons_turn(self) -> None:
        began = self.game.turn_began_at
        assert began
        waited = timezone.now() - began
        if self.game.request:
            self.table.spend.seconds = waited.total_seconds()
            await self._save(self.table.make_move(Pick(chess.Move.from_uci(self.game.request))))
        elif waited >= ABANDONED_AFTER:
            await self._finish(self._loss_by(self.table.position.turn, Termination.ABANDONED))
        else:
            await self.lease.sleep_until(began + ABANDONED_AFTER)
            self.asleep = True

    def _loss_by(self, person: Colour, termination: Termination) -> Ending:
        return (
            Ending(termination, person.other)
            if self.table.sides[person].moves
            else Ending(Termination.ABORTED)
        )

    async def _save(self, move: Move) -> None:
        await self.lease.commit(partial(self.table.save_move, move))
        await self.lease.publish(events.moved(self.game, self.table.sides.values(), move))

    async def _finish(self, ending: Ending) -> None:
        await self.lease.commit(partial(self.table.finish, ending))
        await self._tell("end")

    async def _hold(self, failure: CallFailed | None = None) -> None:
        """Stop, unless the match was resumed or given more money while we were busy."""

        def write() -> None:
            match = schedule.lock(self.match.pk)
            out_of_money = isinstance(failure, OverBudget)
            if failure and not (out_of_money and match.budget_usd != self.match.budget_usd):
                schedule.pause(match, str(failure), out_of_money=out_of_money)
            self.game.refresh_from_db(fields=["status"])
            self.game.match = self.match = match
            if self.game.status == Game.Status.PAUSED:
                jobs.pause(self.lease.held())
                self.asleep = True

        await self.lease.commit(write)
        await self._tell("paused" if self.asleep else "thinking")

    async def _tell(self, kind: str) -> None:
        await self.lease.publish(events.state(kind, self.game, self.table.sides.values()))

    def _tell_queued(self, waiting: bool) -> None:
        self._telling = asyncio.create_task(self.lease.publish({"type": "queued", "waiting": waiting}))

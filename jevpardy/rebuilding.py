"""Replays every game onto a fresh ladder and puts the stored one right, in steps between which games go on.

It holds each contender's standings, and only one step's games.
"""

import asyncio
import time
from collections import defaultdict

from django.db import transaction
from django.utils import timezone

from jevpardy.ladder import STANDING_FIELDS, Ladder, lock, save_standings
from jevpardy.models import Room, Seat, Span, Standing
from live import jobs
from live.jobs import Lease
from live.models import Job

JOB = "ladder.0"
# Live games share the database's writer with the job, so a step must last only milliseconds.
GAMES_A_STEP = 15
CONTENDERS_A_STEP = 15


class Rebuild:
    def __init__(self, games_a_step: int = GAMES_A_STEP) -> None:
        self.ladder, self.games_a_step = Ladder(), games_a_step
        self.last_order = self.differing = 0
        self._unchecked: set[int | None] = set()

    def step(self) -> bool:
        """Returns whether there is more to do."""
        if self._replay_more():
            return True
        with transaction.atomic():
            # No game can end now. One that ends later is replayed, and its contenders are checked again.
            lock()
            if self._replay_more():
                return True
            self._correct_some()
        return bool(self._unchecked)

    def _replay_more(self) -> bool:
        later = Room.objects.filter(finish_order__gt=self.last_order).order_by("finish_order")
        rooms = list(later.values_list("pk", "finish_order", "ended_at")[: self.games_a_step])
        seats = defaultdict(list)
        for seat in Seat.objects.filter(room__in=[pk for pk, _, _ in rooms]):
            seats[seat.room_id].append(seat)
            self._unchecked.add(seat.contender_id)
        for pk, order, ended_at in rooms:
            self.ladder.play(seats[pk], timezone.localdate(ended_at))
            self.last_order = order or 0
        self.ladder.save_seats()
        return len(rooms) == self.games_a_step

    def _correct_some(self) -> None:
        contenders = [self._unchecked.pop() for _ in range(min(CONTENDERS_A_STEP, len(self._unchecked)))]
        stored = set(Standing.objects.filter(contender__in=contenders).values_list(*STANDING_FIELDS))
        replayed = (
            self.ladder.standings[contender, span] for contender in contenders for span in Span.values
        )
        differing = [
            each for each in replayed if tuple(getattr(each, n) for n in STANDING_FIELDS) not in stored
        ]
        save_standings(differing)
        self.differing += len(differing)


def rebuild_soon() -> None:
    """A rebuild that is under way has read rows that are now stale, so it starts again."""
    Job.objects.get_or_create(key=JOB)
    jobs.wake(Job.objects.filter(key=JOB))


async def job(lease: Lease) -> None:
    """Rests after each step for as long as the step took, so the busier the site, the slower it goes."""
    rebuild, began = Rebuild(), time.monotonic()
    while await lease.commit(rebuild.step):
        await asyncio.sleep(time.monotonic() - began)
        began = time.monotonic()


def rebuild_now(**_: object) -> str:
    rebuild = Rebuild(games_a_step=300)
    while rebuild.step():
        pass
    return f"Jevpardy: replayed {rebuild.last_order} games; {rebuild.differing} standings differed."

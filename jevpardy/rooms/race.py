"""Runs one clue: feeds the rules with the clock, the people, the AIs and the judge."""

import asyncio
import logging
import random
import time
from collections.abc import Awaitable
from dataclasses import replace

from jevpardy import contestants
from jevpardy.models import Seat, Square
from jevpardy.rooms.messages import Action, Answer, Buzz, Pass
from jevpardy.rooms.results import Part
from jevpardy.rooms.stage import Stage
from jevpardy.rules.entrant import Entrant, Result
from jevpardy.rules.lane import Lane
from jevpardy.rules.pace import PACES, draw_tempo, next_stretch
from jevpardy.rules.round import Illegal, Phase, Round
from judge.cases import Ruling
from judge.ensemble import judge
from live.hub import Event
from players.calls import CallContext, CallFailed
from players.models import Outcome

logger = logging.getLogger(__name__)

OUT_OF_TIME = Ruling(correct=False, probability=0, reason="Time ran out before an answer was given.")
HELD_UP = "Its provider failed, and the clue ended before a retry got through."
PROVIDER_FAULTS = {Outcome.TIMEOUT, Outcome.UNAVAILABLE, Outcome.MALFORMED}

_rng = random.Random()


class Race:
    def __init__(self, stage: Stage, square: Square, number: int, stretch: float) -> None:
        self._stage, self._square, self._number, self._stretch = stage, square, number, stretch
        room = stage.game.room
        pace = PACES[room.pace]
        self._sponsor_id = stage.game.sponsor.user_id
        self._parts = {seat.pk: Part(seat, Entrant()) for seat in stage.game.seats if not seat.left}
        for part in self._parts.values():
            if not part.seat.player.is_person:
                part.entrant.lane = Lane(pace, draw_tempo(stretch, _rng), spells=bool(part.seat.decoder))
        self._round = Round(
            square.text,
            {seat_id: part.entrant for seat_id, part in self._parts.items()},
            pace,
            rebounds=room.rules == room.Rules.REBOUNDS,
            stretch=stretch,
            now=time.monotonic(),
        )
        self._calls: list[asyncio.Task[None]] = []
        self._settling: list[Awaitable[None]] = []
        self._letters_shown = dict.fromkeys(self._parts, 0)
        self._one_fell_behind = False

    @property
    def parts(self) -> list[Part]:
        return list(self._parts.values())

    @property
    def next_stretch(self) -> float:
        return next_stretch(self._stretch, one_fell_behind=self._one_fell_behind)

    async def run(self) -> None:
        try:
            with self._stage.accepting(self._on_action):
                while await self._step():
                    pass
        finally:
            self._cancel_calls()
            await asyncio.gather(*self._calls, return_exceptions=True)
            # A cancelled task keeps its frames, and they keep us. Collecting such cycles stalls every room.
            self._calls.clear()
            await asyncio.shield(asyncio.gather(*self._settling))
        for part in self.parts:
            if _was_held_up(part):
                part.entrant.result, part.entrant.note = Result.FAILED, HELD_UP

    def closing_scene(self) -> Event:
        """Only to be shown once the clue's results are stored."""
        scene = self._scene()
        for seat_id, podium in scene["podiums"].items():
            del podium["score"]
            # Not before now: the reason for a miss would be a hint in the rebound.
            if ruling := self._parts[seat_id].ruling:
                podium["note"] = ruling.reason
        return {**scene, "phase": "reveal", "answer": self._square.answer}

    async def _step(self) -> bool:
        for seat_id, entrant in self._round.entrants.items():
            entrant.credit = 0 if entrant.lane else self._stage.credit_of(seat_id)
        self._round.advance(time.monotonic())
        phase = self._round.phase
        if phase == Phase.CLOSED:
            return False
        if phase == Phase.RACING and not self._calls:
            self._calls = [
                asyncio.create_task(self._compete(part)) for part in self.parts if part.entrant.lane
            ]
        if phase in (Phase.ANSWERING, Phase.JUDGING) and not self._round.rebounds:
            self._cancel_calls()
        await self._show_letters()
        await self._stage.show(self._scene())
        if self._round.phase == Phase.JUDGING:
            await self._judge()
        else:
            await self._stage.wait(self._round.wake_at)
        return True

    def _on_action(self, seat: Seat, action: Action) -> None:
        if not isinstance(action, Buzz | Answer | Pass):
            raise Illegal("A clue is open.")
        if action.square != self._square.pk:
            raise Illegal("That clue is over.")
        now = time.monotonic()
        if isinstance(action, Buzz):
            self._round.buzz(seat.pk, action.heat, action.reaction, now)
        elif isinstance(action, Answer):
            self._round.answer(seat.pk, action.response, now)
        else:
            self._round.sit_out(seat.pk, now)

    async def _compete(self, part: Part) -> None:
        seat, entrant, lane = part.seat, part.entrant, part.entrant.lane
        assert lane
        # This is all that a contestant is ever told.
        category, clue = self._square.category, self._square.text
        text = ""

        def on_queued(queued: bool) -> None:
            part.queued = queued
            self._stage.nudge()

        try:
            context = replace(
                self._context("trivia"), tally=part.tally, on_queued=on_queued, settling=self._settling
            )
            async for progress in contestants.respond(seat.player, seat.decoder, category, clue, context):
                text = progress.text
                entrant.unsure = progress.confidence < contestants.SURE_ENOUGH
                lane.write(text, progress.alternatives)
                self._stage.nudge()
            lane.finish(text, self._round.race_time(time.monotonic()))
        except CallFailed as failure:
            self._round.fail(seat.pk, str(failure), time.monotonic())
        except Exception:
            logger.exception("%s failed on a clue", seat.player.slug)
            self._round.fail(
                seat.pk, "It hit a fault of ours, which is in the server's log.", time.monotonic()
            )
        self._stage.nudge()

    async def _judge(self) -> None:
        assert self._round.holder
        part = self._parts[self._round.holder]
        if part.entrant.lane:
            running = (other.entrant for other in self.parts if other.entrant.result is None)
            self._one_fell_behind |= any(other.lane and other.lane.waits_for_model for other in running)
        if part.entrant.response:
            case = self._square.case(part.entrant.response)
            part.ruling = await judge(case, contestant=part.seat.player, context=self._context("judge"))
        else:
            part.ruling = OUT_OF_TIME
        self._round.rule(part.ruling.correct, time.monotonic())

    def _context(self, purpose: str) -> CallContext:
        return CallContext(purpose, self._stage.lease.key, self._number, self._sponsor_id, urgent=True)

    def _cancel_calls(self) -> None:
        for call in self._calls:
            if not call.cancelling():
                call.cancel()

    async def _show_letters(self) -> None:
        for seat_id, entrant in self._round.entrants.items():
            if lane := entrant.lane:
                for _, text in lane.trace[self._letters_shown[seat_id] :]:
                    alternatives = lane.alternatives if text == lane.shown else ()
                    await self._stage.show_letters(seat_id, {"letters": text, "alternatives": alternatives})
                self._letters_shown[seat_id] = len(lane.trace)

    def _scene(self) -> Event:
        square = self._square
        return {
            "phase": self._round.phase,
            "clue": {
                "square": square.pk,
                "category": square.category,
                "value": square.value,
                "text": square.text,
            },
            "heat": self._round.heat,
            "holder": self._round.holder,
            "clock": (self._round.began, self._round.lasts),
            "podiums": {seat_id: self._podium(part) for seat_id, part in self._parts.items()},
        }

    def _podium(self, part: Part) -> Event:
        entrant = part.entrant
        points = (entrant.result or Result.NO_BUZZ).points(self._square.value)
        # Not the part's own seat: an appeal may have changed the score since the clue opened.
        score = next(seat.score for seat in self._stage.game.seats if seat.pk == part.seat.pk)
        return {
            "result": entrant.result,
            "response": entrant.response,
            "note": entrant.note,
            "locked_out": entrant.locked_out,
            "queued": part.queued,
            "points": points,
            "score": score + points,
        }


def _was_held_up(part: Part) -> bool:
    """Retries can outlast a clue, so an outage does not always end in CallFailed."""
    lane = part.entrant.lane
    unfinished = lane is not None and lane.response is None and part.entrant.result == Result.NO_BUZZ
    return unfinished and not PROVIDER_FAULTS.isdisjoint(part.tally.outcomes)

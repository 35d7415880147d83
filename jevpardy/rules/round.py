"""One clue, as a state machine. It does no I/O and reads no clock: every event brings the time."""

import math
from collections.abc import Iterator
from enum import StrEnum

from jevpardy.rules.buzzer import EARLY_LOCKOUT, credited_reaction
from jevpardy.rules.entrant import Entrant, Result
from jevpardy.rules.lane import OPENING, Lane
from jevpardy.rules.pace import Pace
from judge.text import normalise

REBOUND_PAUSE = 2.0
# Lets an answer that the browser sent as its clock ran out still arrive.
ANSWER_GRACE = 0.5


class Illegal(Exception):
    """An action that the rules do not allow now. Nothing has changed."""


class Phase(StrEnum):
    READING = "reading"
    RACING = "racing"
    ANSWERING = "answering"
    JUDGING = "judging"
    REBOUND = "rebound"
    CLOSED = "closed"


class Round:
    """After any event, call `advance`; then nothing happens before the next event or `wake_at`."""

    def __init__(
        self,
        clue: str,
        entrants: dict[int, Entrant],
        pace: Pace,
        *,
        rebounds: bool,
        stretch: float,
        now: float,
    ) -> None:
        self.entrants = entrants
        self.rebounds = rebounds
        self.holder: int | None = None
        # Counts the times that the buzzers have opened, so that a buzz cannot land in a later race.
        self.heat = 0
        self._pace = pace
        self._race_limit = pace.race_limit(stretch)
        self._bids: dict[int, float] = {}
        self._raced = 0.0
        self._first_opened = math.inf
        self._enter(Phase.READING, now, pace.reading_time(clue))

    def race_time(self, now: float) -> float:
        return self._raced + (now - self.began if self.phase == Phase.RACING else 0)

    def buzz(self, seat: int, heat: int, claimed_reaction: float, now: float) -> None:
        """A negative reaction means that the person pressed before they saw the buzzers open."""
        entrant = self._person_still_in(seat)
        if self.phase in (Phase.ANSWERING, Phase.JUDGING) or heat != self.heat:
            raise Illegal("Someone has already taken the buzzer.")
        if seat in self._bids:
            raise Illegal("You have already buzzed.")
        if self.phase != Phase.RACING or claimed_reaction < 0:
            entrant.locked_out = True
            return
        reaction = credited_reaction(claimed_reaction, now - self.began, entrant.credit)
        if entrant.locked_out and reaction < EARLY_LOCKOUT:
            raise Illegal("You buzzed early, so you are locked out for a moment.")
        if self._raced + reaction > self._race_limit:
            raise Illegal("Time is up.")
        self._bids[seat] = entrant.buzzed_at = self._raced + reaction

    def answer(self, seat: int, response: str, now: float) -> None:
        if self.phase != Phase.ANSWERING or seat != self.holder:
            raise Illegal("It is not your turn to answer.")
        if not response.strip():
            raise Illegal("Type an answer first.")
        self._submit(response.strip(), now)

    def sit_out(self, seat: int, now: float) -> None:
        entrant = self._person_still_in(seat)
        if seat == self.holder or seat in self._bids:
            raise Illegal("You have buzzed, so you must answer.")
        self._retire(entrant, Result.PASSED, now)

    def fail(self, seat: int, reason: str, now: float) -> None:
        if self.entrants[seat].result is None:
            self._retire(self.entrants[seat], Result.FAILED, now, reason)

    def rule(self, correct: bool, now: float) -> None:
        """The judge's ruling on the holder's response."""
        assert self.phase == Phase.JUDGING
        assert self.holder is not None
        self._retire(self.entrants[self.holder], Result.RIGHT if correct else Result.WRONG, now)
        self.holder = None
        if correct or not self.rebounds or not any(self._still_in()):
            self._close(now)
        else:
            self.heat += 1
            self._enter(Phase.REBOUND, now, REBOUND_PAUSE)

    def advance(self, now: float) -> None:
        if self.phase in (Phase.READING, Phase.REBOUND) and now >= self.wake_at:
            self._first_opened = min(self._first_opened, now)
            # A rebound always leaves time for a second try.
            self._race_limit = max(self._race_limit, self._raced + self._pace.to_buzz / 2)
            self._enter(Phase.RACING, now, self._race_limit - self._raced)
        if self.phase == Phase.RACING:
            self._run_lanes(now)
            if self._bids and now >= self._decision_at():
                self._award(now)
            elif not self._bids and (now >= self._decision_at() or not any(self._still_in())):
                self._close(now)
        elif self.phase == Phase.ANSWERING and now >= self.wake_at:
            self._submit("", now)

    @property
    def wake_at(self) -> float:
        if self.phase == Phase.RACING:
            lanes = (self._lane_due(lane) for _, _, lane in self._running_lanes())
            return min([self._decision_at(), *(self._real_time(due) for due in lanes)])
        return self.began + self.lasts + (ANSWER_GRACE if self.phase == Phase.ANSWERING else 0)

    def _enter(self, phase: Phase, now: float, lasts: float = math.inf) -> None:
        self.phase, self.began, self.lasts = phase, now, lasts

    def _real_time(self, race_time: float) -> float:
        return self.began + race_time - self._raced

    def _still_in(self) -> Iterator[Entrant]:
        return (entrant for entrant in self.entrants.values() if entrant.result is None)

    def _person_still_in(self, seat: int) -> Entrant:
        entrant = self.entrants.get(seat)
        if entrant is None or entrant.lane or entrant.result:
            raise Illegal("You are out of this clue.")
        return entrant

    def _running_lanes(self) -> Iterator[tuple[int, Entrant, Lane]]:
        for seat, entrant in self.entrants.items():
            if entrant.lane and entrant.result is None and seat not in self._bids:
                yield seat, entrant, entrant.lane

    def _lane_due(self, lane: Lane) -> float:
        if lane.finishes_at is None:
            return math.inf if lane.due is None else lane.due
        # An AI that only just lost the last heat must not take this one before a person can react.
        return max(lane.finishes_at, self._raced + 2 * lane.tempo * self._pace.lead * bool(self.heat))

    def _run_lanes(self, now: float) -> None:
        for seat, entrant, lane in list(self._running_lanes()):
            # The nanosecond keeps rounding from making a due letter look early.
            race_time = self.race_time(now) + 1e-9
            lane.release(race_time)
            if lane.response is None or lane.finishes_at is None or self._lane_due(lane) > race_time:
                continue
            tried = {_gist(other.response) for other in self.entrants.values() if other.response}
            if self.rebounds and entrant.unsure:
                self._retire(entrant, Result.PASSED, now, "Not sure enough to buzz.")
            elif _gist(lane.response) in tried:
                self._retire(entrant, Result.PASSED, now, "Its answer had been ruled wrong.")
            else:
                self._bids[seat] = entrant.buzzed_at = self._lane_due(lane)

    def _decision_at(self) -> float:
        """The hold: wait until no earlier buzz can still be on its way."""
        yet_to_bid = (self.entrants[seat] for seat in self.entrants.keys() - self._bids.keys())
        hold = max((entrant.credit for entrant in yet_to_bid if entrant.result is None), default=0)
        return self._real_time(min(self._bids.values(), default=self._race_limit)) + hold

    def _award(self, now: float) -> None:
        self.holder = min(self._bids, key=self._bids.__getitem__)
        self._raced = self.race_time(now)
        self._bids.clear()
        for entrant in self.entrants.values():
            entrant.locked_out = False
        if lane := self.entrants[self.holder].lane:
            self._submit(lane.response or "", now)
        else:
            self._enter(Phase.ANSWERING, now, self._pace.to_answer)

    def _submit(self, response: str, now: float) -> None:
        assert self.holder is not None
        entrant = self.entrants[self.holder]
        entrant.response, entrant.end_to_end = response, now - self._first_opened
        self._enter(Phase.JUDGING, now)

    def _retire(self, entrant: Entrant, result: Result, now: float, note: str = "") -> None:
        entrant.result, entrant.note, entrant.out_at = result, note, self.race_time(now)
        if result not in (Result.RIGHT, Result.WRONG):
            entrant.end_to_end = max(now - self._first_opened, 0)

    def _close(self, now: float) -> None:
        for entrant in self._still_in():
            self._retire(entrant, Result.NO_BUZZ, now)
        self._enter(Phase.CLOSED, now)


def _gist(response: str) -> str:
    return normalise(OPENING.sub("", response))

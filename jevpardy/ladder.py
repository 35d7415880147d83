"""One OpenSkill ladder for people and AIs. It is a fold over the games in the order in which they ended."""

import asyncio
from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache
from itertools import groupby
from typing import TYPE_CHECKING

from django.db import connection, transaction
from django.db.models import F, Max
from django.utils import timezone

from jevpardy.contestants import settings_of
from jevpardy.models import Contender, Room, Seat, SideWins, Span, Standing
from live import jobs
from live.jobs import Lease
from live.models import Job

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

MU, SIGMA = 1500.0, 350.0
SIGMAS_IN_INTERVAL = 2
FRESH_CLUES_TO_RATE = 5
REBUILD_JOB = "ladder.0"

STANDING_FIELDS = [field.attname for field in Standing._meta.concrete_fields if not field.primary_key]


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce

    return PlackettLuce(mu=MU, sigma=SIGMA, beta=SIGMA / 2, tau=SIGMA / 100)


class Ladder:
    def __init__(self, standings: Iterable[Standing] = ()) -> None:
        self.standings = {(standing.contender_id, standing.span): standing for standing in standings}
        self.changed_seats: list[Seat] = []
        self.last_order = 0

    def play(self, seats: Sequence[Seat], day: date) -> None:
        ratings = self._rate(seats)
        for seat in seats:
            before = self._standing(seat, Span.ALL)
            mu, sigma = ratings.get(seat.pk, (before.mu, before.sigma))
            rating, rated_games = mu - SIGMAS_IN_INTERVAL * sigma, before.rated_games + (seat.pk in ratings)
            outcome = (rating, rating - before.rating) if seat.pk in ratings else (None, None)
            if outcome != (seat.rating, seat.rating_change):
                seat.rating, seat.rating_change = outcome
                self.changed_seats.append(seat)
            for span in Span:
                standing = self._standing(seat, span, span.period_of(day))
                standing.mu, standing.sigma, standing.rating, standing.rated_games = (
                    mu,
                    sigma,
                    rating,
                    rated_games,
                )
                _add(standing, seat, contested=len(seats) > 1)

    def catch_up(self) -> None:
        """Play every stored game that this ladder has not yet played."""
        later = Seat.objects.filter(room__finish_order__gt=self.last_order).order_by(
            "room__finish_order", "pk"
        )
        rows = later.annotate(ended_at=F("room__ended_at")).iterator()
        for order, group in groupby(rows, lambda seat: seat.finish_order):
            seats = list(group)
            self.play(seats, timezone.localdate(seats[0].ended_at))
            self.last_order = order or 0

    def save(self, standings: Iterable[Standing]) -> None:
        Standing.objects.bulk_create(
            [
                Standing(**{name: getattr(standing, name) for name in STANDING_FIELDS})
                for standing in standings
            ],
            update_conflicts=True,
            unique_fields=["contender", "span"],
            update_fields=STANDING_FIELDS,
        )
        Seat.objects.bulk_create(
            self.changed_seats,
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=["rating", "rating_change"],
        )

    def _standing(self, seat: Seat, span: Span, period: str = "all") -> Standing:
        assert seat.contender_id
        key = (seat.contender_id, span.value)
        if key not in self.standings or self.standings[key].period != period:
            self.standings[key] = Standing(
                contender_id=seat.contender_id,
                span=span.value,
                period=period,
                mu=MU,
                sigma=SIGMA,
                rating=MU - SIGMAS_IN_INTERVAL * SIGMA,
            )
        return self.standings[key]

    def _rate(self, seats: Sequence[Seat]) -> dict[int, tuple[float, float]]:
        # A provider's failure is never a loss, and leaving is one however few clues were played.
        rated = [seat for seat in seats if not seat.failures]
        enough = 1 if any(seat.left for seat in seats) else FRESH_CLUES_TO_RATE
        if len(rated) < 2 or max(seat.rated_clues for seat in seats) < enough:
            return {}
        before = (self._standing(seat, Span.ALL) for seat in rated)
        teams = [[_model().rating(standing.mu, standing.sigma)] for standing in before]
        places = _places([(not seat.left, seat.rated_score) for seat in rated])
        after = _model().rate(teams, ranks=[*map(float, places)])
        return {seat.pk: (team[0].mu, team[0].sigma) for seat, team in zip(rated, after, strict=True)}


def enter(room: Room) -> None:
    """Add a game that has just ended. Touches only its own contenders' rows."""
    _lock()
    room.finish_order = (Room.objects.aggregate(last=Max("finish_order"))["last"] or 0) + 1
    room.ended_at = timezone.now()
    room.save()
    for seat in room.seats.select_related("player"):
        seat.contender, seat.finish_order = _contender(seat, room), room.finish_order
        seat.save(update_fields=["contender", "finish_order"])
    seats = place(room)
    ladder = Ladder(Standing.objects.filter(contender__in=[seat.contender_id for seat in seats]))
    ladder.play(seats, timezone.localdate(room.ended_at))
    ladder.save(ladder.standings.values())


def place(room: Room) -> list[Seat]:
    """Set who came where, and whether the people or the machines won."""
    _lock()
    seats = list(room.seats.select_related("player"))
    for seat, position in zip(seats, _places([(not seat.left, seat.score) for seat in seats]), strict=True):
        seat.place = position
        seat.save(update_fields=["place"])
    SideWins.objects.filter(side=room.winning_side).update(games=F("games") - 1)
    room.winning_side = _winning_side(seats)
    SideWins.objects.filter(side=room.winning_side).update(games=F("games") + 1)
    room.save(update_fields=["winning_side"])
    return seats


def rebuild_soon() -> None:
    """A rebuild that is under way has read rows that are now stale, so it starts again."""
    Job.objects.get_or_create(key=REBUILD_JOB)
    jobs.wake(Job.objects.filter(key=REBUILD_JOB))


async def rebuild_job(lease: Lease) -> None:
    def replay_on_own_connection() -> Ladder:
        try:
            return _replayed()
        finally:
            connection.close()

    ladder = await asyncio.to_thread(replay_on_own_connection)
    await lease.commit(lambda: _adopt(ladder))


def rebuild(**_: object) -> str:
    ladder = _replayed()
    differing = _adopt(ladder)
    return f"Jevpardy: replayed {ladder.last_order} games; {differing} standings differed."


def _replayed() -> Ladder:
    ladder = Ladder()
    ladder.catch_up()
    return ladder


@transaction.atomic
def _adopt(ladder: Ladder) -> int:
    _lock()
    ladder.catch_up()
    stored = set(Standing.objects.values_list(*STANDING_FIELDS))
    differing = [
        standing
        for standing in ladder.standings.values()
        if tuple(getattr(standing, name) for name in STANDING_FIELDS) not in stored
    ]
    ladder.save(differing)
    return len(differing)


def _lock() -> None:
    """Hold one row until the transaction ends, so that games enter the ladder one at a time."""
    SideWins.objects.bulk_create([SideWins(side) for side in Room.Side], ignore_conflicts=True)
    SideWins.objects.select_for_update().get(side=Room.Side.TIE)


def _contender(seat: Seat, room: Room) -> Contender:
    is_ai = not seat.player.is_person
    return Contender.objects.get_or_create(
        player=seat.player,
        model=seat.model,
        decoder=seat.decoder,
        pace=room.pace if is_ai else "",
        settings=settings_of(seat.player) if is_ai else "",
    )[0]


def _winning_side(seats: Sequence[Seat]) -> str:
    sides = {seat: Room.Side.PEOPLE if seat.player.is_person else Room.Side.MACHINES for seat in seats}
    if len({*sides.values()}) < 2 or any(seat.failures for seat in seats):
        return ""
    winners = {side for seat, side in sides.items() if seat.place == 1}
    return winners.pop() if len(winners) == 1 else Room.Side.TIE


def _places(results: Sequence[tuple[bool, int]]) -> list[int]:
    return [1 + sum(other > result for other in results) for result in results]


def _add(standing: Standing, seat: Seat, *, contested: bool) -> None:
    standing.games += 1
    standing.wins += contested and seat.place == 1
    standing.clues += seat.clues - seat.failures
    standing.right += seat.right
    standing.wrong += seat.wrong
    standing.buzz_seconds += seat.buzz_seconds
    standing.best_score = seat.score if standing.best_score is None else max(standing.best_score, seat.score)

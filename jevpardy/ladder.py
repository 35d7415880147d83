"""One OpenSkill ladder for people and AIs. It is a fold over the games in the order in which they ended."""

from collections.abc import Iterable, Sequence
from datetime import date
from functools import cache
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import F, Max
from django.utils import timezone

from jevpardy.contestants import settings_of
from jevpardy.models import Contender, Room, Seat, SideWins, Span, Standing
from live import rows

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

MU, SIGMA = 1500.0, 350.0
SIGMAS_IN_INTERVAL = 2
FRESH_CLUES_TO_RATE = 5

STANDING_FIELDS = [field.attname for field in Standing._meta.concrete_fields if not field.primary_key]


@cache
def rating_model() -> "PlackettLuce":
    from openskill.models import PlackettLuce

    return PlackettLuce(mu=MU, sigma=SIGMA, beta=SIGMA / 2, tau=SIGMA / 100)


class Ladder:
    def __init__(self, standings: Iterable[Standing] = ()) -> None:
        self.standings: dict[tuple[int | None, str], Standing] = {
            (standing.contender_id, standing.span): standing for standing in standings
        }
        self._changed_seats: list[Seat] = []

    def play(self, seats: Sequence[Seat], day: date) -> None:
        ratings, periods = self._rate(seats), [(span, span.period_of(day)) for span in Span]
        for seat in seats:
            before = self._standing(seat, Span.ALL)
            mu, sigma = ratings.get(seat.pk, (before.mu, before.sigma))
            rating, rated_games = mu - SIGMAS_IN_INTERVAL * sigma, before.rated_games + (seat.pk in ratings)
            outcome = (rating, rating - before.rating) if seat.pk in ratings else (None, None)
            if outcome != (seat.rating, seat.rating_change):
                seat.rating, seat.rating_change = outcome
                self._changed_seats.append(seat)
            for span, period in periods:
                standing = self._standing(seat, span, period)
                standing.mu, standing.sigma, standing.rating, standing.rated_games = (
                    mu,
                    sigma,
                    rating,
                    rated_games,
                )
                _add(standing, seat, contested=len(seats) > 1)

    def save_seats(self) -> None:
        if self._changed_seats:
            with transaction.atomic():
                for seat in self._changed_seats:
                    rows.save(seat, ("rating", "rating_change"))
            self._changed_seats.clear()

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
        # A provider's failure is never a loss. Nor does it undo a win, or a person who was losing
        # could use up their allowance to have the game go unrated.
        best = max(map(_rated_result, seats))
        rated = [
            seat
            for seat in seats
            if not seat.failures or (seat.failures < seat.clues and _rated_result(seat) == best)
        ]
        # Leaving is a loss however few clues were played.
        enough = 1 if any(seat.left for seat in seats) else FRESH_CLUES_TO_RATE
        if len(rated) < 2 or max(seat.rated_clues for seat in seats) < enough:
            return {}
        before = (self._standing(seat, Span.ALL) for seat in rated)
        teams = [[rating_model().rating(standing.mu, standing.sigma)] for standing in before]
        places = _places([*map(_rated_result, rated)])
        after = rating_model().rate(teams, ranks=[*map(float, places)])
        return {seat.pk: (team[0].mu, team[0].sigma) for seat, team in zip(rated, after, strict=True)}


def enter(room: Room) -> None:
    """Add a game that has just ended. Touches only its own contenders' rows."""
    lock()
    room.finish_order = (Room.objects.aggregate(last=Max("finish_order"))["last"] or 0) + 1
    room.ended_at = timezone.now()
    room.save()
    for seat in room.seats.select_related("player"):
        seat.contender, seat.finish_order = _contender(seat, room), room.finish_order
        seat.save(update_fields=["contender", "finish_order"])
    seats = place(room)
    ladder = Ladder(Standing.objects.filter(contender__in=[seat.contender_id for seat in seats]))
    ladder.play(seats, timezone.localdate(room.ended_at))
    ladder.save_seats()
    save_standings(ladder.standings.values())


def place(room: Room) -> list[Seat]:
    """Set who came where, and whether the people or the machines won."""
    lock()
    seats = list(room.seats.select_related("player"))
    for seat, position in zip(seats, _places([(not seat.left, seat.score) for seat in seats]), strict=True):
        seat.place = position
        seat.save(update_fields=["place"])
    SideWins.objects.filter(side=room.winning_side).update(games=F("games") - 1)
    room.winning_side = _winning_side(seats)
    SideWins.objects.filter(side=room.winning_side).update(games=F("games") + 1)
    room.save(update_fields=["winning_side"])
    return seats


def save_standings(standings: Iterable[Standing]) -> None:
    Standing.objects.bulk_create(
        [Standing(**{name: getattr(standing, name) for name in STANDING_FIELDS}) for standing in standings],
        update_conflicts=True,
        unique_fields=["contender", "span"],
        update_fields=STANDING_FIELDS,
    )


def lock() -> None:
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


def _rated_result(seat: Seat) -> tuple[bool, int]:
    return not seat.left, seat.rated_score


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

"""Opening, joining and leaving a room."""

from dataclasses import dataclass

from asgiref.sync import async_to_sync
from django.db import transaction

from jevpardy.models import DailyBoard, Room, Seat
from jevpardy.models.room import MOST_PEOPLE
from jevpardy.rooms import boards
from jevpardy.rules.pace import DEFAULT_PACE
from jevpardy.spelling import DEFAULT_DECODER
from live import hub, jobs
from players.local.catalogue import configured
from players.models import Player
from players.vendors import PERSON


class CannotJoin(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Terms:
    llm: Player | None
    speller: Player | None
    decoder: str = DEFAULT_DECODER
    rules: str = Room.Rules.CLASSIC
    pace: str = DEFAULT_PACE
    by_invite: bool = False


def opponents() -> tuple[list[Player], list[Player]]:
    """Who can take the LLM's seat and who the speller's, with each seat's default first."""
    available = Player.objects.available()

    def ranked(hosted: list[Player], *favourites: str) -> list[Player]:
        first = [player for slug in favourites for player in available if player.slug == slug]
        return first + [player for player in hosted if player not in first]

    return (
        ranked(
            [player for player in available if player.is_hosted and player.writes],
            "gpt-5.4-nano",
            "local-llm",
        ),
        ranked(
            [player for player in available if player.is_hosted and player.decides], "jev", "local-speller"
        ),
    )


@transaction.atomic
def open_room(host: Player, terms: Terms, daily: DailyBoard | None = None) -> Room:
    room = Room.objects.create(
        host=host, rules=terms.rules, pace=terms.pace, by_invite=terms.by_invite, daily=daily
    )
    lineup = [(host, ""), (terms.llm, ""), (terms.speller, terms.decoder)]
    Seat.objects.bulk_create(
        Seat(room=room, player=who, decoder=decoder, model=configured().name if who.is_local else who.model)
        for who, decoder in lineup
        if who
    )
    if not terms.by_invite:
        boards.deal(room)
    jobs.enqueue(room.job_key)
    return room


@transaction.atomic
def daily_room(person: Player) -> Room:
    """Today's game for this person: a new one, or the one try that they have already begun."""
    board = boards.todays_board()
    Player.objects.select_for_update().get(pk=person.pk)
    llms, spellers = opponents()
    terms = Terms(next(iter(llms), None), next(iter(spellers), None))
    return board.rooms.filter(host=person).first() or open_room(person, terms, board)


@transaction.atomic
def join(room: Room, person: Player) -> None:
    room = locked(room.pk)
    if room.seats.filter(player=person).exists():
        return
    if room.status != Room.Status.WAITING:
        raise CannotJoin("This game has already started, but you can watch.")
    if room.seats.filter(player__vendor=PERSON).count() >= MOST_PEOPLE:
        raise CannotJoin(f"All {MOST_PEOPLE} seats are taken, but you can watch.")
    Seat.objects.create(room=room, player=person)
    tell_job_to_reload(room)


@transaction.atomic
def leave(room: Room, person: Player) -> None:
    room = locked(room.pk)
    seat = room.seats.filter(player=person)
    if room.status == Room.Status.WAITING:
        seat.delete()
    elif not room.is_over and room.squares.filter(closed=False).exists():
        seat.update(left=True)
    tell_job_to_reload(room)


def leave_all(player: Player, **_: object) -> None:
    for room in Room.objects.unfinished().having_seat(player.pk):
        leave(room, player)


def locked(room_id: int) -> Room:
    return Room.objects.select_for_update().get(pk=room_id)


def tell_job_to_reload(room: Room) -> None:
    transaction.on_commit(lambda: async_to_sync(hub.publish)(hub.inbox_of(room.job_key), {"type": "reload"}))

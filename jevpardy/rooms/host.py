"""The job that takes a room from its lobby to its final scores."""

import math
import random
import time
from functools import partial

from jevpardy.bank.dealing import NotEnoughClues
from jevpardy.models import Room, Seat, Square
from jevpardy.rooms import boards, results, seating
from jevpardy.rooms.messages import Action, Next, Pick, Start
from jevpardy.rooms.race import Race
from jevpardy.rooms.stage import NOT_NOW, Stage
from jevpardy.rules import turns
from jevpardy.rules.round import Illegal
from live.hub import Event
from live.jobs import Lease


class Abandoned(Exception):
    pass


async def host_room(lease: Lease) -> None:
    async with Stage.open(lease) as stage:
        if not stage.game.room.is_over:
            try:
                await _gather(stage)
                await _play(stage)
                status = Room.Status.FINISHED
            except Abandoned:
                status = Room.Status.ABANDONED
            await stage.commit(partial(results.end_game, lease.subject_id, status))
        await stage.show({"phase": "over"})


async def _gather(stage: Stage) -> None:
    notice = ""
    while stage.game.room.status == Room.Status.WAITING:
        await _until_started(stage, notice)
        try:
            await stage.commit(lambda: boards.deal(seating.locked(stage.lease.subject_id)))
        except NotEnoughClues as error:
            notice = str(error)


async def _until_started(stage: Stage, notice: str) -> None:
    started = False
    seated: set[int] = set()
    arrived_at = time.monotonic()

    def on_action(seat: Seat, action: Action) -> None:
        nonlocal started
        if not isinstance(action, Start):
            raise Illegal("The game has not started.")
        if seat.pk != _picker(stage) and time.monotonic() < arrived_at + turns.START_SECONDS:
            raise Illegal("The host starts the game.")
        started = True

    with stage.accepting(on_action):
        while not started:
            _check_for_life(stage, turns.LOBBY_SECONDS)
            if arrivals := {seat.pk for seat in stage.game.people} - seated:
                seated |= arrivals
                arrived_at = time.monotonic()
            overdue = time.monotonic() >= arrived_at + turns.START_SECONDS
            scene = {"phase": "lobby", "picker": _picker(stage), "anyone_may_pick": overdue, "notice": notice}
            await stage.show(scene)
            await stage.wait(math.inf if overdue else arrived_at + turns.START_SECONDS)


async def _play(stage: Stage) -> None:
    notice = ""
    if cut_short := next((square for square in stage.game.unplayed if square.number), None):
        await stage.commit(partial(boards.replace, cut_short))
        notice = "The server restarted during a clue. That clue was withdrawn, and nobody lost anything."
    stretch = 1.0
    while stage.game.unplayed:
        square = await _until_picked(stage, notice)
        race = await _run_clue(stage, square, stretch)
        await _reveal(stage, square, race.closing_scene())
        stretch, notice = race.next_stretch, ""


async def _run_clue(stage: Stage, square: Square, stretch: float) -> Race:
    number = len(stage.game.squares) - len(stage.game.unplayed) + 1
    stage.forget_past_spectators()
    viewers = {seat.player_id for seat in stage.game.people} | stage.spectator_ids
    await stage.lease.commit(partial(boards.open_square, square, number, viewers))
    race = Race(stage, square, number, stretch)
    await race.run()
    latecomers = stage.spectator_ids - viewers

    def close() -> None:
        results.close_square(square, race.parts)
        boards.mark_seen(square, latecomers)

    await stage.commit(close)
    return race


async def _until_picked(stage: Stage, notice: str) -> Square:
    picked: Square | None = None
    began = time.monotonic()

    def on_action(seat: Seat, action: Action) -> None:
        nonlocal picked
        if not isinstance(action, Pick) or picked:
            raise Illegal(NOT_NOW)
        if seat.pk != _picker(stage) and not _is_idle(stage):
            raise Illegal("It is not your pick.")
        picked = next((square for square in stage.game.unplayed if square.pk == action.square), None)
        if picked is None:
            raise Illegal("That clue is not on the board.")

    stage.clear_letters()
    with stage.accepting(on_action):
        while picked is None:
            _check_for_life(stage, turns.ABANDONED_SECONDS)
            patience = _patience(stage)
            if time.monotonic() >= began + patience:
                return random.choice(stage.game.unplayed)
            scene = {
                "phase": "picking",
                "picker": _picker(stage),
                "anyone_may_pick": _is_idle(stage),
                "clock": (began, patience),
                "notice": notice,
            }
            await stage.show(scene)
            await stage.wait(began + patience)
    return picked


async def _reveal(stage: Stage, square: Square, scene: Event) -> None:
    ready: set[int] = set()
    began = time.monotonic()

    def on_action(seat: Seat, action: Action) -> None:
        if not isinstance(action, Next) or action.square != square.pk:
            raise Illegal("That clue is over.")
        if seat.pk in ready:
            raise Illegal("You are waiting for the others.")
        ready.add(seat.pk)

    with stage.accepting(on_action):
        while True:
            await stage.show({**scene, "clock": (began, turns.REVEAL_SECONDS), "ready": sorted(ready)})
            if time.monotonic() >= began + turns.REVEAL_SECONDS or (ready and ready >= {*_present(stage)}):
                return
            await stage.wait(began + turns.REVEAL_SECONDS)


def _present(stage: Stage) -> list[int]:
    return [seat.pk for seat in stage.game.people if stage.is_present(seat)]


def _picker(stage: Stage) -> int | None:
    ais = [seat.pk for seat in stage.game.seats if not seat.player.is_person]
    alone = len(stage.game.people) == 1
    return turns.picker(stage.game.last_right_seat_id, _present(stage), ais, alone=alone)


def _is_idle(stage: Stage) -> bool:
    return time.monotonic() - stage.last_action_at > turns.IDLE_SECONDS


def _patience(stage: Stage) -> float:
    """How long the picker has before a clue is picked for them."""
    if _is_idle(stage) or len(stage.game.people) == 1 or not _present(stage):
        return math.inf
    return turns.PICK_SECONDS if _picker(stage) in _present(stage) else turns.AI_PICK_SECONDS


def _check_for_life(stage: Stage, patience: float) -> None:
    if not stage.game.people or time.monotonic() - stage.last_action_at > patience:
        raise Abandoned

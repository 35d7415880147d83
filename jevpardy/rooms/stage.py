"""A running room's link to the outside: what its browsers are shown, who is there and what they do."""

import asyncio
import contextlib
import json
import math
import time
from collections.abc import AsyncIterator, Callable, Iterator
from typing import Self

from jevpardy.models import Seat
from jevpardy.rooms.game import Game
from jevpardy.rooms.messages import ACTIONS, Action
from jevpardy.rules.buzzer import CREDIT_CAP
from jevpardy.rules.round import Illegal
from live import hub
from live.db import in_db
from live.jobs import Lease

# A seated browser is heard from every two seconds.
AWAY_AFTER = 7
NOT_NOW = "That cannot be done now."

Handler = Callable[[Seat, Action], None]


class Stage:
    def __init__(self, lease: Lease, game: Game) -> None:
        self.lease = lease
        self.game = game
        self.last_action_at = self._opened_at = time.monotonic()
        # The signed-in people who have watched at any moment since `forget_past_spectators`.
        self.spectator_ids: set[int] = set()
        self._spectator_by_socket: dict[str, int] = {}
        self._heard_at: dict[int, float] = {}
        self._credits: dict[int, float] = {}
        self._handler: Handler | None = None
        self._scene: hub.Event = {"phase": "resuming"}
        self._shown: tuple[object, ...] = ()
        self._letters: dict[int, hub.Event] = {}
        self._nudged = asyncio.Event()
        self._loading = asyncio.Lock()

    @classmethod
    @contextlib.asynccontextmanager
    async def open(cls, lease: Lease) -> AsyncIterator[Self]:
        stage = cls(lease, await in_db(Game.load, lease.subject_id))
        await hub.subscribe(hub.inbox_of(lease.key), stage._receive)
        try:
            yield stage
        finally:
            await hub.unsubscribe(hub.inbox_of(lease.key), stage._receive)

    def is_present(self, seat: Seat) -> bool:
        return not seat.left and time.monotonic() - self._heard_at.get(seat.pk, self._opened_at) < AWAY_AFTER

    def credit_of(self, seat_id: int) -> float:
        return self._credits.get(seat_id, CREDIT_CAP)

    def forget_past_spectators(self) -> None:
        self.spectator_ids = set(self._spectator_by_socket.values())

    async def commit(self, write: Callable[[], object]) -> None:
        """For a write that changes the seats or the board."""

        def write_and_load() -> Game:
            write()
            return Game.load(self.lease.subject_id)

        async with self._loading:
            self.game = await self.lease.commit(write_and_load)

    async def show(self, scene: hub.Event) -> None:
        """Publish the scene if it has changed. Its `clock` is (began, lasts) and its `podiums` go by seat."""
        self._scene = scene
        current = (scene, self.game.public, self.lease.step, [*map(self.is_present, self.game.people)])
        if current != self._shown:
            self._shown = current
            await self.lease.publish(self._state())

    async def show_letters(self, seat_id: int, letters: hub.Event) -> None:
        self._letters[seat_id] = letters
        await self.lease.publish({"type": "letters", "seat": seat_id, **letters})

    def clear_letters(self) -> None:
        self._letters.clear()

    @contextlib.contextmanager
    def accepting(self, handler: Handler) -> Iterator[None]:
        """Let `handler` take players' actions. It may raise Illegal, and must not wait."""
        self._handler = handler
        try:
            yield
        finally:
            self._handler = None

    def nudge(self) -> None:
        self._nudged.set()

    async def wait(self, until: float) -> None:
        """Sleep until something happens, or at most until `until`; and long enough to notice who has gone."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(min(until - time.monotonic(), AWAY_AFTER / 2)):
                await self._nudged.wait()
        self._nudged.clear()

    def _state(self) -> hub.Event:
        scene = dict(self._scene)
        podiums = scene.pop("podiums", {})
        away = {seat.pk for seat in self.game.people if not self.is_present(seat)}
        seats = [
            {
                **seat,
                "away": seat["id"] in away,
                **self._letters.get(seat["id"], {}),
                **podiums.get(seat["id"], {}),
            }
            for seat in self.game.public["seats"]
        ]
        began, lasts = scene.pop("clock", (0, math.inf))
        clock = {"elapsed": time.monotonic() - began, "lasts": lasts} if lasts < math.inf else None
        return {"type": "state", **self.game.public, **scene, "seats": seats, "clock": clock}

    async def _receive(self, text: str) -> None:
        mail = json.loads(text)
        if mail["type"] == "reload":
            async with self._loading:
                self.game = await in_db(Game.load, self.lease.subject_id)
            self.nudge()
            return
        if mail["type"] == "bye":
            self._spectator_by_socket.pop(mail["reply_to"], None)
            return
        seat = next((seat for seat in self.game.people if seat.player_id == mail["player"]), None)
        if seat:
            if not self.is_present(seat):
                self.nudge()
            self._heard_at[seat.pk], self._credits[seat.pk] = time.monotonic(), mail["credit"]
        elif mail["player"]:
            self._spectator_by_socket[mail["reply_to"]] = mail["player"]
            self.spectator_ids.add(mail["player"])
        if mail["type"] == "hello":
            await self._reply(mail, self._state())
        elif mail["type"] == "action":
            await self._reply(mail, self._act(seat, ACTIONS.validate_python(mail["action"])))

    def _act(self, seat: Seat | None, action: Action) -> hub.Event:
        try:
            if seat is None:
                raise Illegal("Only the players in this game can do that.")
            if self._handler is None:
                raise Illegal(NOT_NOW)
            self._handler(seat, action)
        except Illegal as refusal:
            return {"type": "error", "action": action.type, "message": str(refusal)}
        self.last_action_at = time.monotonic()
        self.nudge()
        return {"type": "ack", "action": action.type}

    async def _reply(self, mail: hub.Event, event: hub.Event) -> None:
        await hub.publish(mail["reply_to"], {**event, "step": self.lease.step})

"""A room's socket. It times the connection and carries actions to the room's job, which decides."""

import asyncio
import secrets
import time
from collections import deque

from pydantic import ValidationError

from jevpardy.models import Room
from jevpardy.rooms.game import Game
from jevpardy.rooms.messages import ACTIONS
from jevpardy.rules.buzzer import CREDIT_CAP, credit_for
from live import hub
from live.consumers import Refused, StreamConsumer
from players.models import Player

PING_SECONDS = 2
REPLY_SECONDS = 1


class RoomConsumer(StreamConsumer):
    def __init__(self) -> None:
        super().__init__()
        self._reply_to = hub.inbox_of(f"socket.{secrets.token_hex(12)}")
        self._replied = asyncio.Event()
        self._round_trips: deque[float] = deque(maxlen=5)
        self._ping: tuple[str, float] | None = None
        self._pinger: asyncio.Task[None] | None = None

    def find_topic(self) -> str | None:
        user = self.scope["user"]
        person = Player.objects.filter(user=user.pk).first() if user and user.pk else None
        self._player_id = person.pk if person else None
        room = Room.objects.filter(code=self.scope["url_route"]["kwargs"]["code"]).first()
        if room is None or room.is_sealed_for(self._player_id):
            return None
        self._room_id = room.pk
        self._plays = not room.is_over and room.seats.filter(player=self._player_id).exists()
        return room.job_key

    def snapshot(self) -> hub.Event:
        # Only the job knows about the open clue. It answers our hello with the rest.
        game = Game.load(self._room_id)
        return {**game.public, "phase": "over" if game.room.is_over else "resuming"}

    async def send_snapshot(self) -> None:
        await super().send_snapshot()
        await hub.subscribe(self._reply_to, self._on_reply)
        await self._tell_job("hello")
        if self._plays and self._pinger is None:
            self._pinger = asyncio.create_task(self._keep_pinging())

    async def disconnect(self, code: int) -> None:
        if self._pinger:
            self._pinger.cancel()
        if self.topic and self._player_id:
            await self._tell_job("bye")
        await hub.unsubscribe(self._reply_to, self._on_reply)
        await super().disconnect(code)

    async def act(self, message: hub.Event) -> None:
        if message["type"] == "pong":
            if self._ping and message.get("nonce") == self._ping[0]:
                self._round_trips.append(time.monotonic() - self._ping[1])
                self._ping = None
            await self._tell_job("here")
            return
        try:
            action = ACTIONS.validate_python(message)
        except ValidationError as error:
            problem = error.errors()[0]
            raise Refused(
                f"Bad {problem['loc'][-1] if problem['loc'] else 'type'}: {problem['msg']}."
            ) from error
        self._replied.clear()
        await self._tell_job("action", action=action.model_dump())
        try:
            await asyncio.wait_for(self._replied.wait(), REPLY_SECONDS)
        except TimeoutError:
            raise Refused("The game is not running. It is over, or about to resume.") from None

    async def _tell_job(self, kind: str, **more: object) -> None:
        credit = credit_for(self._round_trips) if self._round_trips else CREDIT_CAP
        mail = {"type": kind, "player": self._player_id, "credit": credit, "reply_to": self._reply_to, **more}
        await hub.publish(hub.inbox_of(str(self.topic)), mail)

    async def _on_reply(self, text: str) -> None:
        self._replied.set()
        await self.send(text)

    async def _keep_pinging(self) -> None:
        while True:
            # The nonce keeps a client from answering a ping before it has arrived.
            self._ping = secrets.token_hex(4), time.monotonic()
            await self.send_event({"type": "ping", "nonce": self._ping[0]})
            await asyncio.sleep(PING_SECONDS)

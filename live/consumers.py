"""The socket on which a browser follows one job: a snapshot, then numbered events."""

import json
import time
from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer

from live import hub
from live.db import in_db
from live.jobs import standing_of
from live.watchdog import PARKED

MAX_MESSAGE_CHARACTERS = 1000
MESSAGE_BURST = 40
MESSAGES_PER_SECOND = 10
NOT_FOUND = 4404
TOO_FAST = 4429


class Refused(Exception):
    """A socket message that changes nothing. Its text is shown to the sender."""


class StreamConsumer(AsyncWebsocketConsumer):
    # The hub keeps one subscription a process, so a socket needs no channel of its own.
    channel_layer_alias = "none"
    topic: str | None = None

    def find_topic(self) -> str | None:
        """The key of the job to follow, or None to refuse. Runs on a database thread."""
        return None

    def snapshot(self) -> hub.Event:
        """All that a newcomer needs. Runs on a database thread."""
        raise NotImplementedError

    async def act(self, message: hub.Event) -> None:
        raise Refused("This page only watches.")

    async def dispatch(self, message: Any) -> None:
        # Channels would first visit the one thread that all consumers share, and wait for it.
        await getattr(self, message["type"].replace(".", "_"))(message)

    async def connect(self) -> None:
        self._allowance, self._allowance_at = float(MESSAGE_BURST), time.monotonic()
        self.topic = await in_db(self.find_topic)
        await self.accept()
        if self.topic is None:
            await self.close(NOT_FOUND)
            return
        await hub.subscribe(self.topic, self.send)
        await self.send_snapshot()

    async def disconnect(self, code: int) -> None:
        if self.topic:
            await hub.unsubscribe(self.topic, self.send)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.topic is None:
            return
        try:
            await self._spend_allowance()
            message = _parse(text_data)
            if message["type"] == "sync":
                await self.send_snapshot()
            elif message["type"] == "echo":
                await self.send_event({"type": "echo"})
            else:
                await self.act(message)
        except Refused as refusal:
            await self.send_event({"type": "error", "message": str(refusal)})

    async def send_event(self, event: hub.Event) -> None:
        await self.send(json.dumps(event))

    async def send_snapshot(self) -> None:
        # The step is read first, so the rows are never behind it.
        (step, parked), event = await in_db(lambda: (standing_of(str(self.topic)), self.snapshot()))
        await self.send_event({"step": step, **event, "type": "snapshot"})
        if parked:
            await self.send(PARKED)

    async def _spend_allowance(self) -> None:
        now = time.monotonic()
        refill = (now - self._allowance_at) * MESSAGES_PER_SECOND
        self._allowance, self._allowance_at = min(MESSAGE_BURST, self._allowance + refill) - 1, now
        if self._allowance < -MESSAGE_BURST:
            await self.close(TOO_FAST)
        if self._allowance < 0:
            raise Refused("Too many messages. Slow down.")


def _parse(text: str | None) -> hub.Event:
    if text and len(text) > MAX_MESSAGE_CHARACTERS:
        raise Refused(f"A message may have at most {MAX_MESSAGE_CHARACTERS} characters.")
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict) or not isinstance(message.get("type"), str):
        raise Refused("A message must be a JSON object with a type.")
    return message

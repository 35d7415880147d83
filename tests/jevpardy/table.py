"""A small clue bank, and a stand-in for the room page that speaks to the real views and socket."""

import asyncio
import json

from channels.testing import WebsocketCommunicator
from django.test import AsyncClient

from config.asgi import application
from jevpardy.bank.models import Category, Clue
from jevpardy.models import Room
from jevpardy.rooms import results
from jevpardy.rules.entrant import Entrant, Result
from judge.cases import Ruling

# Enough for the daily board and two more.
WORDS = {
    "Fruit": "mango lemon cherry papaya apricot quince guava lychee melon banana "
    "pomelo damson coconut tangerine mulberry",
    "Beasts": "otter camel badger walrus giraffe lemur bison ferret zebra gazelle "
    "wombat jaguar moose beaver antelope",
    "Tools": "hammer chisel wrench pliers shovel anvil ladder drill trowel scythe "
    "mallet crowbar hatchet hacksaw pitchfork",
}
ANSWERS = {
    f"{category} riddle {index}.": word
    for category, words in WORDS.items()
    for index, word in enumerate(words.split())
}


def add_clues():
    for index, (text, answer) in enumerate(ANSWERS.items()):
        category = Category.objects.get_or_create(name=text.split()[0])[0]
        Clue.objects.create(category=category, value=100 * (index % 5 + 1), text=text, answer=answer)


def finish(room, *, wins=True, response="an answer", clues=5):
    """Store a game in which only the host answers, without playing it."""
    for number, square in enumerate(room.squares.all()[:clues], 1):
        square.number = number
        square.save()
        parts = [results.Part(seat, Entrant(result=Result.NO_BUZZ, out_at=1)) for seat in room.seats.all()]
        host = parts[0]
        host.entrant.result = Result.RIGHT if wins else Result.WRONG
        host.entrant.response, host.entrant.buzzed_at = response, 0.5
        host.ruling = Ruling(wins, float(wins), "Because.")
        results.close_square(square, parts)
    results.end_game(room.pk, Room.Status.FINISHED)
    return Room.objects.get(pk=room.pk)


class Browser:
    def __init__(self):
        self.http = AsyncClient()
        self.socket = None
        self.events = []
        self.state = {}

    async def new_game(self, **choices):
        response = await self.http.post(
            "/jevpardy/new/", {"llm": "", "speller": "", "pace": "true", **choices}
        )
        return await self.visit(response.url)

    async def visit(self, url):
        await self.disconnect()
        page = await self.http.get(url)
        self.url, self.code = url, url.split("/")[-2]
        self.seat = page.context["seat"] and page.context["seat"].pk
        await self.connect()
        await self.until(lambda event: event["type"] == "state")
        return self

    async def connect(self, origin="http://localhost"):
        cookies = self.http.cookies.output(attrs=[], header="", sep=";")
        headers = [(b"origin", origin.encode()), (b"cookie", cookies.encode())]
        self.socket = WebsocketCommunicator(application, f"/ws/jevpardy/{self.code}/", headers)
        return (await self.socket.connect(30))[0]

    async def disconnect(self):
        if self.socket:
            await self.socket.disconnect()
        self.socket, self.state = None, {}

    async def until(self, wanted):
        async with asyncio.timeout(60):
            while True:
                event = json.loads((await self.socket.receive_output(60))["text"])
                self.events.append(event)
                if event["type"] == "ping":
                    await self.socket.send_json_to({"type": "pong", "nonce": event["nonce"]})
                if "phase" in event:
                    self.state = event
                if wanted(event):
                    return event

    async def phase(self, *names):
        if self.state.get("phase") not in names:
            await self.until(lambda event: event.get("phase") in names)
        return self.state

    async def send(self, text):
        """Returns the error, or None if the message was accepted."""
        await self.socket.send_to(**{"bytes_data" if isinstance(text, bytes) else "text_data": text})
        return (await self.until(lambda event: event["type"] in ("ack", "error"))).get("message")

    async def act(self, kind, **fields):
        return await self.send(
            json.dumps({"type": kind, "square": self.state.get("clue", {}).get("square"), **fields})
        )

    async def pick(self):
        state = await self.phase("picking")
        square = next(square for square in state["squares"] if not square["closed"])
        assert await self.act("pick", square=square["id"]) is None
        await self.until(lambda event: event.get("phase") == "racing")
        return square

    async def buzz(self):
        await self.phase("racing")
        return await self.act("buzz", heat=self.state["heat"], reaction=0.01)

    async def say(self, response=None):
        """Buzz and answer, rightly unless a response is given."""
        assert await self.buzz() is None
        await self.phase("answering")
        assert await self.act("answer", response=response or self.answer) is None

    async def move_on(self):
        await self.phase("reveal")
        await self.act("next")

    async def play(self, clues, response=None):
        for _ in range(clues):
            await self.pick()
            await self.say(response)
            await self.move_on()
        return await self.phase("picking", "over")

    @property
    def answer(self):
        return ANSWERS[self.state["clue"]["text"]]

    @property
    def scores(self):
        return {seat["name"]: seat["score"] for seat in self.state["seats"]}

    def podium(self, name):
        return next(seat for seat in self.state["seats"] if seat["name"] == name)

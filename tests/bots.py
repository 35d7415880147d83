"""People at a real server: they sign up, use its pages and follow its sockets as the site's scripts do."""

import asyncio
import contextlib
import json
import time
from collections import Counter

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

PASSWORD = "plum-anchor-violin"
NOT_FOUND = 4404


class Person:
    def __init__(self, name, cookies=None):
        self.name, self.cookies = name, cookies or {}

    def sign_up(self, url):
        self.post(url, "/accounts/signup/", username=self.name, password1=PASSWORD, password2=PASSWORD)
        assert "sessionid" in self.cookies
        return self

    def post(self, url, path, **form):
        """Returns the path that it was sent on to."""
        response = self.submit(url, path, **form)
        assert response.status_code == 302, response.text
        return response.headers["location"]

    def submit(self, url, path, **form):
        token = self.cookies.setdefault("csrftoken", "t" * 32)
        data = {**form, "csrfmiddlewaretoken": token}
        # No certificates are needed on loopback, and loading them is slow.
        response = httpx.post(url + path, data=data, cookies=self.cookies, timeout=60, verify=False)
        self.cookies.update(response.cookies)
        return response

    def new_room(self, url, **choices):
        """Returns the room's code. `choices` are the lobby form's."""
        path = self.post(url, "/jevpardy/new/", **{"pace": "true", **choices})
        assert "/rooms/" in path, "The room was refused."
        return path.split("/")[-2]

    def join(self, url, code):
        self.post(url, f"/jevpardy/rooms/{code}/join/")


def crowd(site, count):
    """Signed-in people, without the second of hashing that each sign-up takes."""
    sessions = site.python(
        "from django.test import Client\n"
        "first = User.objects.count()\n"
        f"for number in range(first, first + {count}):\n"
        "    client, user = Client(), User.objects.create_user(f'guest-{number}')\n"
        "    client.force_login(user, 'django.contrib.auth.backends.ModelBackend')\n"
        "    print(user.username, client.cookies['sessionid'].value)"
    )
    return [Person(name, {"sessionid": key}) for name, key in map(str.split, sessions.splitlines())]


class Watcher:
    """Follows one socket as static/js/stream.js does. Use it with `async with`, and override `on_event`."""

    def __init__(self, url, path, person=None):
        self.url, self.path, self.person = url, path, person
        self.step, self.last, self.counts = None, {}, Counter()
        self._socket, self._changed = None, asyncio.Event()

    async def __aenter__(self):
        self._task = asyncio.create_task(self._follow())
        self._task.add_done_callback(lambda _: self._changed.set())
        return self

    async def __aexit__(self, *_):
        self._task.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await self._task

    @property
    def gone(self):
        return self._task.done()

    async def until(self, condition, seconds=90):
        async with asyncio.timeout(seconds):
            while not condition():
                assert not self.gone, self._task.result()
                self._changed.clear()
                await self._changed.wait()

    async def send(self, kind, **fields):
        with contextlib.suppress(WebSocketException):
            await self._socket.send(json.dumps({"type": kind, **fields}))

    async def on_event(self, event):
        pass

    async def _follow(self):
        cookies = self.person.cookies if self.person else {}
        headers = {"Cookie": "; ".join(f"{name}={value}" for name, value in cookies.items())}
        address = self.url.replace("http", "ws", 1) + self.path
        while not self._socket or self._socket.close_code != NOT_FOUND:
            self.step, self._highest = None, 0
            with contextlib.suppress(OSError, EOFError, WebSocketException):
                async with connect(
                    address,
                    origin=self.url,
                    additional_headers=headers,
                    proxy=None,
                    ping_interval=None,
                    close_timeout=1,
                ) as self._socket:
                    async for text in self._socket:
                        await self._receive(json.loads(text))
            await asyncio.sleep(0.25)
        return f"{self.path} was not found."

    async def _receive(self, event):
        kind, step = event["type"], event.get("step", 0)
        self.counts[kind] += 1
        self._highest = max(self._highest, step)
        if kind == "ping":
            await self.send("pong", nonce=event["nonce"])
        elif kind == "error":
            await self.on_event(event)
        elif kind == "snapshot":
            await self._accept(event)
            if self._highest > step:
                await self._resync()
        elif kind == "resync":
            await self._resync()
        elif self.step is not None and kind != "parked":
            if step > self.step + (kind != "step"):
                await self._resync()
            elif step >= self.step and kind != "step":
                await self._accept(event)
        self._changed.set()

    async def _accept(self, event):
        self.step, self.last = event["step"], event
        await self.on_event(event)

    async def _resync(self):
        self.step = None
        await self.send("sync")


class TriviaBot(Watcher):
    """Plays a room to its end. It buzzes on every clue, and says `answers[clue text]` or something wrong."""

    def __init__(self, url, code, person, answers=None, *, reaction=0.0, dwell=0.0):
        """It buzzes `reaction` seconds into a race, and looks at a board or a verdict for `dwell`."""
        super().__init__(url, f"/ws/jevpardy/{code}/", person)
        self.code, self.answers, self.reaction, self.dwell = code, answers or {}, reaction, dwell
        self.state, self.state_at = {}, 0.0
        # From each buzz to its ack; and the verdicts shown, as {square: {seat: (result, points)}}.
        self.buzz_seconds, self.verdicts = [], {}
        self._moment, self._acting, self._buzzed_at = None, None, None

    async def __aexit__(self, *_):
        if self._acting:
            self._acting.cancel()
        await super().__aexit__()

    @property
    def over(self):
        return self.state.get("phase") == "over"

    @property
    def seat(self):
        return next(seat for seat in self.state["seats"] if seat["name"] == self.person.name)

    async def play(self, seconds=600):
        async with self:
            await self.until(lambda: self.over, seconds)
        return self

    async def on_event(self, event):
        if event["type"] == "ack" and event["action"] == "buzz":
            self.buzz_seconds.append(time.perf_counter() - self._buzzed_at)
        if event.get("phase", "resuming") == "resuming":
            return
        self.state, self.state_at = event, time.monotonic()
        square = event.get("clue", {}).get("square")
        if event["phase"] == "reveal":
            self.verdicts[square] = {
                seat["id"]: (seat["result"], seat["points"]) for seat in event["seats"] if "result" in seat
            }
        moment = event["phase"], square, event.get("heat"), event.get("picker"), event["step"]
        if moment != self._moment:
            self._moment = moment
            if self._acting:
                self._acting.cancel()
            self._acting = asyncio.create_task(self._act(event, square))

    async def _act(self, state, square):
        phase, me = state["phase"], self.seat["id"]
        await asyncio.sleep(
            {"racing": self.reaction, "picking": self.dwell, "reveal": self.dwell}.get(phase, 0)
        )
        # As a person would, it tries again when nothing happens.
        while True:
            if phase == "picking" and state["picker"] == me:
                await self.send("pick", square=next(s["id"] for s in state["squares"] if not s["closed"]))
            elif phase == "racing" and self.seat.get("result") is None:
                self._buzzed_at = time.perf_counter()
                await self.send("buzz", square=square, heat=state["heat"], reaction=float(self.reaction))
            elif phase == "answering" and state["holder"] == me:
                await self.send(
                    "answer", square=square, response=self.answers.get(state["clue"]["text"], "no idea")
                )
            elif phase == "reveal":
                await self.send("next", square=square)
            await asyncio.sleep(2)

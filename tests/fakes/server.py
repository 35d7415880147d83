import asyncio
import json
import random
import threading
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from aiohttp import web

from tests.fakes import llms, system_one
from tests.fakes.brains import Brain
from tests.fakes.faults import BAD_REPLIES, KNOWN, PASSING, Raw, Refusal, refusal_for, refuse_unless

# Each vendor has an address and a key of its own, so a key that goes astray is refused.
BASES = {
    "typesafe": "",
    "openai": "/v1",
    "anthropic": "",
    "gemini": "/v1",
    "deepseek": "/v1",
    "openrouter": "/v1",
}
APIS = {
    "v1/systemone": (system_one.answer, system_one.error),
    "v1/responses": (llms.responses, llms.openai_error),
    "v1/chat/completions": (llms.chat, llms.openai_error),
    "v1/messages": (llms.messages, llms.anthropic_error),
}
OPENROUTER_COST_USD = 0.000123


def key_for(vendor):
    return f"sk-fake-{vendor}-7c1e94b2d05f"


def environment(url):
    """Points every vendor at the fake. `{url}/custom` also answers, with any key or none."""
    return {f"{vendor.upper()}_BASE_URL": f"{url}/{vendor}{base}" for vendor, base in BASES.items()} | {
        f"{vendor.upper()}_API_KEY": key_for(vendor) for vendor in BASES
    }


@dataclass
class Seen:
    """One request. The last three are filled in for the text APIs, whatever their envelope."""

    vendor: str
    model: str
    headers: dict
    body: dict
    size: int
    fault: object = None
    billed: dict = field(default_factory=dict)
    system: str = ""
    prompt: str = ""
    schema: dict | None = None


class Fake:
    """Use it as a context manager. Every attribute may be changed while it runs."""

    def __init__(self, brain=None, *, latency=0.0, latency_per_1k=0.0, seed=0, record=True, port=0):
        self.brain, self.seed, self.record, self.port = brain or Brain(), seed, record, port
        # Seconds, or a function of the Seen request; and more seconds for each thousand input tokens.
        self.latency, self.latency_per_1k = latency, latency_per_1k
        self.retry_after = 0.01
        # Hidden reasoning before every text, the efforts that a model takes, and the shortest cached prefix.
        self.reasoning_tokens, self.efforts, self.shortest_cached = 0, {}, 1024
        self.cache = set()
        self.requests = []
        # These two go by model id.
        self.attempts, self.billed = Counter(), defaultdict(Counter)
        self.faults = Counter()
        self.in_flight = self.most_in_flight = 0
        self.heal()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def env(self):
        return environment(self.url)

    def script(self, *faults, model=None):
        """The next requests, or the next for this model id, meet these: a name, a Raw reply or None."""
        assert all(isinstance(fault, Raw) or fault in KNOWN for fault in faults), faults
        self._scripts[model].extend(faults)

    def always(self, fault, model=None):
        self.chaos(1, [fault], model)

    def chaos(self, rate, kinds=PASSING + BAD_REPLIES, model=None):
        assert all(isinstance(kind, Raw) or kind in KNOWN for kind in kinds), kinds
        self._chaos[model] = rate, kinds

    def heal(self):
        self._scripts, self._chaos, self._dice = defaultdict(list), {}, random.Random(self.seed)

    def stats(self):
        names = "attempts", "billed", "faults", "most_in_flight"
        return {name: getattr(self, name) for name in names}

    def __enter__(self):
        ready = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self.serve(ready.set)), daemon=True)
        self._thread.start()
        assert ready.wait(30)
        return self

    def __exit__(self, *_):
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()

    async def serve(self, ready):
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        server = web.Server(self._handle, access_log=None, handler_cancellation=True)
        listener = await self._loop.create_server(server, "127.0.0.1", self.port, backlog=2048)
        self.port = listener.sockets[0].getsockname()[1]
        ready()
        await self._stop.wait()
        listener.close()
        server.pre_shutdown()
        await server.shutdown(0.01)

    async def _handle(self, request):
        vendor, _, api = request.path[1:].partition("/")
        if vendor == "stats":
            return web.json_response(self.stats())
        if api not in APIS or request.method != "POST":
            return web.json_response({"detail": "Not Found"}, status=404)
        payload = await request.content.read()
        body = json.loads(payload)
        seen = Seen(vendor, body.get("model"), request.headers, body, len(payload))
        seen.fault = self._next_fault(seen.model)
        reply = self._reply(seen, api, random.Random(zlib.crc32(payload, self.seed)))
        self._count(seen)
        self.in_flight += 1
        self.most_in_flight = max(self.most_in_flight, self.in_flight)
        try:
            wait = self.latency(seen) if callable(self.latency) else self.latency
            wait += self.latency_per_1k * seen.billed.get("input_tokens", 0) / 1000
            if wait or seen.fault == "hang":
                await asyncio.sleep(wait if seen.fault != "hang" else 3600)
        finally:
            self.in_flight -= 1
        if seen.fault == "disconnect":
            request.transport.abort()
        content = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        headers = {"Content-Type": "application/json", **reply.headers}
        return web.Response(body=content, status=reply.status, headers=headers)

    def _next_fault(self, model):
        if script := self._scripts[model] or self._scripts[None]:
            return script.pop(0)
        rate, kinds = self._chaos.get(model) or self._chaos.get(None) or (0, ())
        return self._dice.choice(kinds) if rate and self._dice.random() < rate else None

    def _reply(self, seen, api, rng):
        if isinstance(seen.fault, Raw):
            return seen.fault
        if seen.fault in ("bad_gateway", "garbage", "hang", "disconnect"):
            status = 502 if seen.fault == "bad_gateway" else 200
            return Raw(b"<html><h1>Bad gateway</h1></html>", status, {"Content-Type": "text/html"})
        answer, error = APIS[api]
        key = seen.headers.get("Authorization", "").removeprefix("Bearer ")
        try:
            wrong_key = seen.vendor in BASES and key != key_for(seen.vendor)
            if refusal := refusal_for("bad_key" if wrong_key else seen.fault, seen.vendor, key):
                raise refusal
            refuse_unless(seen.headers.get("Content-Type") == "application/json", "Send JSON.", 415)
            body = answer(self, seen, rng)
        except Refusal as refusal:
            wait = {"Retry-After": f"{self.retry_after:g}"} if refusal.status in (429, 503, 529) else {}
            return Raw(error(refusal), refusal.status, wait)
        if seen.vendor == "openrouter":
            body["usage"]["cost"] = OPENROUTER_COST_USD
        return Raw(body)

    def _count(self, seen):
        self.attempts[seen.model] += 1
        self.billed[seen.model].update(seen.billed)
        if isinstance(seen.fault, str):
            self.faults[seen.fault] += 1
        if self.record:
            self.requests.append(seen)

"""Chess and trivia kept going on a site while it is being broken, and the audit afterwards."""

import asyncio
import contextlib
import itertools
import json
import time
from bisect import bisect

import httpx

from tests.bots import TriviaBot, Watcher, crowd
from tests.jevpardy.table import WORDS

# Short, so that they are soon read; and many, so that one cut short can be replaced.
ANSWERS = {
    f"{category}{number} {index}": word
    for number in range(3)
    for category, words in WORDS.items()
    for index, word in enumerate(words.split())
}
SETTINGS = {
    "JEVARENA_DAILY_CAP_USD": "1000",
    "JEVARENA_PERSON_DAILY_CAP_USD": "1000",
    "JEVARENA_REVIEW_NODES": "0",
}


def call(site, name, *arguments):
    """Run a function of tests.cluster.records in the site."""
    code = f"from tests.cluster.records import answer; answer({name!r}, {json.dumps(arguments)!r})"
    return json.loads(site.python(code))


def start_match(site, *, on_daily_cap=False, **terms):
    return call(
        site, "start_match", ["jev", "gpt-5.4-nano"], {"protocol": "choice", "seed": 1, **terms}, on_daily_cap
    )


class Spectator(Watcher):
    def __init__(self, url, game_id):
        super().__init__(url, f"/ws/chess/{game_id}/")
        self.game_id, self.moves = game_id, set()

    @property
    def game(self):
        return self.last.get("game", {"plies": 0, "status": ""})

    async def on_event(self, event):
        moves = [event["move"]] if "move" in event else event.get("moves", [])
        self.moves |= {(move["ply"], move["uci"]) for move in moves}


class Contestant(TriviaBot):
    def __init__(self, url, code, person, **options):
        super().__init__(url, code, person, ANSWERS, **options)
        self.heard_at, self.opened, self.shown = [], {}, []

    async def on_event(self, event):
        await super().on_event(event)
        if event["type"] == "state":
            self.heard_at.append(time.time())
        if event.get("phase") in ("reading", "racing"):
            self.opened.setdefault(event["clue"]["square"], set()).add(event["step"])
        elif event.get("phase") == "reveal":
            self.shown.append((event["clue"]["square"], self.verdicts[event["clue"]["square"]]))


class Load:
    """Use `async with load.on(urls)`; then stop the site and `audit`."""

    def __init__(self, site, *, boards, rooms, max_moves=60):
        self.site, self.spectators, self.contestants, self.blows = site, [], [], []
        call(site, "use_clues", ANSWERS)
        self._people = crowd(site, rooms)
        games = start_match(
            site, games_per_pairing=100 * boards, parallel=boards, max_moves=max_moves, budget_usd=1000
        )
        self._boards, self._games = boards, iter(games)

    @contextlib.asynccontextmanager
    async def on(self, *urls):
        url = itertools.cycle(urls)
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(self._keep_watching(next(url))) for _ in range(self._boards)]
            tasks += [group.create_task(self._keep_playing(next(url), person)) for person in self._people]
            yield
            for task in tasks:
                task.cancel()
        self._ended_at = time.time()

    def strike(self, process, how):
        process.send_signal(how)
        self.blows.append(time.time())

    async def moves_on(self):
        """Wait until each game under way has two new moves, and each room a new verdict."""
        async with asyncio.timeout(90):
            while len(self.contestants) < len(self._people) or len(self.spectators) < self._boards:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
        verdicts = {bot: len(bot.verdicts) for bot in self.contestants}
        await self.chess_moves_on()
        for bot, before in verdicts.items():
            await bot.until(lambda b=bot, n=before: b.over or len(b.verdicts) > n)

    async def chess_moves_on(self):
        for seen, before in [(seen, seen.game["plies"]) for seen in self.spectators]:
            await seen.until(
                lambda s=seen, n=before: s.game["status"] == "finished" or s.game["plies"] > n + 1
            )

    def audit(self, attempts, *, thawed=False):
        """`attempts` is how many requests the fake has had. Returns figures."""
        stored = call(self.site, "audit", thawed)
        assert attempts <= stored["calls"], "A call left without its row in the ledger."
        for seen in self.spectators:
            lost = seen.moves - set(enumerate(stored["moves"].get(str(seen.game_id), []), 1))
            assert not lost, f"Game {seen.game_id} lost or changed {lost}."
        for bot in self.contestants:
            assert all(len(steps) == 1 for steps in bot.opened.values()), "A clue was opened twice."
            for square, verdicts in bot.shown:
                assert stored["verdicts"][str(square)] == json.loads(json.dumps(verdicts))
        repeats = 0
        for subject, calls in stored["chess_calls"].items():
            for (earlier, ply), (later, next_ply) in itertools.pairwise(calls):
                # Workers that stop one by one at the end take over each other's games.
                if ply == next_ply and later < self._ended_at:
                    repeats += 1
                    assert any(earlier < blow < later for blow in self.blows), (
                        f"{subject} paid twice for ply {ply}."
                    )
        chess = [[moment for moment, _ in calls] for calls in stored["chess_calls"].values()]
        return {
            "moves": sum(map(len, stored["moves"].values())),
            "clues": len(stored["verdicts"]),
            "replaced_clues": sum(
                len(bot.opened.keys() - map(int, stored["verdicts"])) for bot in self.contestants
            ),
            "repeated_calls": repeats,
            "chess_waits": self._waits(chess),
            "room_waits": self._waits(bot.heard_at for bot in self.contestants),
            **{name: stored[name] for name in ("calls", "finished_games", "finished_rooms")},
        }

    def _waits(self, lives):
        """From each blow to each game's next sign of life, or to the next blow if that came first."""
        return [
            min(signs[bisect(signs, blow)], next_blow) - blow
            for signs in lives
            for blow, next_blow in itertools.pairwise([*self.blows, time.time()])
            if signs and signs[0] < blow < signs[-1]
        ]

    async def _keep_watching(self, url):
        for game_id in self._games:
            # It is refused until its game has begun.
            while True:
                async with Spectator(url, game_id) as seen:
                    await seen.until(lambda: seen.last or seen.gone, 600)
                    if seen.last:
                        self.spectators.append(seen)
                        await seen.until(lambda: seen.game["status"] == "finished", 3600)
                        break

    async def _keep_playing(self, url, person):
        for turn in itertools.count():
            try:
                code = await asyncio.to_thread(person.new_room, url)
            except httpx.TransportError:
                await asyncio.sleep(0.25)
                continue
            # With no delay the person wins most races, and with one the machines do.
            self.contestants.append(bot := Contestant(url, code, person, reaction=turn % 2))
            await bot.play(3600)

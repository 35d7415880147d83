"""What real games add to the database, played on a real server against the fake providers."""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from functools import partial

from jevpardy.bank.models import Clue
from tests.bots import TriviaBot, crowd
from tests.fakes import FakeProcess, Knowing
from tests.site import Site

GAMES = 10


def storage(sites, _):
    sites[0].connect()
    answers = dict(Clue.objects.values_list("text", "answer"))
    print(f"{f'Bytes a game, over {GAMES} games':58}{'played':>10}{'pruned':>10}{'calls':>7}")
    with FakeProcess(Knowing(answers)) as fake:
        _measure("trivia: a person, gpt-5.4-nano and jev", fake, partial(_play_trivia, answers))
    with FakeProcess() as fake:
        for players in ("jev gpt-5.4-mini", "greedy search"):
            _measure(f"chess: {players}", fake, partial(_play_chess, players))


def _measure(name, fake, play):
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder, **fake.env)
        site.run("clearsessions")  # any command sets a site up
        people = crowd(site, GAMES)
        empty = _bytes(site)
        play(site, people)
        played = _bytes(site)
        site.run("prune_calls", "--days", 0)
        calls = int(site.python("print(Call.objects.count())"))
        print(
            f"{name:58}{(played - empty) // GAMES:10,}{(_bytes(site) - empty) // GAMES:10,}{calls // GAMES:7}"
        )


def _play_trivia(answers, site, people):
    """The person lets the AIs finish, so that the speller makes all its calls."""

    async def play_all(rooms):
        await asyncio.gather(*(TriviaBot(site.url, *room, answers, reaction=3).play() for room in rooms))

    try:
        site.start()
        asyncio.run(play_all([(person.new_room(site.url), person) for person in people]))
    finally:
        site.stop()


def _play_chess(players, site, _):
    site.run("match", *players.split(), "--games", GAMES, "--seed", 1, "--no-preflight")


def _bytes(site):
    with closing(sqlite3.connect(site.data_dir / "jevarena.sqlite3")) as database:
        database.execute("VACUUM")
        pages, size = (database.execute(f"PRAGMA page_{name}").fetchone()[0] for name in ("count", "size"))
    return pages * size

"""A large match's report is worked out by a job, and its page shows the last one."""

import asyncio
import re

import pytest

from arena import followups
from arena.analysis.queue import _save
from arena.models import Game, Match, Review
from live.db import in_db
from live.models import Job
from players.models import Player
from tests.arena.playing import begin
from tests.arena.stored import entry, store_game, store_series


@pytest.fixture(autouse=True)
def large_from_three_games(monkeypatch):
    monkeypatch.setattr(followups, "MOST_GAMES_REPORTED_AT_ONCE", 2)


async def jobs_done():
    async with asyncio.timeout(60):
        while await in_db(Job.objects.active().exists):  # noqa: ASYNC110
            await asyncio.sleep(0.02)


def polled(page):
    return re.search(r'hx-get="(\S+/results/\S+)"', page)


def stored_match():
    match = store_series(entry("alpha"), entry("beta"), "WWD")
    Match.objects.filter(pk=match.pk).update(games_finished=3)
    return match


async def test_the_report_is_ready_when_the_match_ends(runner, roster, async_client):
    match = await in_db(begin, "greedy", "random", games_per_pairing=4)
    await jobs_done()
    page = (await async_client.get(f"/chess/matches/{match.pk}/")).text
    assert "In 4 games (choice" in page
    assert not polled(page)


async def test_the_page_polls_until_the_report_has_every_review(runner, async_client, monkeypatch):
    match = await in_db(stored_match)

    async def show(address=f"/chess/matches/{match.pk}/results/"):
        page = (await async_client.get(address)).text
        await jobs_done()
        return page

    waiting = await show()
    assert "being worked out" in waiting
    assert "2 wins, 1 draw" in await show(polled(waiting)[1])

    game = await match.games.afirst()
    await in_db(_save, Review(game=game, done=True, totals={"white": {"reviewed_moves": 9}}), game)
    stale = await show()
    assert "2 wins, 1 draw" in stale
    assert "brought up to date" in stale
    current = await show(polled(stale)[1])
    assert "graded by Stockfish" in current
    assert not polled(current)

    await Player.objects.filter(slug="alpha").aupdate(name="Omega")
    await show()
    kept = await show()
    assert "Omega had 2 wins" in kept
    monkeypatch.setattr(followups, "MOST_GAMES_REPORTED_AT_ONCE", 3)
    assert await show() == kept


async def test_a_paused_match_shows_what_was_spent_since_its_last_report(runner, async_client):
    match = await in_db(stored_match)
    alpha, beta = await in_db(lambda: (entry("alpha"), entry("beta")))
    game = await in_db(store_game, match, alpha, beta, "*", "e4", status=Game.Status.PAUSED)
    await Match.objects.filter(pk=match.pk).aupdate(status=Match.Status.PAUSED)
    address = f"/chess/matches/{match.pk}/results/"
    await async_client.get(address)
    await jobs_done()

    await Game.objects.filter(pk=game.pk).aupdate(plies=2)
    await game.sides.aupdate(input_tokens=123_456_000)
    stale = (await async_client.get(address)).text
    await jobs_done()
    assert "123,456," in (await async_client.get(polled(stale)[1])).text

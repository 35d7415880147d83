"""A short form of tests.benchmarks.kills, and the gentler ways to stop."""

import asyncio
import signal
import time

from tests.cluster.load import ANSWERS, SETTINGS, Load
from tests.fakes import Knowing


async def test_games_outlive_their_server_however_it_ends(site, fake):
    fake.brain, fake.latency = Knowing(ANSWERS), 0.1
    site.env |= fake.env | SETTINGS
    load = Load(site, boards=3, rooms=2, max_moves=10)
    async with load.on(site.start().url):
        for how in (signal.SIGKILL, signal.SIGTERM, signal.SIGINT):
            await load.moves_on()
            bot = load.contestants[-1]
            await bot.until(lambda bot=bot: bot.state["phase"] == "reading")
            status, last_words = await asyncio.to_thread(site.last_words, how)
            load.blows.append(time.time())
            assert (status, last_words) == (-how if how == signal.SIGKILL else 0, "")
            assert "Traceback" not in site.log
            await asyncio.to_thread(site.start)
        await load.moves_on()
    site.stop()
    figures = load.audit(len(fake.requests))
    assert figures["replaced_clues"]
    assert figures["repeated_calls"] <= 3 * 3

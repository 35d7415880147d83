"""Chess and trivia go on, with nothing lost or doubled, while parts of a cluster fail."""

import asyncio
import signal
import time
from types import SimpleNamespace

import pytest

from tests.cluster.conftest import until
from tests.cluster.load import Load


@pytest.fixture
async def busy(cluster, fake):
    web, *workers = cluster.start(webs=1, workers=2)
    load = Load(web, boards=4, rooms=2)

    def audit(**options):
        cluster.stop()
        return load.audit(len(fake.requests), **options)

    return SimpleNamespace(web=web, workers=workers, load=load, audit=audit)


async def test_a_worker_is_frozen_and_thawed_and_then_the_other_is_killed(cluster, busy):
    load = busy.load
    async with load.on(busy.web.url):
        await load.moves_on()
        frozen = cluster.job_holders()[0]
        [other] = {*busy.workers} - {frozen}
        load.strike(frozen.server, signal.SIGSTOP)
        try:
            await asyncio.to_thread(until, lambda: cluster.job_holders() == [other])
            await load.moves_on()
        finally:
            load.strike(frozen.server, signal.SIGCONT)
        await load.moves_on()

        load.strike(other.server, signal.SIGKILL)
        await asyncio.to_thread(until, lambda: cluster.job_holders() == [frozen])
        await load.moves_on()
    assert busy.audit(thawed=True)["repeated_calls"] <= 8
    assert frozen.server.returncode == busy.web.server.returncode == 0


async def test_redis_restarts_empty_and_then_postgres_restarts(cluster, busy, redis_server, postgres):
    load = busy.load
    async with load.on(busy.web.url):
        await load.moves_on()
        redis_server.stop()
        # Chess needs no Redis, even to be watched.
        await load.chess_moves_on()
        redis_server.start()
        await load.moves_on()
        await asyncio.to_thread(cluster.wait_for_workers, 2)
        for site in (busy.web, *busy.workers):
            await asyncio.to_thread(site.wait_for_log, "Lost Redis(.|\n)*Redis is back")
            assert "Traceback" not in site.log
        assert cluster.query("SELECT MAX(claim) FROM live_job WHERE key LIKE 'chess.%'") == [(1,)]

        await asyncio.to_thread(postgres.stop)
        load.blows.append(time.time())
        await asyncio.to_thread(postgres.start)
        await load.moves_on()
        await load.moves_on()
    busy.audit()

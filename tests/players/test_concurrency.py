import asyncio

import pytest
import redis

from players import gateway, shared_slots
from players.calls import CallFailed, Tally
from tests.players.conftest import call, until


async def test_each_vendor_has_a_limit_and_queueing_is_not_thinking(models, fake, settings):
    settings.CONCURRENCY = {"": 100, "OPENAI": 2}
    fake.latency, tally = 0.02, Tally()
    slugs = ["gpt-5.4-mini", "gpt-5.4-nano"] * 5
    await asyncio.gather(*(call(models[slug], urgent=True, tally=tally) for slug in slugs))
    assert fake.most_in_flight <= 2
    assert tally.queued_seconds > 0


async def test_slow_games_leave_room_for_a_person_who_is_waiting(models, fake, settings, monkeypatch):
    settings.CONCURRENCY = {"": 4}
    fake.script("hang", "hang", "hang", None, "hang")
    tasks = [asyncio.create_task(call(models["jev"])) for _ in range(8)]
    await until(lambda: fake.in_flight == 3)
    assert (await call(models["jev"], urgent=True)).answers
    tasks.append(asyncio.create_task(call(models["jev"], urgent=True)))
    await until(lambda: fake.in_flight == 4)
    monkeypatch.setattr(gateway, "URGENT", gateway.Patience(retry_after=0, queue=0.05))
    with pytest.raises(CallFailed, match="too many calls") as failure:
        await call(models["jev"], urgent=True)
    assert not failure.value.lasting
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)


@pytest.fixture
def redis_server(redis_server, settings):
    settings.REDIS_URL = redis_server.url
    return redis_server


async def test_processes_share_the_limit_through_redis(models, fake, settings, redis_server):
    settings.CONCURRENCY = {"": 3}
    fake.latency = 0.05

    async def like_a_process():
        await asyncio.gather(*(call(models["jev"], urgent=True) for _ in range(6)))

    # Each event loop has its own local limit, as a process does.
    await asyncio.gather(*(asyncio.to_thread(asyncio.run, like_a_process()) for _ in range(3)))
    assert len(fake.requests) == 18
    assert fake.most_in_flight <= 3


async def test_a_dead_process_frees_its_slot_and_a_dead_redis_stops_nothing(models, settings, redis_server):
    settings.CONCURRENCY = {"": 1}
    with redis.Redis.from_url(settings.REDIS_URL) as client:
        key = f"jevarena:slots:{models['jev'].address}"
        assert client.eval(shared_slots.TAKE, 1, key, "dead", "1", 1)
        assert (await call(models["jev"])).answers
        assert client.zcard(key) == 0
    redis_server.stop()
    assert (await call(models["jev"])).answers

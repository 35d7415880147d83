import asyncio
from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async
from django.utils import timezone

from live import jobs
from live import runner as runners
from live.jobs import Lease, LeaseLost
from live.models import Job
from live.runner import Runner
from players.models import Meter
from tests.live import jobs_under_test

pytestmark = pytest.mark.usefixtures("transactional_db")


@pytest.fixture(autouse=True)
def kinds():
    for name in ("count_to_three", "always_throw", "wait_for_ever"):
        jobs.register(name, f"tests.live.jobs_under_test.{name}")
    jobs_under_test.runs.clear()


async def started(count):
    async with asyncio.timeout(20):
        while len(jobs_under_test.runs) < count:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return jobs_under_test.runs[-1]


async def test_two_runners_do_each_step_of_each_job_once():
    for number in range(20):
        await sync_to_async(jobs.enqueue)(f"count_to_three.{number}", group="g")
    await asyncio.gather(Runner("g").run(), Runner("g").run())
    assert [meter.used async for meter in Meter.objects.all()] == [3] * 20


async def test_a_dead_process_s_job_resumes_from_its_step():
    await Job.objects.acreate(key="count_to_three.1", group="g", owner="dead", claim=4, step=2)
    await Runner("g").run()
    assert (await Meter.objects.aget()).used == 1


async def test_a_process_that_lost_its_job_cannot_write():
    await Job.objects.acreate(key="count_to_three.1", claim=2)
    with pytest.raises(LeaseLost):
        await Lease("count_to_three.1", claim=1, step=0).commit(lambda: Meter.objects.take("x", 1, 1))
    assert not await Meter.objects.aexists()


async def test_a_job_that_keeps_throwing_is_parked_with_its_error(monkeypatch):
    monkeypatch.setattr(runners, "FAILURES_BEFORE_PARKING", 2)
    await sync_to_async(jobs.enqueue)("always_throw.1", group="g")
    await Runner("g").run()
    job = await Job.objects.aget()
    assert (job.state, job.failures) == (Job.State.PARKED, 2)
    assert "ValueError: no good" in job.error


async def test_a_server_leaves_alone_what_a_command_or_a_live_process_holds(runner):
    await Job.objects.acreate(key="wait_for_ever.1", attended=True)
    await Job.objects.acreate(
        key="wait_for_ever.2", owner="other", lease_until=timezone.now() + timedelta(hours=1)
    )
    await sync_to_async(jobs.enqueue)("wait_for_ever.3")
    await started(1)
    assert [lease.key for lease in jobs_under_test.runs] == ["wait_for_ever.3"]


async def test_stopping_hands_jobs_back_at_once():
    await sync_to_async(jobs.enqueue)("wait_for_ever.1")
    task = asyncio.create_task(Runner().run())
    await started(1)
    task.cancel()
    await asyncio.wait([task])
    assert await Job.objects.claimable().aexists()

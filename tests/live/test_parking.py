"""Those who watch a job that keeps throwing are told, and told again when it is back."""

import asyncio

import pytest
from asgiref.sync import sync_to_async

from live import jobs, watchdog
from live import runner as runners
from live.models import Job
from tests.jevpardy.conftest import browse, clues, quick  # noqa: F401


def of_type(kind):
    return lambda event: event["type"] == kind


@pytest.fixture
async def watched(monkeypatch):
    monkeypatch.setattr(runners, "FAILURES_BEFORE_PARKING", 2)
    monkeypatch.setattr(watchdog, "LOOK_SECONDS", 0.05)
    task = asyncio.create_task(watchdog.keep_watchers_informed(None))
    yield
    task.cancel()


async def test_a_parked_room_says_so_and_goes_on_once_retried(watched, browse, alice, monkeypatch):  # noqa: F811
    player = await (await browse(alice)).new_game()
    with monkeypatch.context() as fault:
        fault.setitem(jobs._function_paths, "room", "tests.live.jobs_under_test.always_throw")
        await sync_to_async(jobs.wake)(Job.objects.all())
        await player.until(of_type("parked"))
        await player.disconnect()
        await player.connect()
        await player.until(of_type("parked"))
    await sync_to_async(jobs.resume)(Job.objects.all())
    await player.until(of_type("resync"))
    await player.play(1)
    assert player.scores == {"alice": 100}

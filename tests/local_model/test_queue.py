import asyncio
import threading
import time

import pytest

from players.local import desk as desk_module
from players.local.desk import Desk


@pytest.fixture
def desk():
    return Desk()


async def occupy(desk, urgent=False, checkpoints=False):
    """Starts work that lasts until the returned event is set."""
    begun, release = threading.Event(), threading.Event()

    def work():
        begun.set()
        while not release.wait(0.002):
            if checkpoints:
                desk.checkpoint()

    task = asyncio.create_task(desk.run(work, urgent))
    await asyncio.to_thread(begun.wait, 10)
    return task, release


async def test_trivia_goes_before_chess_and_cancelled_requests_are_never_run(desk):
    first, release = await occupy(desk)
    served = []
    tasks = {
        name: asyncio.create_task(desk.run(lambda name=name: served.append(name), urgent="trivia" in name))
        for name in ("chess 1", "chess 2", "trivia 1", "cancelled trivia", "trivia 2")
    }
    await asyncio.sleep(0)
    tasks["cancelled trivia"].cancel()
    await asyncio.wait([tasks["cancelled trivia"]])
    release.set()
    await asyncio.wait([first, *tasks.values()])
    assert served == ["trivia 1", "trivia 2", "chess 1", "chess 2"]


async def test_trivia_interrupts_chess_and_its_time_is_not_charged_to_chess(desk):
    began = time.perf_counter()
    chess, release = await occupy(desk, checkpoints=True)
    _, trivia_seconds = await desk.run(lambda: time.sleep(0.2), urgent=True)
    assert not chess.done()
    release.set()
    _, chess_seconds = await chess
    assert chess_seconds + trivia_seconds <= time.perf_counter() - began


async def test_cancelling_stops_work_that_is_under_way(desk):
    endless, _ = await occupy(desk, urgent=True, checkpoints=True)
    endless.cancel()
    assert (await asyncio.wait_for(desk.run(lambda: "next", urgent=False), 10))[0] == "next"


async def test_a_fault_reaches_its_caller_and_spares_the_next(desk):
    with pytest.raises(ZeroDivisionError):
        await desk.run(lambda: 1 / 0, urgent=False)
    assert (await desk.run(threading.current_thread, urgent=False))[0] is not threading.current_thread()


async def test_a_noticeable_wait_is_announced_and_then_its_end(desk, monkeypatch):
    monkeypatch.setattr(desk_module, "NOTICEABLE_WAIT", 0.01)
    first, release = await occupy(desk)
    told = []

    def on_queued(waiting):
        told.append(waiting)
        release.set()

    await asyncio.gather(first, desk.run(lambda: None, False, on_queued))
    assert told == [True, False]

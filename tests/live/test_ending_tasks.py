import asyncio
import contextlib

import pytest

from live.tasks import until_one_ends


async def test_a_task_that_swallows_its_cancellation_still_ends():
    async def deaf():
        with contextlib.suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    async def failing():
        raise ConnectionError

    with pytest.raises(ConnectionError):
        await until_one_ends(deaf(), failing(), grace=0.01)
    assert asyncio.all_tasks() == {asyncio.current_task()}

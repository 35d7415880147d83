import asyncio

from players.models import Meter

runs = []


async def count_to_three(lease):
    while lease.step < 3:
        await lease.commit(lambda: Meter.objects.take(lease.key, 1, 99))
        await lease.publish({"type": "counted"})


async def always_throw(lease):
    raise ValueError("no good")


async def wait_for_ever(lease):
    runs.append(lease)
    await asyncio.Event().wait()

import os
import sys
import time
from functools import partial

import anyio
import pytest

from hantei import limits
from hantei.errors import LimitError
from hantei.rolling.dice import SecureDice
from hantei.service.errors import Busy
from hantei.service.workers import Workers

pytestmark = pytest.mark.anyio


async def test_a_refusal_crosses_back_whole():
    with pytest.raises(LimitError) as refusal:
        await Workers().run(limits.DICE.check, 10_001)
    assert refusal.value.words == limits.DICE.error().words


async def test_an_overrun_is_stopped_and_the_next_job_runs():
    workers = Workers(count=1, seconds=0.3)
    with pytest.raises(LimitError, match=r"0\.3 s"):
        await workers.run(time.sleep, 60)
    workers.seconds = 30
    assert await workers.run(os.getpid) != os.getpid()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
async def test_a_job_cannot_take_a_gigabyte():
    with pytest.raises(LimitError, match="512 MB"):
        await Workers().run(bytearray, 1 << 30)


async def test_a_full_queue_refuses():
    workers = Workers(count=1, queue=1)
    async with anyio.create_task_group() as group:
        for _ in range(2):
            group.start_soon(workers.run, time.sleep, 60)
        await anyio.sleep(0.05)
        with pytest.raises(Busy):
            await workers.run(os.getpid)
        group.cancel_scope.cancel()


async def test_workers_never_share_dice():
    workers, rolls = Workers(count=3, seconds=30), []
    job = "(__import__('os').getpid(), __import__('time').sleep(0.3), tuple(dice.roll(100, 6)))"

    async def roll():
        rolls.append(await workers.run(partial(eval, job, {"dice": SecureDice()})))

    async with anyio.create_task_group() as group:
        for _ in range(3):
            group.start_soon(roll)
    assert len({pid for pid, _, _ in rolls}) == len({faces for _, _, faces in rolls}) == 3

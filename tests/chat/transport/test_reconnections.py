"""How often a shard tries a gateway that will not have it, on a clock that skips every wait."""

import asyncio
import time
from contextlib import suppress
from itertools import pairwise

import pytest

from bot.chat.delivery.reconnecting import Reconnections

DAY = 24 * 60 * 60


class Gateway:
    def __init__(self, left=1000, resets_in=DAY):
        self.left, self.began, self.resets_at = left, time.monotonic(), time.monotonic() + resets_in
        self.least_left, self.has_api = left, True
        self.logins, self.resumes = [], []
        self.reconnections = Reconnections(self._describe)

    async def turn_away(self, seconds, *, shards=1, can_resume=False, after_ready=False):
        async def keep_trying(shard_id):
            while True:
                await self.let_try(shard_id, can_resume=can_resume)
                if after_ready:
                    self.reconnections.connected(shard_id)

        with suppress(TimeoutError):
            async with asyncio.timeout(seconds), asyncio.TaskGroup() as group:
                for shard_id in range(shards):
                    group.create_task(keep_trying(shard_id))

    async def let_try(self, shard_id=0, *, can_resume):
        """Returns how long the shard waited."""
        asked_at = time.monotonic()
        resumes = await self.reconnections.wait_for_turn(shard_id, can_resume=can_resume)
        (self.resumes if resumes else self.logins).append(time.monotonic() - self.began)
        self._renew()
        self.left -= not resumes
        self.least_left = min(self.least_left, self.left)
        return time.monotonic() - asked_at

    def _renew(self):
        if self.resets_at <= time.monotonic():
            self.left, self.resets_at = 1000, time.monotonic() + DAY

    async def _describe(self):
        if not self.has_api:
            raise TimeoutError
        self._renew()
        reset_after = (self.resets_at - time.monotonic()) * 1000
        return {"session_start_limit": {"remaining": self.left, "reset_after": reset_after}}


async def test_refused_logins_back_off():
    gateway = Gateway()
    await gateway.turn_away(43)
    assert len(gateway.logins) == 3


async def test_failed_resumes_back_off_and_then_give_way_to_a_login():
    gateway = Gateway()
    await gateway.turn_away(160, can_resume=True)
    assert (sum(at < 10 for at in gateway.resumes), len(gateway.resumes)) == (4, 8)
    assert gateway.logins[0] >= gateway.resumes[-1]


@pytest.mark.parametrize("has_api", [True, False])
@pytest.mark.parametrize(("shards", "after_ready"), [(1, False), (1, True), (8, False)])
async def test_two_bad_days_neither_use_up_the_logins_nor_stop_the_tries(
    shards, after_ready, has_api
):
    gateway = Gateway()
    gateway.has_api = has_api
    await gateway.turn_away(2 * DAY, shards=shards, after_ready=after_ready)
    assert gateway.least_left > 0
    assert max(b - a for a, b in pairwise([*gateway.logins, 2 * DAY])) < 20 * 60


async def test_with_no_login_left_it_waits_for_the_reset_but_may_resume():
    gateway = Gateway(left=0, resets_in=5000)
    assert await gateway.let_try(can_resume=True) < 1
    assert round(await gateway.let_try(can_resume=False)) == 5000


async def test_a_shard_that_got_back_in_starts_afresh():
    gateway = Gateway()
    await gateway.turn_away(600, can_resume=True)
    gateway.reconnections.connected(0)
    assert await gateway.let_try(can_resume=True) < 1
    gateway.reconnections.connected(0)
    await asyncio.sleep(61)
    assert [await gateway.let_try(can_resume=False) < 13 for _ in range(2)] == [True, True]

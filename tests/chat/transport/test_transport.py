"""Pacing and retries, on a clock that skips every wait."""

import asyncio
import random
import time
from contextlib import suppress

import discord
import pytest

from bot.chat.delivery.transport import Transport
from tests.chat.transport.answers import CALLBACK, CHANNEL, Script, answer, limited


@pytest.mark.parametrize("ban_seconds", [0, 4])
async def test_no_second_of_discords_holds_fifty_calls(ban_seconds):
    transport, chance, arrivals = Transport(), random.Random(0), []

    async def attempt():
        await asyncio.sleep(chance.uniform(0.01, 0.3))
        arrivals.append(time.monotonic())
        if ban_seconds and len(arrivals) == 100:
            return limited(ban_seconds, **{"global": True})
        await asyncio.sleep(chance.uniform(0.01, 0.1))
        return answer()

    async def keep_calling(channel):
        for _ in range(12):
            with suppress(discord.RateLimited):
                endpoint = CHANNEL._replace(resource=str(channel))
                await transport.request(endpoint, attempt, repeatable=True)

    await asyncio.gather(*map(keep_calling, range(60)))
    assert len(arrivals) > 600
    assert min(later - first for first, later in zip(arrivals, arrivals[50:], strict=False)) > 1


async def test_a_call_that_empties_its_bucket_returns_and_the_next_is_not_made():
    transport = Transport()
    script = Script(
        answer(201, {"id": 7}, X_RateLimit_Remaining="0", X_RateLimit_Reset_After="120")
    )
    began = time.monotonic()
    assert await transport.request(CHANNEL, script, repeatable=True) == {"id": 7}
    with pytest.raises(discord.RateLimited):
        await transport.request(CHANNEL, script, repeatable=True)
    await transport.request(CHANNEL._replace(resource="2"), script, repeatable=True)
    assert (len(script.asked_at), round(time.monotonic() - began)) == (2, 0)


async def test_a_global_limit_is_sat_out_without_a_call_and_taps_are_still_answered():
    transport, script = Transport(), Script(limited(65, **{"global": True}))
    for resource in "12":
        with pytest.raises(discord.RateLimited):
            await transport.request(CHANNEL._replace(resource=resource), script, repeatable=True)
    await transport.request(CALLBACK, script, repeatable=True)
    assert len(script.asked_at) == 2
    await asyncio.sleep(65)
    assert await transport.request(CHANNEL, script, repeatable=True) == {}


async def test_a_short_limit_is_waited_for():
    script = Script(limited(2))
    await Transport().request(CHANNEL, script, repeatable=True)
    assert round(script.asked_at[1] - script.asked_at[0]) == 2


async def test_the_limit_on_old_edits_is_left_to_the_caller():
    script = Script(limited(4, code=30046))
    with pytest.raises(discord.HTTPException, match="30046"):
        await Transport().request(CHANNEL, script, repeatable=True)
    assert len(script.asked_at) == 1


@pytest.mark.parametrize(("repeatable", "calls"), [(True, 2), (False, 1)])
async def test_a_failure_that_may_have_worked_is_never_taken_for_a_refusal(repeatable, calls):
    script = Script(answer(500), answer(400, {"code": 40060}))
    with pytest.raises(discord.DiscordServerError):
        await Transport().request(CALLBACK, script, repeatable=repeatable)
    assert len(script.asked_at) == calls

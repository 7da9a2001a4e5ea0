"""Cloudflare's blocks, on a clock that skips every wait."""

import asyncio
import time

import discord
import pytest

from bot.chat.delivery.endpoint import Endpoint
from bot.chat.delivery.transport import Transport
from tests.chat.transport.answers import CALLBACK, CHANNEL, Script, answer

FOLLOW_UP = Endpoint("POST /webhooks/{webhook_id}/{webhook_token}", "1+a", is_interaction=True)
EDIT = CHANNEL._replace(route="PATCH /channels/{channel_id}/messages/{message_id}")
FOR_AN_HOUR = answer(429, "error code: 1015", Retry_After="3600")
BLOCK = answer(403, {"code": 40333})


async def works(transport, endpoint, attempt):
    try:
        await transport.request(endpoint, attempt, repeatable=False)
    except (discord.RateLimited, discord.Forbidden):
        return False
    return True


async def test_only_the_route_that_was_limited_waits():
    transport, script = Transport(), Script(FOR_AN_HOUR)
    endpoints = FOLLOW_UP, FOLLOW_UP._replace(resource="1+b"), CALLBACK, CHANNEL
    assert [await works(transport, each, script) for each in endpoints] == [False] * 2 + [True] * 2
    assert len(script.asked_at) == 3


async def test_one_call_a_minute_probes_it_until_it_lifts():
    transport, began, asked_at = Transport(), time.monotonic(), []

    async def attempt():
        asked_at.append(time.monotonic() - began)
        await asyncio.sleep(0.3)
        return FOR_AN_HOUR if asked_at[-1] < 150 else answer()

    async def keep_calling(number):
        while not await works(transport, FOLLOW_UP._replace(resource=str(number)), attempt):  # noqa: ASYNC110
            await asyncio.sleep(1)

    await works(transport, FOLLOW_UP, attempt)
    await asyncio.gather(*map(keep_calling, range(5)))
    assert [round(at / 60) for at in asked_at] == [0, 1, 2] + [3] * 5


@pytest.mark.parametrize("refusal", [FOR_AN_HOUR, BLOCK], ids=["429", "403"])
async def test_when_others_fail_too_everything_waits_for_one_probe(refusal):
    transport, script = Transport(), Script(*[refusal] * 3)
    for endpoint in (FOLLOW_UP, EDIT, CHANNEL, CALLBACK):
        assert not await works(transport, endpoint, script)
    assert len(script.asked_at) == 3
    await asyncio.sleep(60)
    assert all([await works(transport, each, script) for each in (CALLBACK, FOLLOW_UP, EDIT)])


async def test_routes_that_fail_between_answers_do_not_stop_the_rest():
    transport = Transport()
    for endpoint in (FOLLOW_UP, EDIT, CHANNEL):
        assert not await works(transport, endpoint, Script(FOR_AN_HOUR))
        assert await works(transport, CALLBACK, Script())


async def test_a_short_limit_is_only_waited_for():
    script = Script(answer(429, "<html>", Retry_After="2"))
    assert await works(Transport(), CHANNEL, script)
    assert round(script.asked_at[1] - script.asked_at[0]) == 2

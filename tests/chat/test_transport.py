"""Pacing and retries, on a clock that skips every wait."""

import asyncio
import random
import time
from contextlib import suppress
from types import SimpleNamespace

import discord
import pytest

from bot.chat.delivery.pacing import Endpoint
from bot.chat.delivery.transport import Transport

CHANNEL = Endpoint("POST /channels/{channel_id}/messages", "1", is_interaction=False)
CALLBACK = Endpoint("POST /interactions/{id}/{token}/callback", "1+a", is_interaction=True)


@pytest.fixture(autouse=True)
async def skipped_waits(monkeypatch):
    loop, now = asyncio.get_running_loop(), [time.monotonic()]
    select = loop._selector.select

    def skip(timeout):
        now[0] += (timeout or 0) + 1e-6
        return select(0)

    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    monkeypatch.setattr(loop._selector, "select", skip)


def answer(status=200, body=None, **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return SimpleNamespace(status=status, reason="", headers=named), body or {}


def limited(seconds, **more):
    return answer(429, {"retry_after": seconds, **more})


class Script:
    def __init__(self, *answers):
        self.answers, self.asked_at = list(answers), []

    async def __call__(self):
        self.asked_at.append(time.monotonic())
        return self.answers.pop(0) if self.answers else answer()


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


@pytest.mark.parametrize(
    ("ban", "answers_taps"),
    [(limited(65, **{"global": True}), True), (answer(429, "<html>", Retry_After="65"), False)],
)
async def test_a_long_ban_is_sat_out_without_a_call_and_then_lifts(ban, answers_taps):
    transport, script = Transport(), Script(ban)
    for resource in "12":
        with pytest.raises(discord.RateLimited):
            await transport.request(CHANNEL._replace(resource=resource), script, repeatable=True)
    with suppress(discord.RateLimited):
        await transport.request(CALLBACK, script, repeatable=True)
    assert len(script.asked_at) == 1 + answers_taps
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

"""The bot stays far from Discord's 10,000 invalid requests in ten minutes."""

import asyncio
import time

import pytest

from bot.chat.delivery.requests import Undelivered, request
from bot.chat.delivery.transport import Transport
from tests.chat.transport.answers import CALLBACK, CHANNEL, Script, answer

HISTORY = CHANNEL._replace(route="GET /channels/{channel_id}/messages")
LOOK = CHANNEL._replace(route="GET /channels/{channel_id}")
NO_ACCESS, NO_PERMISSION = answer(403, {"code": 50001}), answer(403, {"code": 50013})


async def outcome(transport, endpoint, script):
    """The code of a refusal, "later" for any other failure, or None."""
    try:
        await request(transport.request(endpoint, script, repeatable=True))
    except Undelivered as error:
        return error.code if error.refused else "later"
    return None


async def test_a_hidden_channel_is_refused_from_memory_for_a_minute():
    transport, script = Transport(), Script(NO_ACCESS)
    together = (outcome(transport, HISTORY, script) for _ in range(5))
    assert await asyncio.gather(*together) == [50001] * 5
    assert (await outcome(transport, CHANNEL, script), len(script.asked_at)) == (50001, 1)
    assert await outcome(transport, CHANNEL._replace(resource="2"), script) is None
    await asyncio.sleep(60)
    assert await outcome(transport, CHANNEL, script) is None


async def test_a_missing_permission_holds_back_only_what_needs_it():
    transport, script = Transport(), Script(NO_PERMISSION)
    picture = CHANNEL._replace(has_upload=True)
    tried = [await outcome(transport, each, script) for each in (picture, picture, CHANNEL)]
    assert tried == [50013, 50013, None]


async def test_a_look_that_finds_the_channel_open_ends_the_refusal():
    transport, script = Transport(), Script(NO_ACCESS)
    tried = [await outcome(transport, each, script) for each in (HISTORY, LOOK, HISTORY)]
    assert tried == [50001, None, None]


@pytest.mark.parametrize(("then", "expected"), [(7, 50013), (15, None)])
async def test_only_a_change_of_permissions_ends_it_at_a_tap(then, expected):
    transport, script = Transport(), Script(NO_PERMISSION)
    transport.refused_channels.note_permissions(1, 7, can_view=True)
    await outcome(transport, CHANNEL, script)
    transport.refused_channels.note_permissions(1, then, can_view=True)
    assert await outcome(transport, CHANNEL, script) == expected


@pytest.mark.parametrize(
    ("endpoint", "other", "most"), [(CHANNEL, CALLBACK, 1000), (CALLBACK, CHANNEL, 3000)]
)
async def test_refusals_that_cannot_be_foreseen_are_rationed(endpoint, other, most):
    transport, refused, began = Transport(), [], time.monotonic()

    async def attempt():
        refused.append(time.monotonic() - began)
        return answer(403, {"code": 160005})

    while time.monotonic() - began < 600:
        await outcome(transport, endpoint._replace(resource=str(len(refused))), attempt)
        await asyncio.sleep(1 / 25)
    assert most / 2 < sum(at < 600 for at in refused) <= most
    assert await outcome(transport, other, Script()) is None

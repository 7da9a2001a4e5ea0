"""The bot in this process, when many games run out together and when it has just stopped."""

import asyncio

import pytest

from bot import app
from bot.chat.delivery.requests import Undelivered
from bot.game.model.location import NO_SERVER, Location
from bot.game.model.outages import Everywhere
from tests.loopback.hub import until
from tests.loopback.model import TOKEN
from tests.loopback.table import Table

CROWD = 50
"""Enough that a call for each would wait for longer than the pacer allows."""


@pytest.fixture
async def bot(hub, tmp_path, monkeypatch):
    hub.seconds_to_answer = 60
    async with app.assemble(tmp_path / "ninefold.db", len(hub.shards)) as bot, bot:
        monkeypatch.setattr(bot, "before_identify_hook", lambda *_, **__: asyncio.sleep(0))
        await bot.login(TOKEN)
        yield bot
        await bot.wind_down()


def look_at_a_crowd_of_chats(bot):
    chats = (Location(NO_SERVER, number, guest_of=NO_SERVER) for number in range(1, CROWD + 1))
    return [bot.watch.is_open(chat) for chat in chats]


async def test_games_that_run_out_together_are_not_taken_for_an_outage(bot):
    *are_open, _ = await asyncio.gather(*look_at_a_crowd_of_chats(bot), bot.watch.check())
    assert are_open == [True] * CROWD
    assert Everywhere.API_FAILING not in bot.services.outages.current


async def test_a_real_outage_spares_every_one_of_them(bot, hub):
    assert all(await asyncio.gather(*look_at_a_crowd_of_chats(bot)))
    hub.fail_rest()
    looks = [*look_at_a_crowd_of_chats(bot), bot.watch.check()]
    *answers, _ = await asyncio.gather(*looks, return_exceptions=True)
    assert {type(answer) for answer in answers} == {Undelivered}
    assert Everywhere.API_FAILING in bot.services.outages.current


async def test_a_tap_that_outlives_the_bot_makes_no_error(bot, hub, monkeypatch):
    taps, handle = [], bot.on_interaction
    monkeypatch.setattr(bot, "on_interaction", lambda tap: asyncio.sleep(0, taps.append(tap)))
    table, serving = Table(hub, "ultimate", level="easy"), asyncio.create_task(bot.connect())
    assert await until(lambda: hub.connected)
    await hub.tap(table.player, hub.say(table.friend, table.channel), "1:resign:abc:1")
    assert await until(lambda: taps)
    await bot.wind_down()
    await bot.close()
    await serving
    calls = hub.calls.total()
    await handle(taps[0])
    assert hub.calls.total() == calls

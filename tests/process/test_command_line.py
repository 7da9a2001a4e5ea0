"""The real process, over loopback sockets."""

import asyncio
import signal

import discord
import pytest

from bot.chat.permissions import EVERYTHING
from tests.loopback.hub import NO_LATENCY, loopback_discord, until
from tests.loopback.model import TOKEN
from tests.loopback.process import BotProcess


@pytest.fixture
async def bot(tmp_path):
    async with loopback_discord(latency=NO_LATENCY) as hub, BotProcess(hub, tmp_path) as bot:
        hub.seconds_to_answer = 60  # These tests are not about speed.
        yield bot


@pytest.mark.parametrize(
    ("token", "advice"),
    [("", "No bot token is set"), ("wrong.token", "Discord rejected the token")],
)
async def test_a_missing_or_rejected_token_gets_advice(bot, token, advice):
    status, output = await bot.run(token=token)
    assert status == 78
    assert advice in output
    assert not any(word in output for word in ("Traceback", "wrong.token", "Unclosed"))


async def test_an_unreachable_discord_gets_advice(tmp_path):
    async with loopback_discord() as hub:
        pass
    status, output = await BotProcess(hub, tmp_path).run()
    assert status == 1
    assert "Could not reach Discord at http://127.0.0.1" in output
    assert "Traceback" not in output


async def test_sigterm_during_start_up_exits_cleanly(bot):
    await bot.begin()
    assert await until(lambda: "Preparing" in bot.log, 60)
    bot.process.send_signal(signal.SIGTERM)
    assert await asyncio.wait_for(bot.wait(), 60) == 0
    assert "Traceback" not in bot.log


async def test_doctor_names_what_is_wrong_and_changes_nothing(bot):
    bot.hub.add_room()
    status, output = await bot.run("doctor")
    assert (status, "every permission: 1" in output) == (0, True)
    assert list(bot.folder.iterdir()) == []

    lacking = bot.hub.add_room()
    lacking.permissions = EVERYTHING.value & ~discord.Permissions(attach_files=True).value
    bot.database.write_text("not a database " * 100)
    status, output = await bot.run("doctor")
    assert status == 1
    assert f"({lacking.server_id}) lacks Attach Files" in output
    assert "corrupt" in output
    assert TOKEN not in output
    assert "rejected the token" in (await bot.run("doctor", token="wrong"))[1]

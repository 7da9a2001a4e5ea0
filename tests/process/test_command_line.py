"""The real process, over loopback sockets."""

import asyncio
import signal

import discord
import pytest

from bot.chat.permissions import EVERYTHING
from tests.loopback.hub import NO_LATENCY, loopback_discord, until
from tests.loopback.model import TOKEN
from tests.loopback.process import BotProcess
from tests.loopback.table import Table


@pytest.fixture
async def bot(tmp_path):
    async with loopback_discord(latency=NO_LATENCY) as hub, BotProcess(hub, tmp_path) as bot:
        hub.seconds_to_answer = 60  # These tests are not about speed.
        yield bot


async def test_a_whole_game_with_a_kill_in_the_middle_and_a_restore(bot):
    table = Table(bot.hub, "ultimate", level="hard")
    await bot.start(ready=False)
    assert "permissions=309237763072" in bot.log
    assert {"ultimate", "move", "daily"} <= {command["name"] for command in bot.hub.commands}
    assert await table.reach_a_board()
    for _ in range(3):
        assert await table.make_a_move()
    assert "already running" in (await bot.run())[1]
    assert await until(lambda: table.pad)
    assert (await bot.run("backup", "copy.db"))[0] == 0
    backed_up = table.board.record
    assert await table.make_a_move()

    await bot.kill()
    await bot.start(ready=False)
    while table.board:
        assert await table.make_a_move()
        assert await until(lambda: table.pad or not table.board)
    (last,) = table.boards
    assert bot.sql("SELECT record, ending FROM games") == [(last.record, "played-out")]
    bot.process.send_signal(signal.SIGTERM)
    assert await bot.wait() == 0
    assert not any(word in bot.log for word in (TOKEN, "Traceback", "ERROR"))

    for log in bot.folder.glob("ninefold.db-*"):
        log.unlink()
    (bot.folder / "copy.db").replace(bot.database)
    await bot.start(ready=False)
    await bot.hub.command(table.player, last.channel, "board")
    assert await until(lambda: table.board and table.board.record == backed_up)
    assert await table.make_a_move()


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

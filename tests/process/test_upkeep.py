"""`status`, `restore`, `ban`, `unban` and `purge`, beside the real process."""

import asyncio
import json
import os
import shutil
import signal
import time

import pytest

from tests.loopback.hub import NO_LATENCY, loopback_discord, until
from tests.loopback.process import BotProcess
from tests.loopback.table import Table


@pytest.fixture
async def bot(tmp_path):
    async with loopback_discord(latency=NO_LATENCY) as hub, BotProcess(hub, tmp_path) as bot:
        yield bot


async def status_once(bot, seconds, **expected):
    """Returns the first report that has those values."""
    give_up = time.monotonic() + seconds
    while True:
        code, output = await bot.run("status", "--json", token="")
        report = json.loads(output)
        assert code == (0 if report["healthy"] else 1)
        if report | expected == report:
            return report
        assert time.monotonic() < give_up, report


async def is_refused(table):
    asked = await table.hub.command(table.player, table.channel, "help")
    assert await until(lambda: asked.said)
    return "host has" in asked.said


async def test_status_follows_a_bot_through_its_life(bot):
    before = await status_once(bot, 0, healthy=False, running=False, servers=None)
    assert list(bot.folder.iterdir()) == []
    table, daily = Table(bot.hub, "ultimate", level="easy"), Table(bot.hub, "daily")
    await bot.start()
    for each in (table, daily):
        assert await each.reach_a_board()
        assert await each.make_a_move()
    used = {"servers": 2, "open_games": 2, "moves_today": 2, "players_this_week": 2}
    report = await status_once(bot, 10, healthy=True, dailies_today=1, **used)
    assert report.keys() == before.keys()
    assert (await bot.run("status"))[1].startswith("Healthy")
    assert bot.log.count("Status: Servers") == 1

    table.room.permissions = 0
    table.room.messages.clear()
    await bot.run("ban", str(table.player))
    await asyncio.sleep(10)
    assert (await status_once(bot, 0))["refusals"].keys() == {"403/50001"}

    await bot.kill()
    await status_once(bot, 0, healthy=False, running=False, moves_today=2)
    await bot.start()
    await status_once(bot, 10, healthy=True)
    assert bot.log.count("Status: Servers") == 1


@pytest.mark.parametrize("frozen", ["the bot", "its workers"])
async def test_a_frozen_bot_is_unhealthy_until_it_thaws(bot, frozen):
    await bot.start()
    await status_once(bot, 10, healthy=True)
    pids = bot.pids[:1] if frozen == "the bot" else bot.pids[1:]
    try:
        for pid in pids:
            os.kill(pid, signal.SIGSTOP)
        report = await status_once(bot, 30, healthy=False, running=True)
    finally:
        for pid in pids:
            os.kill(pid, signal.SIGCONT)
    assert "frozen" in report["troubles"][0]
    await status_once(bot, 30, healthy=True)


@pytest.mark.parametrize("banned", ["member", "server"])
async def test_a_ban_reaches_a_running_bot_within_ten_seconds(bot, banned):
    table = Table(bot.hub, "ultimate", level="easy")
    typed = f"<@{table.player}>" if banned == "member" else f" {table.room.server_id} "
    await bot.start()
    assert await table.reach_a_board()
    assert (await bot.run("ban", typed, token=""))[0] == 0
    assert await until(lambda: table.board is None, 10)
    assert await is_refused(table)
    assert (await bot.run("ban"))[1].strip() == typed.strip("<@> ")
    assert [(await bot.run("unban", typed))[0] for _ in range(2)] == [0, 1]
    await asyncio.sleep(5)
    assert not await is_refused(table)


async def test_a_backup_copied_over_a_killed_bot_stops_it_until_it_is_restored(bot):
    table = Table(bot.hub, "ultimate", level="easy")
    await bot.start()
    assert await table.reach_a_board()
    assert (await bot.run("backup", "copy.db"))[0] == 0
    saved = bot.sql("SELECT record FROM games")
    assert await table.make_a_move()
    code, output = await bot.run("restore", "copy.db")
    assert (code, "Stop it first" in output) == (78, True)
    await bot.kill()

    shutil.copy(bot.folder / "copy.db", bot.database)
    for command in (["run"], ["backup", "copy.db"], ["purge"]):
        code, output = await bot.run(*command)
        assert (code, "ninefold restore" in output) == (78, True)
    assert "ninefold restore" in (await bot.run("doctor"))[1]
    assert (await bot.run("restore", "copy.db"))[0] == 0
    await bot.start()
    assert bot.sql("SELECT record FROM games") == saved
    assert "/forget cannot reach" in (await bot.run("doctor"))[1]


async def test_purge_lists_and_then_erases_while_the_bot_runs(bot):
    gone, staying = (Table(bot.hub, "ultimate", level="easy", private=True) for _ in range(2))
    await bot.start()
    for table in (gone, staying):
        assert await table.reach_a_board()
    await bot.kill()
    del bot.hub.servers[gone.room.server_id]
    await bot.start()
    assert "No server" in (await bot.run("purge", "--days", "1"))[1]
    _, listed = await bot.run("purge", "--days", "0", "--dry-run")
    assert (str(gone.room.server_id) in listed, len(bot.sql("SELECT 1 FROM games"))) == (True, 2)
    assert "Servers erased: 1." in (await bot.run("purge", "--days", "0", "--yes"))[1]
    assert bot.sql("SELECT server_id FROM games") == [(staying.room.server_id,)]
    assert await staying.make_a_move()

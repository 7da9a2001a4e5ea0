"""The one test of the real process in `make test`. It waits as long as a slow machine needs."""

import signal

import pytest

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

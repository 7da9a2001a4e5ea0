import asyncio
import os
import re
import signal
import sys
from pathlib import Path

import pytest

from tests.loopback.hub import NO_LATENCY, loopback_discord, until
from tests.loopback.process import BotProcess
from tests.loopback.table import Table

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def is_running(pid):
    """An orphan that nobody has reaped is not."""
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


def ignores_sigterm(pid):
    """A worker does so once it has started, and until then a signal only has it replaced."""
    mask = re.search(r"SigIgn:\s+(\w+)", Path(f"/proc/{pid}/status").read_text())[1]
    return bool(int(mask, 16) >> (signal.SIGTERM - 1) & 1)


def workers_of(bot):
    return [pid for pid in bot.pids if b"spawn_main" in Path(f"/proc/{pid}/cmdline").read_bytes()]


@pytest.mark.parametrize(("ending", "status"), [("SIGTERM", 0), ("SIGKILL", -9)])
async def test_the_bot_plays_while_a_worker_compiles_and_none_outlives_it(tmp_path, ending, status):
    async with (
        loopback_discord(latency=NO_LATENCY) as hub,
        BotProcess(hub, tmp_path, environment={"NUMBA_CACHE_DIR": str(tmp_path / "cache")}) as bot,
    ):
        table = Table(hub, "ultimate", level="medium")
        await bot.start(ready=False)
        assert await until(lambda: sum(map(ignores_sigterm, workers_of(bot))) == 2, 60)
        assert await table.reach_a_board()
        assert await table.make_a_move()
        assert "The searches are ready" not in bot.log

        every = bot.pids
        for pid in every if ending == "SIGTERM" else every[:1]:  # systemd signals them all.
            os.kill(pid, signal.Signals[ending])
        assert await asyncio.wait_for(bot.wait(), 10) == status
        assert await until(lambda: not any(map(is_running, every)), 5)
        assert not any(word in bot.log for word in ("Traceback", "WARNING"))


async def test_a_game_goes_on_after_every_worker_is_killed(tmp_path):
    async with loopback_discord(latency=NO_LATENCY) as hub, BotProcess(hub, tmp_path) as bot:
        table = Table(hub, "ultimate", level="hard")
        await bot.start()
        assert await table.reach_a_board()
        for pid in workers_of(bot):
            os.kill(pid, signal.SIGKILL)
        for _ in range(2):
            assert await table.make_a_move(30)
        assert ("is being replaced" in bot.log, "Traceback" in bot.log) == (True, False)

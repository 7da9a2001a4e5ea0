import asyncio
import logging
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from bot import warming
from bot.ai.quantum.alpha_beta import count_worse
from tests.loopback.hub import NO_LATENCY, loopback_discord, until
from tests.loopback.process import BotProcess, fill_numba_cache
from tests.loopback.table import Table


@pytest.fixture
def start(tmp_path):
    """Gives how the kernel was got, and how many children were tried."""
    script = shutil.copy(Path(__file__).with_name("tiny_search.py"), tmp_path)
    # A file stands where a folder would go, since permissions do not stop root.
    (tmp_path / "__pycache__").touch()
    (temporary := tmp_path / "temporary").mkdir()

    def start(child="working"):
        folders = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"), tmp_path / "cache")
        environment = os.environ | folders | {"TMPDIR": temporary}
        ended = subprocess.run(
            [sys.executable, script, child], env=environment, capture_output=True, text=True
        )
        assert (ended.returncode, "Traceback" in ended.stderr) == (0, False), ended.stderr
        assert list(temporary.iterdir()) == []
        return ended.stdout.strip(), ended.stderr.count("Compiling the searches")

    return start


def test_a_child_compiles_for_the_first_start_and_none_is_needed_after(start):
    assert start() == ("42 loaded", 1)
    assert start() == ("42 loaded", 0)


def test_a_change_to_a_file_beside_a_kernel_compiles_it_again(start, tmp_path):
    start()
    (tmp_path / "callees.py").write_text("CHANGED = True")
    assert start() == ("42 loaded", 1)


@pytest.mark.parametrize("child", ["failing", "missing"])
def test_the_bot_compiles_for_itself_if_no_child_can(start, child):
    assert start(child) == ("42 compiled", 2)


def test_a_temporary_cache_stands_in_for_an_unwritable_one(start, tmp_path):
    (tmp_path / "cache").touch()
    assert start() == ("42 loaded", 1)


def test_a_temporary_cache_stands_in_for_a_damaged_one(start, tmp_path):
    start()
    for file in (tmp_path / "cache").rglob("*.nb?"):
        file.write_bytes(b"")
    assert start() == ("42 loaded", 2)


async def test_nobody_waits_for_ever_for_searches_that_cannot_be_had(monkeypatch, caplog):
    monkeypatch.setattr(warming, "warm_up", lambda stopping: 1 / 0)
    async with warming.in_background(ready := asyncio.Event()):
        await asyncio.wait_for(ready.wait(), 60)
    assert [record.levelno for record in caplog.records if record.exc_info] == [logging.ERROR]


_WATCH_THE_COLLECTOR = """
import gc, threading
from bot import app, warming

generations = set()
gc.callbacks.append(lambda phase, info: generations.add(info["generation"]))
warming.warm_up(threading.Event())
print(max(generations), len(gc.get_objects()))
"""


def test_no_full_collection_holds_up_taps_while_the_searches_load_or_walks_them_after():
    fill_numba_cache()
    output = subprocess.check_output([sys.executable, "-c", _WATCH_THE_COLLECTOR])
    oldest_generation, left_to_walk = map(int, output.split())
    assert oldest_generation < 2
    assert left_to_walk < 1000


_COUNT_THE_PAUSES = """
import threading
from bot import gentle_imports, warming

gentle_imports._wait_for_a_lull = lambda: print("paused")
warming.warm_up(threading.Event())
"""


def test_loading_the_searches_gives_way_to_taps():
    fill_numba_cache()
    assert b"paused" in subprocess.check_output([sys.executable, "-c", _COUNT_THE_PAUSES])


def children_of(pid):
    files = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for file in files for child in file.read_text().split()]


def is_running(pid):
    """An orphan that nobody has reaped is not."""
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize(("ending", "status"), [("SIGTERM", 0), ("SIGKILL", -9)])
async def test_the_bot_plays_while_its_child_compiles_and_ends_with_it(tmp_path, ending, status):
    cache = tmp_path / "cache"
    async with (
        loopback_discord(latency=NO_LATENCY) as hub,
        BotProcess(hub, tmp_path, environment={"NUMBA_CACHE_DIR": str(cache)}) as bot,
    ):
        hub.seconds_to_answer = 60
        table = Table(hub, "ultimate", level="medium")
        await bot.start(ready=False)
        (child,) = await until(lambda: children_of(bot.process.pid), 60)
        ours = os.getpriority(os.PRIO_PROCESS, bot.process.pid)
        assert await until(lambda: os.getpriority(os.PRIO_PROCESS, child) >= min(19, ours + 10), 60)
        os.kill(child, signal.SIGSTOP)  # So that it cannot finish first.
        try:
            assert await table.reach_a_board()
            assert await table.make_a_move()
        finally:
            os.kill(child, signal.SIGCONT)

        bot.process.send_signal(signal.Signals[ending])
        assert await asyncio.wait_for(bot.wait(), 60) == status
        assert await until(lambda: not is_running(child), 60)
        assert not list(cache.rglob(f"*.{count_worse.__name__}-*")), "it went on compiling"
        assert not any(word in bot.log for word in ("Traceback", "WARNING"))

"""The real bot as a process of its own, pointed at a loopback hub."""

import asyncio
import os
import re
import signal
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from tests.loopback.hub import FROZEN, until
from tests.loopback.launcher import CLOCK_FILE
from tests.loopback.model import TOKEN

NINEFOLD = (sys.executable, "-m", "bot")
LONGEST_START_SECONDS = 240
_TICKS_A_SECOND = 100
SEARCHES_READY = "The searches are ready"
_CHECKOUT = Path(__file__).parents[2]
"""The bot under test is this one, whichever is installed."""
# Without cached bytecode, each of the suites' many starts would compile the bot again.
_SCRUBBED = re.compile(r"NINEFOLD|^DISCORD_TOKEN|_PROXY$|DONTWRITEBYTECODE", re.IGNORECASE)


@cache
def fill_numba_cache():
    """So that no bot under test spends its first half minute without searches."""
    warm_up = [sys.executable, "-c", "from bot import ai; ai.warm_up()"]
    subprocess.run(warm_up, cwd=_CHECKOUT, check=True)


class BotProcess:
    def __init__(self, hub, folder, command=NINEFOLD, environment=None):
        self.hub, self.folder, self.command = hub, Path(folder), command
        self.environment = environment or {}
        """Set last. A value of None removes its variable."""
        self.database = self.folder / "ninefold.db"
        self.log = ""
        self.process = None

    async def __aenter__(self):
        return self

    async def __aexit__(self, *failure):
        if self.process:
            await self.kill()

    async def launch(self, *arguments, token=TOKEN):
        ours = {name: value for name, value in os.environ.items() if not _SCRUBBED.search(name)}
        environment = ours | {
            "PYTHONPATH": str(_CHECKOUT),
            "DISCORD_TOKEN": token,
            "NINEFOLD_API_URL": f"http://127.0.0.1:{self.hub.port}/api/v10",
            "NINEFOLD_GATEWAY_URL": self.hub.gateway_url,
        }
        environment |= self.environment
        return await asyncio.create_subprocess_exec(
            *self.command,
            *arguments,
            cwd=self.folder,
            env={name: value for name, value in environment.items() if value is not None},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )

    async def run(self, *arguments, **options):
        """A command that ends by itself. Returns its exit status and output."""
        process = await self.launch(*arguments, **options)
        try:
            output, _ = await asyncio.wait_for(process.communicate(), LONGEST_START_SECONDS)
        finally:
            if process.returncode is None:
                process.kill()
        return process.returncode, output.decode()

    async def begin(self):
        self.hub.lose_the_bot()
        self.process = await self.launch()
        self._reading = asyncio.create_task(self._read_log())

    async def start(self, *, ready=True):
        """Returns once the bot can be tapped, and if `ready`, once it sweeps and searches too."""
        if "NUMBA_CACHE_DIR" not in self.environment:
            await asyncio.to_thread(fill_numba_cache)
        earlier = len(self.log)
        await self.begin()

        def has_started():
            log = self.log[earlier:]
            is_preparing = "Preparing the searches" in log and SEARCHES_READY not in log
            return "Ready as" in log and not is_preparing if ready else self.hub.connected

        await until(lambda: has_started() or self._reading.done(), LONGEST_START_SECONDS)
        if not has_started():
            raise RuntimeError(f"The bot did not start:\n{self.log[-2000:]}")

    def set_clock(self, seconds_ahead):
        """For a process run by `launcher.command`. The first call must come before it starts."""
        draft = self.folder / f"{CLOCK_FILE}.new"
        draft.write_text(str(seconds_ahead))
        draft.replace(self.folder / CLOCK_FILE)

    def freeze(self, is_frozen=True):
        self.process.send_signal(signal.SIGSTOP if is_frozen else signal.SIGCONT)
        self.hub.downtime.set(FROZEN, is_frozen)

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        return await self.wait()

    async def wait(self):
        await self._reading
        self.hub.lose_the_bot()
        return await self.process.wait()

    def sql(self, query, *parameters):
        with closing(sqlite3.connect(f"{self.database.as_uri()}?mode=ro", uri=True)) as connection:
            return connection.execute(query, parameters).fetchall()

    @property
    def pids(self):
        """The bot's own, and its workers'."""
        lists = Path(f"/proc/{self.process.pid}/task").glob("*/children")
        return [self.process.pid, *(int(pid) for each in lists for pid in _read(each).split())]

    @property
    def cpu_seconds(self):
        """Of all its processes, including those that have ended."""
        return sum(self.cpu_seconds_by_job.values())

    @property
    def cpu_seconds_by_job(self):
        """Only the process that searches has a lower priority."""
        seconds = Counter()
        for pid in self.pids:
            if stat := _read(f"/proc/{pid}/stat").rpartition(")")[2].split():
                worker = "search" if int(stat[16]) > os.nice(0) else "draw"
                ticks = sum(map(int, stat[11:15]))
                seconds["main" if pid == self.process.pid else worker] += ticks / _TICKS_A_SECOND
        return seconds

    @property
    def resident_mb(self):
        """Of all its processes, with each page that they share counted once."""
        return sum(_megabytes(f"/proc/{pid}/smaps_rollup", "Pss") for pid in self.pids)

    @property
    def peak_mb(self):
        """As if each process were at its own peak now."""
        files = [f"/proc/{pid}/status" for pid in self.pids]
        return self.resident_mb + sum(
            _megabytes(f, "VmHWM") - _megabytes(f, "VmRSS") for f in files
        )

    async def _read_log(self):
        while chunk := await self.process.stdout.read(2**16):
            self.log += chunk.decode(errors="replace")


def _read(path):
    """A process or a thread may have ended since it was listed."""
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(path).read_text()
    return ""


def _megabytes(path, name):
    found = re.search(rf"^{name}:\s+(\d+)", _read(path), re.MULTILINE)
    return int(found[1]) / 1024 if found else 0

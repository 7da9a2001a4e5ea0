"""The bot's play layer on a simulated clock, sweeping as often as it asks to."""

import heapq
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from bot.game import queue, sweep
from bot.game.services import Services
from bot.storage import meta
from bot.storage.database import Database

SERVER = 1477998909849600001


class Stage:
    def __init__(self, database, now):
        self.now = self._sweep_at = now
        self.services = Services(database, lambda: self.now)
        self.services.when_due(self._wake)
        self._sweeper = sweep.Sweeper(self.services)

    async def perform(self, scripts, after_sweep):
        """A script is an async generator, which yields each moment that it waits for."""
        waiting = [(self.now, number, script) for number, script in enumerate(scripts)]
        while waiting:
            moment, number, script = heapq.heappop(waiting)
            while self._sweep_at <= moment:
                self.now = max(self.now, self._sweep_at)
                self._sweep_at = await self._sweeper.sweep()
                await after_sweep()
                self._wake(await queue.next_due(self.services, self.now) or self._sweep_at)
            self.now = max(self.now, moment)
            if wanted := await anext(script, None):
                heapq.heappush(waiting, (wanted, number, script))

    def _wake(self, moment):
        self._sweep_at = min(self._sweep_at, moment)


@asynccontextmanager
async def staged(start, dice):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "month.sqlite")
        await _fix_the_computers_replies(Database(path), dice)
        stage = Stage(Database(path), start)
        await stage.services.open()
        try:
            await stage.services.db._writer.query("PRAGMA synchronous = OFF")
            # Or the sweeper would take each step for a jump of the clock, and extend every attempt.
            with patch.object(
                sweep, "time", SimpleNamespace(monotonic=lambda: stage.now.timestamp())
            ):
                yield stage
        finally:
            await stage.services.close()


async def _fix_the_computers_replies(database, dice):
    await database.open()
    async with database.transaction() as sql:
        await meta.put(sql, meta.Key.SECRET, dice.randbytes(32).hex())
    await database.close()

"""Runs beside the courier in the real process, for whoever hosts it.

Each report passes through the event loop, the database and a worker, so it stops if any does.
"""

import asyncio
import logging
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, date, timedelta

from bot.chat.bot import Bot
from bot.game import bans, queue
from bot.game.model.outages import InServer
from bot.game.store import activity
from bot.hosting import health, usage
from bot.hosting.health import Health
from bot.hosting.status import Status
from bot.storage import meta
from bot.storage.jobs import Lane
from bot.storage.writer import StorageError

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_WRITES = 60
_SECONDS_TO_CALM_DOWN = 30


class Caretaker:
    def __init__(self, bot: Bot) -> None:
        self._bot, self._services = bot, bot.services
        self._bans_seen = bot.services.bans
        self._turned_away = 0
        self._turned_away_at = self._wrote_at = -math.inf
        self._out_at = time.monotonic()
        self._can_write = True
        self._is_failing = False

    @asynccontextmanager
    async def at_work(self) -> AsyncIterator[None]:
        path = self._services.db.path
        health.clear(path)
        await self._try_writing()
        task = asyncio.create_task(self._run())
        try:
            yield
        finally:
            task.cancel()
            await asyncio.wait([task])
            health.clear(path)

    async def _run(self) -> None:
        task = asyncio.current_task()
        assert task
        while not task.cancelling():
            try:
                await self._round()
                self._is_failing = False
            except Exception as error:
                if not self._is_failing:
                    trace = None if isinstance(error, StorageError | OSError) else error
                    log.error("Could not report the bot's health: %s", error, exc_info=trace)
                self._is_failing = True
            # A host who has just started the bot is waiting to see it connect.
            await asyncio.sleep(health.SECONDS_BETWEEN_REPORTS if self._bot.is_ready() else 0.25)

    async def _round(self) -> None:
        services = self._services
        await bans.reload(services)
        if services.bans != self._bans_seen:  # The command line may have left a job.
            self._bans_seen = services.bans
            self._bot.courier.wake()
        if time.monotonic() - self._wrote_at >= _SECONDS_BETWEEN_WRITES:
            await self._try_writing()
        await services.workers.quick(int)
        report = await self._health()
        await asyncio.to_thread(health.write, services.db.path, report)
        if report.connected and self._can_write:
            await self._log_once_a_day(report)

    async def _try_writing(self) -> None:
        self._can_write = False
        with suppress(StorageError):
            await self._services.db.count_a_generation()
            self._can_write, self._wrote_at = True, time.monotonic()

    async def _health(self) -> Health:
        services, now = self._services, time.monotonic()
        # One server that is unavailable is Discord's trouble, and nothing that a host can mend.
        is_out = any(not isinstance(each, InServer) for each in services.outages.current)
        is_connected = self._bot.is_ready() and not is_out
        if not is_connected:
            self._out_at = now
        if services.turned_away != self._turned_away:
            self._turned_away, self._turned_away_at = services.turned_away, now
        # What fell due while the bot was away has been waiting for it only since it came back.
        waits = {
            lane: round(min(wait.total_seconds(), now - self._out_at), 1)
            for lane, wait in (await queue.longest_waits(services)).items()
        }
        return Health(
            written_at=time.time(),
            connected=is_connected,
            queue_seconds=max(waits.values()),
            live_queue_seconds=waits[Lane.LIVE],
            is_turning_away=now - self._turned_away_at < _SECONDS_TO_CALM_DOWN,
            can_write=self._can_write,
            refusals=self._bot.transport.recent_refusals(),
        )

    async def _log_once_a_day(self, report: Health) -> None:
        db = self._services.db
        yesterday = self._services.now().astimezone(UTC).date() - timedelta(days=1)
        if await meta.get(db.reader, meta.Key.USAGE_LOGGED) == str(yesterday):
            return
        status = Status(report.troubles, True, report, await usage.measure(db, yesterday))
        facts = status.facts(f"On {yesterday}")
        log.info("Status: %s", "; ".join(f"{name}: {fact}" for name, fact in facts.items()))
        async with db.transaction() as sql:
            await meta.put(sql, meta.Key.USAGE_LOGGED, str(yesterday))
        await self._forget_activity_before(yesterday - usage.WEEK)

    async def _forget_activity_before(self, day: date) -> None:
        has_more = True
        while has_more:
            async with self._services.db.transaction() as sql:
                has_more = await activity.delete_some_before(sql, day)

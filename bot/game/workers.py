"""Shares drawing and searching among worker processes, so that the event loop does neither."""

import asyncio
import logging
import math
import os
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from contextvars import copy_context
from functools import partial
from typing import TypeVar

from bot import ai, pictures
from bot.rules import Move, Position
from bot.worker import Worker, timed

T = TypeVar("T")

_LONGEST_ANSWER_MS = 1300
"""This counts waiting and thinking together."""
_SHORTEST_THOUGHT_MS = 5
_LONGEST_SHORT_SEARCH_MS = 50
_CALM, _CROWDED = 0.2, 0.5
"""Between these shares of the time spent on quick work, searches give way to it."""
_LEAST_SHARE = 0.2
_AMPLE_SHARE = 0.75
_MEMORY_SECONDS = 1.0
_SEARCH_NICENESS = 5
"""Moves get a core before searches do."""

log = logging.getLogger(__name__)


class Workers:
    def __init__(self) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        width = max(1, min(4, (cores or 1) - 1))
        self._drawer, self._searcher = Worker(), Worker(2 * width, _SEARCH_NICENESS)
        self._traffic = Traffic(width)
        self._quick = _Queue(self._drawer, 1)
        self._short, self._long = _Queue(self._searcher, width), _Queue(self._searcher, width)
        self.searches_ready = asyncio.Event()
        """This is clear while the searches are being compiled or loaded."""
        self.searches_ready.set()

    @asynccontextmanager
    async def starting(self) -> AsyncIterator[None]:
        """Start the processes in the background, behind a bot that is already serving."""
        log.info("Preparing the searches in the background")
        self.searches_ready.clear()
        preparing = asyncio.create_task(self._prepare())
        try:
            yield
        finally:
            preparing.cancel()

    @property
    def is_ready(self) -> bool:
        """Return False while an appraisal or a long search would wait for the compiler."""
        return self.searches_ready.is_set()

    @property
    def has_spare_time(self) -> bool:
        """Tell whether a long search would start at once, and get most of its time."""
        share = self._traffic.share_for_searches(time.perf_counter())
        return self.is_ready and self._long.crowding < 1 and share >= _AMPLE_SHARE

    async def quick(self, work: Callable[[], T]) -> T:
        """Run work of a few milliseconds, which never queues behind a search."""
        result, seconds = await self._quick.run(partial(timed, work))
        self._traffic.add(seconds, time.perf_counter())
        return result

    async def slow(self, work: Callable[[], T]) -> T:
        """Run long and rare work that no move depends on, in a process that then ends."""
        worker = Worker(niceness=_SEARCH_NICENESS)
        try:
            return await asyncio.to_thread(worker.run, work)
        finally:
            worker.end(for_good=True)

    async def choose(self, position: Position, level: ai.Level, seed: int) -> Move:
        def search(ms: int | None) -> Callable[[], ai.Choice]:
            return partial(ai.choose, position, level, seed, ms=ms)

        if ai.is_quick(position, level):
            return (await self.quick(search(None))).move
        await self.searches_ready.wait()
        usual = ai.usual_ms(position, level)
        if usual <= _LONGEST_SHORT_SEARCH_MS:
            hurried = self._think(self._short, usual, lambda ms: search(ms if ms < usual else None))
            return (await hurried)[0].move
        # It goes by the clock, as on a slow or busy machine its usual effort could take seconds.
        return (await self._think(self._long, usual, search))[0].move

    async def appraise(self, position: Position, ms: int) -> tuple[ai.Appraisal, int]:
        """Return the appraisal, and the thinking time that could be spared for it."""
        await self.searches_ready.wait()
        return await self._think(self._long, ms, lambda ms: partial(ai.appraise, position, ms=ms))

    async def prove(self, work: Callable[[], T]) -> T:
        """Run a short search that must go to its end."""
        await self.searches_ready.wait()
        return await self._short.run(partial(ai.once_warm, work))

    def close(self) -> None:
        for worker in (self._drawer, self._searcher):
            worker.end(for_good=True)
        for queue in (self._quick, self._short, self._long):
            queue.shutdown(wait=False, cancel_futures=True)

    async def _think(
        self, queue: "_Queue", wanted_ms: int, search: Callable[[int], Callable[[], T]]
    ) -> tuple[T, int]:
        """Run a search, for less than it wants if it has waited or the bot is busy."""
        asked_at = time.perf_counter()

        def run() -> tuple[T, int]:
            now = time.perf_counter()
            left_ms = _LONGEST_ANSWER_MS - 1000 * (now - asked_at)
            share_ms = left_ms / max(1, queue.crowding)
            spare_ms = min(wanted_ms, share_ms) * self._traffic.share_for_searches(now)
            ms = min(wanted_ms, max(_SHORTEST_THOUGHT_MS, int(spare_ms)))
            return self._searcher.run(partial(ai.once_warm, search(ms))), ms

        return await queue.in_turn(run)

    async def _prepare(self) -> None:
        try:
            await self._quick.run(pictures.warm_up)
            if await self._short.run(ai.warm_up):
                self._searcher.end()  # The process that compiled holds 70 MB more.
                await self._short.run(ai.warm_up)
            log.info("The searches are ready")
        except Exception:
            # Each search will try again, and its player be told, which beats waiting for ever.
            log.exception("The searches could not be prepared")
        self.searches_ready.set()


class Traffic:
    """Measures how much of the recent past went on quick work."""

    def __init__(self, cores: int) -> None:
        self._capacity = cores * _MEMORY_SECONDS
        self._busy_seconds = 0.0
        self._as_of = 0.0

    def add(self, seconds: float, now: float) -> None:
        self._busy_seconds, self._as_of = self._busy_at(now) + seconds, now

    def share_for_searches(self, now: float) -> float:
        """Return the fraction of their usual thinking time that searches may take."""
        crowding = (self._busy_at(now) / self._capacity - _CALM) / (_CROWDED - _CALM)
        return min(1, max(_LEAST_SHARE, 1 - crowding))

    def _busy_at(self, now: float) -> float:
        return self._busy_seconds * math.exp(min(0, self._as_of - now) / _MEMORY_SECONDS)


class _Queue(ThreadPoolExecutor):
    """Holds one kind of work in line. Its threads only wait for a worker's answers."""

    def __init__(self, worker: Worker, width: int) -> None:
        super().__init__(width)
        self._worker, self._width, self._length = worker, width, 0

    @property
    def crowding(self) -> float:
        return self._length / self._width

    async def run(self, work: Callable[[], T]) -> T:
        return await self.in_turn(partial(self._worker.run, work))

    async def in_turn(self, wait: Callable[[], T]) -> T:
        self._length += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self, copy_context().run, wait)
        finally:
            self._length -= 1

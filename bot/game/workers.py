"""The threads that draw and search, so that the event loop never does."""

import asyncio
import math
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from typing import TypeVar

from bot import ai
from bot.rules import Move, Position

T = TypeVar("T")

_LONGEST_ANSWER_MS = 1300
"""Waiting and thinking together."""
_SHORTEST_THOUGHT_MS = 5
_LONGEST_SHORT_SEARCH_MS = 50
_CALM, _CROWDED = 0.2, 0.5
"""Shares of the time spent on quick work, between which searches give way to it."""
_LEAST_SHARE = 0.2
_AMPLE_SHARE = 0.75
_MEMORY_SECONDS = 1.0
_SEARCH_NICENESS = 5


class Workers:
    def __init__(self) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        threads = max(1, min(4, (cores or 1) - 1))
        # Drawing mostly holds the GIL, so a second thread would only slow the first and the loop.
        self._quick = ThreadPoolExecutor(1, "quick")
        self._slow = ThreadPoolExecutor(1, "slow")
        self._traffic = Traffic(threads)
        self._short = _SearchPool(threads, "short", self._traffic)
        self._long = _SearchPool(threads, "long", self._traffic)
        self.searches_ready = asyncio.Event()
        """`bot.warming` clears this while it compiles or loads them."""
        self.searches_ready.set()

    @property
    def is_ready(self) -> bool:
        """Return False while an appraisal or a long search would wait for the compiler."""
        return self.searches_ready.is_set()

    async def quick(self, work: Callable[[], T]) -> T:
        """Work of a few milliseconds, which never queues behind a search."""

        def run() -> T:
            before = time.thread_time()
            result = work()
            self._traffic.add(time.thread_time() - before, time.perf_counter())
            return result

        return await _in_thread(self._quick, run)

    async def slow(self, work: Callable[[], T]) -> T:
        """Long work that no move depends on."""
        return await _in_thread(self._slow, work)

    async def choose(self, position: Position, level: ai.Level, seed: int) -> Move:
        def move(ms: int | None = None) -> Move:
            return ai.choose(position, level, seed, ms=ms).move

        if ai.is_quick(position, level):
            return await self.quick(move)
        await self.searches_ready.wait()
        usual = ai.usual_ms(position, level)
        if usual <= _LONGEST_SHORT_SEARCH_MS:
            return await self._short.think(usual, lambda ms: move(ms if ms < usual else None))
        # By the clock: on a slow or busy machine, its usual effort could take many seconds.
        return await self._long.think(usual, move)

    async def appraise(self, position: Position, ms: int) -> tuple[ai.Appraisal, int]:
        """Return the appraisal, and the thinking time that could be spared for it."""
        await self.searches_ready.wait()
        return await self._long.think(ms, lambda given: (ai.appraise(position, ms=given), given))

    async def prove(self, work: Callable[[], T]) -> T:
        """Run a short search that must go to its end."""
        await self.searches_ready.wait()
        return await _in_thread(self._short, work)

    @property
    def has_spare_time(self) -> bool:
        """Tell whether a long search would start at once, and get most of its time."""
        share = self._traffic.share_for_searches(time.perf_counter())
        return self.is_ready and self._long.has_free_thread and share >= _AMPLE_SHARE

    def close(self) -> None:
        for pool in (self._quick, self._slow, self._short, self._long):
            pool.shutdown(wait=False, cancel_futures=True)


class Traffic:
    """How much of the recent past went on quick work. A lost update does no harm."""

    def __init__(self, threads: int) -> None:
        self._capacity = threads * _MEMORY_SECONDS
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


class _SearchPool(ThreadPoolExecutor):
    def __init__(self, threads: int, name: str, traffic: Traffic) -> None:
        super().__init__(threads, name, _give_way)
        self._traffic = traffic
        self._width = threads
        self._searches = 0

    @property
    def has_free_thread(self) -> bool:
        return self._searches < self._width

    async def think(self, wanted_ms: int, search: Callable[[int], T]) -> T:
        """Run a search, for less than it wants if it has waited or the bot is busy."""
        asked_at = time.perf_counter()

        def run() -> T:
            now = time.perf_counter()
            left_ms = _LONGEST_ANSWER_MS - 1000 * (now - asked_at)
            share_ms = left_ms / max(1, self._searches / self._width)
            spare_ms = min(wanted_ms, share_ms) * self._traffic.share_for_searches(now)
            return search(min(wanted_ms, max(_SHORTEST_THOUGHT_MS, int(spare_ms))))

        self._searches += 1
        try:
            return await _in_thread(self, run)
        finally:
            self._searches -= 1


async def _in_thread(pool: Executor, work: Callable[[], T]) -> T:
    """Run it with the caller's context variables, such as the language being spoken."""
    return await asyncio.get_running_loop().run_in_executor(pool, copy_context().run, work)


def _give_way() -> None:
    """Let moves have a core before this thread. Only Linux gives each thread its own priority."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(_SEARCH_NICENESS)

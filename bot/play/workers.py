"""The threads that draw and search, so that the event loop never does."""

import asyncio
import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot import ai
from bot.rules import Move, Position

T = TypeVar("T")

_LONGEST_ANSWER_MS = 1300
"""Waiting and thinking together."""
_SHORTEST_THOUGHT_MS = 5


class Workers:
    def __init__(self) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        self._search_threads = max(1, min(4, (cores or 1) - 1))
        self._searches = 0
        self._quick = ThreadPoolExecutor(self._search_threads, "quick")
        self._search = ThreadPoolExecutor(self._search_threads, "search")
        self._slow = ThreadPoolExecutor(1, "slow")

    async def quick(self, work: Callable[[], T]) -> T:
        """Work of a few milliseconds, which never queues behind a search."""
        return await asyncio.get_running_loop().run_in_executor(self._quick, work)

    async def slow(self, work: Callable[[], T]) -> T:
        """Long work that no move depends on."""
        return await asyncio.get_running_loop().run_in_executor(self._slow, work)

    async def choose(self, position: Position, level: ai.Level, seed: int) -> Move:
        if ai.is_quick(position, level):
            return await self.quick(lambda: ai.choose(position, level, seed).move)
        usual = ai.usual_ms(position, level)
        return await self._think(
            usual, lambda ms: ai.choose(position, level, seed, ms=ms if ms < usual else None).move
        )

    async def appraise(self, position: Position, ms: int) -> ai.Appraisal:
        return await self._think(ms, lambda granted: ai.appraise(position, ms=granted))

    def close(self) -> None:
        for pool in (self._quick, self._search, self._slow):
            pool.shutdown(wait=False, cancel_futures=True)

    async def _think(self, wanted_ms: int, search: Callable[[int], T]) -> T:
        """Run a search, for less than it wants if it has waited or others are waiting."""
        asked_at = time.perf_counter()

        def run() -> T:
            left_ms = _LONGEST_ANSWER_MS - 1000 * (time.perf_counter() - asked_at)
            share_ms = left_ms / max(1, self._searches / self._search_threads)
            return search(min(wanted_ms, max(_SHORTEST_THOUGHT_MS, int(share_ms))))

        self._searches += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._search, run)
        finally:
            self._searches -= 1

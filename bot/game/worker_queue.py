"""Holds one kind of work in line for the worker threads that do it, most urgent first."""

import asyncio
import heapq
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from itertools import count
from typing import Any

Runner = Callable[[Callable[[], Any]], Awaitable[Any]]


class WorkerQueue:
    def __init__(self, runners: Sequence[Runner]) -> None:
        """The first that is free is used, so a later one's process starts only if it is needed."""
        self._runners = runners
        self._free = list(range(len(runners)))
        self._line: list[tuple[float, int, asyncio.Future[int]]] = []
        self._tickets = count()

    @property
    def waiting(self) -> int:
        return len(self._line)

    @property
    def crowding(self) -> float:
        """Return how many pieces of work there are for each runner, counting those under way."""
        return (len(self._runners) - len(self._free) + self.waiting) / len(self._runners)

    @asynccontextmanager
    async def turn(self, patience: float = 0) -> AsyncIterator[Runner]:
        """Wait for a runner, as if having joined the line `patience` seconds from now."""
        index = heapq.heappop(self._free) if self._free else await self._wait(patience)
        try:
            yield self._runners[index]
        finally:
            self._pass_on(index)

    async def _wait(self, patience: float) -> int:
        called: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        heapq.heappush(self._line, (time.perf_counter() + patience, next(self._tickets), called))
        try:
            return await called
        except asyncio.CancelledError:
            if not called.cancelled():
                self._pass_on(called.result())
            raise

    def _pass_on(self, index: int) -> None:
        while self._line:
            *_, called = heapq.heappop(self._line)
            if not called.cancelled():
                called.set_result(index)
                return
        heapq.heappush(self._free, index)

"""Shares drawing and searching among worker processes, so that the event loop does neither."""

import asyncio
import logging
import math
import os
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot import ai, pictures
from bot.game.model.urgency import Urgency
from bot.game.worker_queue import Runner, WorkerQueue
from bot.rules import Move, Position, Square
from bot.storage.database import Reading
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
_MOST_USEFUL_PROCESSES = 3
"""Two drawers keep up with the event loop, and a third would only take memory."""
_MOST_SEARCHES = 3
_MOVES_REMEMBERED = 20_000
_SEARCH_NICENESS = 5
"""Moves get a core before searches do."""

log = logging.getLogger(__name__)


class Superseded(Exception):
    """Work was dropped, because what it was to show has changed."""


class Workers:
    def __init__(self, processes: int | None = None) -> None:
        """One process searches and the others draw. If there is only one, it does both."""
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        cores, spare_cores = cores or 1, max(1, min(_MOST_SEARCHES, (cores or 1) - 1))
        drawing = (processes or min(max(2, cores), _MOST_USEFUL_PROCESSES)) - 1
        searches = spare_cores + max(2, spare_cores)
        self._searcher = Worker(searches + 1, _SEARCH_NICENESS if drawing else 0)
        self._drawers = [Worker() for _ in range(drawing)]
        *threads, spare = (partial(self._searcher.run, thread=n) for n in range(searches + 1))
        # A drawer is sent its next piece of work early, so that it never waits for the event loop.
        runners: list[Runner] = [each.run for each in self._drawers] or [spare]
        self._quick = WorkerQueue([each for each in runners for _ in range(2)])
        self._short = WorkerQueue(threads[:spare_cores])
        self._long = WorkerQueue(threads[spare_cores:])
        self._thinking_for = WeakValueDictionary[int, asyncio.Lock]()
        self._traffic = Traffic(spare_cores)
        self._valued = LRUCache[tuple[str, Square | None], tuple[ai.Valuation, int]](
            _MOVES_REMEMBERED, lambda found: len(found[0].worths)
        )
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

    @property
    def waiting(self) -> int:
        return self._quick.waiting + self._short.waiting + self._long.waiting

    async def quick(
        self,
        work: Callable[[], T],
        urgency: Urgency = Urgency.CLOCK,
        reading: Reading | None = None,
    ) -> T:
        """Run work of a few milliseconds, which never queues behind a search.

        Raises Superseded if the reading that it was made from goes out of date while it waits.
        """
        was_current = reading is not None and reading.is_current
        async with self._quick.turn(urgency.patience) as run:
            if was_current and reading and not reading.is_current:
                raise Superseded
            result: T
            result, seconds = await run(partial(timed, work))
        self._traffic.add(seconds, time.perf_counter())
        return result

    async def slow(self, work: Callable[[], T]) -> T:
        """Run long and rare work that no move depends on, in a process that then ends."""
        worker = Worker(niceness=_SEARCH_NICENESS)
        try:
            return await worker.run(work)
        finally:
            worker.end(for_good=True)

    @staticmethod
    def search_ms(position: Position, level: ai.Level) -> int:
        """Return how long `choose` usually thinks, or 0 if it needs no search."""
        return 0 if ai.is_quick(position, level) else ai.usual_ms(position, level)

    async def choose(
        self,
        position: Position,
        level: ai.Level,
        seed: int,
        member_id: int,
        most_ms: int | None = None,
    ) -> Move:
        """`most_ms` cuts short a level that thinks for long."""

        def search(ms: int | None) -> Callable[[], ai.Choice]:
            return partial(ai.choose, position, level, seed, ms=ms)

        if ai.is_quick(position, level):
            return (await self.quick(search(None))).move
        await self.searches_ready.wait()
        usual, asked_at = ai.usual_ms(position, level), time.perf_counter()
        if usual <= _LONGEST_SHORT_SEARCH_MS:
            choice, _ = await self._think(
                self._short, asked_at, usual, lambda ms: search(ms if ms < usual else None)
            )
        else:
            # It goes by the clock, as on a slow machine its usual effort could take seconds.
            choice, _ = await self._think_long(member_id, min(usual, most_ms or usual), search)
        return choice.move

    async def appraise(
        self, position: Position, ms: int, member_id: int
    ) -> tuple[ai.Appraisal, int]:
        """Return the appraisal, and the thinking time that could be spared for it."""
        await self.searches_ready.wait()
        return await self._think_long(
            member_id, ms, lambda ms: partial(ai.appraise, position, ms=ms)
        )

    async def value_moves(
        self, position: Position, selected: Square | None, ms: int, member_id: int
    ) -> ai.Valuation:
        """Recent answers are kept, so that stepping back is instant and shows the same values."""
        key = position.record, selected
        if key not in self._valued or self._valued[key][1] < ms * _AMPLE_SHARE:
            await self.searches_ready.wait()
            self._valued[key] = await self._think_long(
                member_id, ms, lambda ms: partial(ai.value_moves, position, selected, ms=ms)
            )
        return self._valued[key][0]

    async def prove(self, work: Callable[[], T], *, is_urgent: bool = True) -> T:
        """Run a search that must go to its end. An urgent one must also be short."""
        await self.searches_ready.wait()
        async with (self._short if is_urgent else self._long).turn() as run:
            proof: T = await run(partial(ai.once_warm, work))
        return proof

    def close(self) -> None:
        for worker in (*self._drawers, self._searcher):
            worker.end(for_good=True)

    async def _think_long(
        self, member_id: int, wanted_ms: int, search: Callable[[int], Callable[[], T]]
    ) -> tuple[T, int]:
        """Give each member one long search at a time, so that their others wait only on them."""
        asked_at = time.perf_counter()
        async with self._thinking_for.setdefault(member_id, asyncio.Lock()):
            return await self._think(self._long, asked_at, wanted_ms, search)

    async def _think(
        self,
        queue: WorkerQueue,
        asked_at: float,
        wanted_ms: int,
        search: Callable[[int], Callable[[], T]],
    ) -> tuple[T, int]:
        """Run a search, for less than it wants if it has waited or the bot is busy."""
        async with queue.turn() as run:
            now = time.perf_counter()
            left_ms = _LONGEST_ANSWER_MS - 1000 * (now - asked_at)
            share_ms = left_ms / max(1, queue.crowding)
            spare_ms = min(wanted_ms, share_ms) * self._traffic.share_for_searches(now)
            ms = min(wanted_ms, max(_SHORTEST_THOUGHT_MS, int(spare_ms)))
            return await run(partial(ai.once_warm, search(ms))), ms

    async def _prepare(self) -> None:
        try:
            await self.quick(pictures.warm_up)
            if await self._searcher.run(ai.warm_up):
                self._searcher.end()  # The process that compiled holds 70 MB more.
                await self._searcher.run(ai.warm_up)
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

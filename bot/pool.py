"""Runs work in other processes, which are replaced if they die and never outlive the bot.

Each worker imports this module, so it imports little.
"""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import TypeVar

from bot.language import current, speaking

T = TypeVar("T")

log = logging.getLogger(__name__)


class Pool:
    """Its processes start when they are first needed. Work, and its result, must be picklable."""

    def __init__(self, width: int, niceness: int = 0) -> None:
        self.width, self._niceness = width, niceness
        self._executor: Executor | None = None

    async def run(self, work: Callable[[], T]) -> T:
        """Run it in the language being spoken, and once more if its process dies."""
        with suppress(BrokenProcessPool):
            return await self._try(work)
        return await self._try(work)

    def retire(self) -> None:
        """Let the present processes end, once they have done the work that they have."""
        if executor := self._executor:
            self._executor = None
            executor.shutdown(wait=False)

    async def _try(self, work: Callable[[], T]) -> T:
        executor = self._executor = self._executor or _new_executor(self.width, self._niceness)
        try:
            return await asyncio.get_running_loop().run_in_executor(executor, _in, current(), work)
        except BrokenProcessPool:
            if executor is self._executor:
                log.warning("A worker process has died, and is being replaced")
                self.retire()
            raise


def end_every_worker() -> None:
    """End them at once, even one that is compiling."""
    for process in multiprocessing.active_children():
        process.kill()


def _new_executor(width: int, niceness: int) -> Executor:
    # A fork would copy the locks that the bot's other threads are holding.
    return ProcessPoolExecutor(width, multiprocessing.get_context("spawn"), _begin, (niceness,))


def _begin(niceness: int) -> None:
    def end_with_the_bot() -> None:
        bot = multiprocessing.parent_process()
        assert bot
        bot.join()  # This returns even if the bot is killed.
        os._exit(1)

    threading.Thread(target=end_with_the_bot, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches every process of a terminal.
    if sys.platform != "win32":
        os.nice(niceness)


def _in(language: str, work: Callable[[], T]) -> T:
    with speaking(language):
        return work()


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """Return its result, and the seconds of a processor that it took."""
    before = time.thread_time()
    return work(), time.thread_time() - before

"""Runs work in another process, which is replaced if it dies and never outlives the bot.

The standard library's pool gives each search a process, and each that loads numba takes 90 MB. The
searches run outside the GIL, so here they are threads of one. Each imports this, so it is light.
"""

import atexit
import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import SimpleQueue
from typing import TypeVar

from bot.language import current, speaking

T = TypeVar("T")

log = logging.getLogger(__name__)


class WorkerDiedError(Exception):
    """The process ended before it had answered."""


class Worker:
    """Its process starts when it is first needed, with a thread for each of so many callers."""

    def __init__(self, callers: int = 1, niceness: int = 0) -> None:
        self._callers, self._niceness = callers, niceness
        self._running: tuple[BaseProcess, SimpleQueue[Connection]] | None = None
        self._is_closed = False
        self._lock = threading.Lock()

    def run(self, work: Callable[[], T]) -> T:
        """Wait for picklable work, done in the language being spoken, and twice if need be."""
        with suppress(WorkerDiedError):
            return self._try(work)
        if not self._is_closed:
            log.warning("A worker process has died, and is being replaced")
        return self._try(work)

    def end(self, *, for_good: bool = False) -> None:
        """End the process at once, even if it is compiling."""
        with self._lock:
            self._is_closed |= for_good
            running = self._running
        if running:
            self._end(running[0])

    def _try(self, work: Callable[[], T]) -> T:
        process, pipes = self._started()
        pipe = pipes.get()
        try:
            pipe.send((current(), work))
            answer: T | Exception = pipe.recv()
        except (EOFError, OSError):
            self._end(process)
            raise WorkerDiedError from None
        finally:
            pipes.put(pipe)
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _started(self) -> tuple[BaseProcess, SimpleQueue[Connection]]:
        with self._lock:
            if self._is_closed:
                raise WorkerDiedError
            if self._running is None:
                # A fork would copy the locks that the bot's other threads are holding.
                context, ours = multiprocessing.get_context("spawn"), SimpleQueue[Connection]()
                pipes = [context.Pipe() for _ in range(self._callers)]
                theirs = [far for _, far in pipes]
                process = context.Process(target=_work, args=(theirs, self._niceness), daemon=True)
                process.start()
                atexit.register(process.kill)  # Python would only ask it to end, and then wait.
                for near, far in pipes:
                    ours.put(near)
                    far.close()
                self._running = process, ours
            return self._running

    def _end(self, process: BaseProcess) -> None:
        with self._lock:
            if self._running and self._running[0] is process:
                self._running = None
                process.kill()
                process.join()
                atexit.unregister(process.kill)


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """Return its result, and the seconds of a processor that it took."""
    before = time.thread_time()
    return work(), time.thread_time() - before


def _work(pipes: list[Connection], niceness: int) -> None:
    # Ctrl+C and systemd signal every process, and the bot needs its workers while it winds down.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(niceness)
    for pipe in pipes:
        threading.Thread(target=_serve, args=(pipe,), daemon=True).start()
    bot = multiprocessing.parent_process()
    assert bot
    bot.join()  # This returns even if the bot is killed.
    os._exit(1)


def _serve(pipe: Connection) -> None:
    with pipe, suppress(EOFError, ConnectionError):
        while True:
            language, work = pipe.recv()
            try:
                with speaking(language):
                    answer = work()
            except Exception as error:
                error.add_note(traceback.format_exc())
                answer = error
            pipe.send(answer)

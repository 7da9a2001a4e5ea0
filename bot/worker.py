"""Runs work in another process, which is replaced if it dies and never outlives the bot.

The standard library's pool gives each search a process, and each that loads numba takes 90 MB. The
searches run outside the GIL, so here they are threads of one. Each imports this, so it is light.
"""

import asyncio
import atexit
import logging
import multiprocessing
import os
import pickle
import signal
import socket
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from bot.language import current, speaking

T = TypeVar("T")

log = logging.getLogger(__name__)

_HEADER = 4
"""An answer begins with its length, in this many bytes."""


class WorkerDiedError(Exception):
    """The process ended before it had answered."""


class Worker:
    """Its process starts when it is first needed. Each of its threads works in order."""

    def __init__(self, threads: int = 1, niceness: int = 0) -> None:
        self._threads, self._niceness = threads, niceness
        self._running: tuple[BaseProcess, list[_Conduit]] | None = None
        self._is_closed = False

    async def run(self, work: Callable[[], T], thread: int = 0) -> T:
        """Wait for picklable work, done in the language being spoken, and twice if need be."""
        with suppress(WorkerDiedError):
            return await self._try(work, thread)
        if not self._is_closed:
            log.warning("A worker process has died, and is being replaced")
        return await self._try(work, thread)

    def end(self, *, for_good: bool = False) -> None:
        """End the process at once, even if it is compiling."""
        self._is_closed |= for_good
        if self._running:
            (process, conduits), self._running = self._running, None
            process.kill()
            atexit.unregister(process.kill)
            for conduit in conduits:
                conduit.close()

    async def _try(self, work: Callable[[], T], thread: int) -> T:
        if self._is_closed:
            raise WorkerDiedError
        running = self._running = self._running or self._start()
        try:
            answer: T | Exception = await running[1][thread].ask((current(), work))
        except WorkerDiedError:
            if self._running is running:
                self.end()
            raise
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _start(self) -> tuple[BaseProcess, list["_Conduit"]]:
        ours, theirs = zip(*(socket.socketpair() for _ in range(self._threads)), strict=True)
        # A fork would copy the locks that the bot's other threads are holding.
        context = multiprocessing.get_context("spawn")
        process = context.Process(target=_work, args=(theirs, self._niceness), daemon=True)
        process.start()
        atexit.register(process.kill)  # Python would only ask it to end, and then wait.
        for end in theirs:
            end.close()
        return process, [*map(_Conduit, ours)]


class _Conduit(asyncio.Protocol):
    """Sends work to one thread of a process, and matches its answers to those who asked."""

    def __init__(self, end: socket.socket) -> None:
        self._end = end
        self._opening: asyncio.Task[Any] | None = None
        self._transport: asyncio.WriteTransport | None = None
        self._unsent, self._unread = bytearray(), bytearray()
        self._askers: deque[asyncio.Future[bytes | None]] = deque()
        self._is_closed = False

    async def ask(self, request: object) -> Any:
        if self._is_closed:
            raise WorkerDiedError
        loop, pickled = asyncio.get_running_loop(), pickle.dumps(request)
        if self._opening is None:
            self._opening = loop.create_task(loop.create_connection(lambda: self, sock=self._end))
        (self._transport.write if self._transport else self._unsent.extend)(pickled)
        self._askers.append(answered := loop.create_future())
        if (answer := await answered) is None:
            raise WorkerDiedError
        return pickle.loads(answer)

    def close(self) -> None:
        self._is_closed = True
        if self._transport:
            self._transport.abort()
        elif self._opening is None:
            self._end.close()
        while self._askers:
            self._answer(None)

    def connection_made(self, transport: Any) -> None:
        self._transport = transport
        if self._is_closed:
            transport.abort()
        else:
            transport.write(self._unsent)

    def connection_lost(self, error: Exception | None) -> None:
        self.close()

    def data_received(self, data: bytes) -> None:
        unread = self._unread
        unread += data
        while len(unread) >= (end := _HEADER + int.from_bytes(unread[:_HEADER])):
            self._answer(bytes(unread[_HEADER:end]))
            del unread[:end]

    def _answer(self, answer: bytes | None) -> None:
        asker = self._askers.popleft()
        if not asker.cancelled():
            asker.set_result(answer)


def timed(work: Callable[[], T]) -> tuple[T, float]:
    """Return its result, and the seconds that it took."""
    before = time.perf_counter()
    return work(), time.perf_counter() - before


def _work(ends: list[socket.socket], niceness: int) -> None:
    # Ctrl+C and systemd signal every process, and the bot needs its workers while it winds down.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(niceness)
    for end in ends:
        threading.Thread(target=_serve, args=(end,), daemon=True).start()
    bot = multiprocessing.parent_process()
    assert bot
    bot.join()  # This returns even if the bot is killed.
    os._exit(1)


def _serve(end: socket.socket) -> None:
    with end, end.makefile("rb") as requests, suppress(EOFError, ConnectionError):
        while True:
            language, work = pickle.load(requests)
            try:
                with speaking(language):
                    answer = pickle.dumps(work())
            except Exception as error:
                error.add_note(traceback.format_exc())
                answer = pickle.dumps(error)
            end.sendall(len(answer).to_bytes(_HEADER) + answer)

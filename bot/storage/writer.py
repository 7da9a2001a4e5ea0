"""Keeps the one connection that writes, on which transactions that queue together share a commit.

A commit waits for the disk, and each statement for the connection's thread. So a transaction is a
savepoint in a batch, and a statement with no result travels with the next one that has.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import aiosqlite

Parameters = Sequence[object] | Mapping[str, object]
_QUEUE_SECONDS = 10.0
_SAVEPOINT = "SAVEPOINT member"


class StorageError(Exception):
    """The disk is full, or the database is locked or unreadable. Nothing was changed."""


class _Preceded(NamedTuple):
    """These stand in for a query's parameters, so that one trip to the thread runs them all."""

    earlier: Sequence[tuple[str, Parameters]]
    parameters: Parameters


class Connection(sqlite3.Connection):
    """Runs the statements that a writer has held back, on aiosqlite's thread."""

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        if isinstance(parameters, _Preceded):
            earlier, parameters = parameters
            for statement in earlier:
                super().execute(*statement).fetchall()
        return super().execute(sql, parameters)


@dataclass
class Batch:
    changed: set[str] = field(default_factory=set)
    """Readers cannot yet see what has been stored about these subjects."""
    is_over: asyncio.Event = field(default_factory=asyncio.Event)
    error: BaseException | None = None


class Writer:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._held: list[tuple[str, Parameters]] = []
        self._turn = asyncio.Lock()
        self._commits: set[asyncio.Task[None]] = set()
        self.batch: Batch | None = None
        self.waiting = 0

    def hold(self, sql: str, parameters: Parameters = ()) -> None:
        """Have a statement run before the next query, which raises any error that it has."""
        self._held.append((sql, parameters))

    async def query(self, sql: str, parameters: Parameters = ()) -> list[sqlite3.Row]:
        held, self._held = self._held, []
        return list(await self._connection.execute_fetchall(sql, _Preceded(held, parameters)))

    @asynccontextmanager
    async def alone(self) -> AsyncIterator[None]:
        """Have the connection with no batch open on it."""
        async with self._turn:
            await self._commit()
            yield
        await asyncio.gather(*self._commits)

    @asynccontextmanager
    async def savepoint(self) -> AsyncIterator[Batch]:
        """Keep or undo what is written inside this, and leave once its batch is on the disk."""
        await self._take_turn()
        is_first, failure = self.batch is None, None
        if self.batch is None:
            self.batch = Batch()
            self.hold("BEGIN IMMEDIATE")
        batch = self.batch
        self.hold(_SAVEPOINT)
        try:
            yield batch
            if is_first and not self.waiting:
                await self.query("COMMIT")
                self._end(batch)
            else:
                if self._held:  # Any error in them must be its own, and not the next one's.
                    await self.query(*self._held.pop())
                self.hold("RELEASE member")
        except BaseException as error:
            failure = error
            await self._undo(batch, error)
        finally:
            if is_first and self.batch:
                self._commit_after_those_waiting()
            self._turn.release()
        if not isinstance(failure, asyncio.CancelledError):
            await batch.is_over.wait()  # Even a refusal may rest on what readers cannot yet see.
        if failure or batch.error:
            raise failure or StorageError(batch.error)

    async def _take_turn(self) -> None:
        self.waiting += 1
        try:
            async with asyncio.timeout(_QUEUE_SECONDS if self._turn.locked() else None):
                await self._turn.acquire()
        except TimeoutError:
            raise StorageError("too many writes are waiting") from None
        finally:
            self.waiting -= 1

    def _commit_after_those_waiting(self) -> None:
        async def commit_in_turn() -> None:
            async with self._turn:
                await self._commit()

        commit = asyncio.create_task(commit_in_turn())
        self._commits.add(commit)
        commit.add_done_callback(self._commits.discard)

    def _end(self, batch: Batch, error: BaseException | None = None) -> None:
        self.batch, batch.error = None, error
        batch.is_over.set()

    async def _commit(self) -> None:
        if batch := self.batch:
            try:
                await self.query("COMMIT")
            except sqlite3.Error as error:
                await self._abandon(batch, error)
            else:
                self._end(batch)

    async def _undo(self, batch: Batch, cause: BaseException) -> None:
        """Undo one transaction. If SQLite has undone more, as on a full disk, all of them fail."""
        # What is held of its own need not run, and what leads up to its savepoint must.
        while self._held and self._held[-1][0] != _SAVEPOINT:
            self._held.pop()
        self.hold("ROLLBACK TO member")
        try:
            await self.query("RELEASE member")
        except (sqlite3.Error, asyncio.CancelledError):
            await self._abandon(batch, cause)

    async def _abandon(self, batch: Batch, cause: BaseException) -> None:
        self._end(batch, cause)
        # Even if this wait is cancelled, the connection's thread keeps its calls in order.
        with suppress(sqlite3.Error):
            await self._connection.rollback()

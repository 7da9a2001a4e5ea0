"""Two connections: one writes a transaction at a time, and one reads what is committed."""

import asyncio
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import aiosqlite

from bot.store import schema
from bot.store.backlog import Backlog, Parameters, Statement, Unit
from bot.store.recent import RecentGames

Row = sqlite3.Row

_BUSY_SECONDS = 1.0
_QUEUE_SECONDS = 10.0
_LONGEST_BACKLOG = 1000
_WAL_BYTES = 16 * 2**20


class StorageError(Exception):
    """The disk is full, or the database is locked or unreadable. Nothing was changed."""


class Conflict(Exception):
    """A row was no longer as the writer had read it. Nothing was changed."""


def stamp(moment: datetime | None) -> float | None:
    return None if moment is None else moment.timestamp()


def unstamp(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def optional(read: Callable[[Any], Any], value: object) -> Any:
    """Convert a column that may be NULL."""
    return None if value is None else read(value)


class Reader:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def all(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        try:
            return list(await self._connection.execute_fetchall(sql, parameters))
        except sqlite3.OperationalError as error:
            raise StorageError(error) from error

    async def one(self, sql: str, parameters: Parameters = ()) -> Row | None:
        rows = await self.all(sql, parameters)
        return rows[0] if rows else None

    async def value(self, sql: str, parameters: Parameters = ()) -> Any:
        row = await self.one(sql, parameters)
        return None if row is None else row[0]


class Writer(ABC):
    earliest_due: datetime | None = None

    @abstractmethod
    async def run(self, sql: str, parameters: Parameters = ()) -> None:
        """The statement may run, and raise its error, as late as the commit."""

    @abstractmethod
    async def require(self, sql: str, parameters: Parameters) -> None:
        """A first statement. If it changes no row, nothing is written and Conflict is raised."""

    async def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        for row in rows:
            await self.run(sql, row)

    async def insert(self, table: str, row: Mapping[str, object], *, replace: bool = False) -> None:
        verb = "REPLACE" if replace else "INSERT"
        columns, values = ", ".join(row), ", ".join("?" * len(row))
        await self.run(f"{verb} INTO {table} ({columns}) VALUES ({values})", [*row.values()])

    def falls_due(self, moment: datetime | None) -> None:
        """Note that something is being stored that needs attention at `moment`."""
        if moment is not None:
            self.earliest_due = min(moment, self.earliest_due or moment)


class Transaction(Reader, Writer):
    def __init__(self, connection: aiosqlite.Connection, backlog: Backlog) -> None:
        super().__init__(connection)
        self._backlog = backlog

    async def run(self, sql: str, parameters: Parameters = ()) -> None:
        if len(self._backlog.units) < _LONGEST_BACKLOG:
            self._backlog.units.append(Unit([(sql, parameters)]))
        else:
            await self.all(sql, parameters)

    async def require(self, sql: str, parameters: Parameters) -> None:
        if not await self.one(f"{sql} RETURNING 1", parameters):
            raise Conflict


class Batch(Writer):
    def __init__(self) -> None:
        self.unit = Unit()

    async def run(self, sql: str, parameters: Parameters = ()) -> None:
        self.unit.statements.append((sql, parameters))

    async def require(self, sql: str, parameters: Parameters) -> None:
        self.unit.condition = (sql, parameters)


class Database:
    reader: Reader

    def __init__(self, path: Path) -> None:
        self.path = path
        self.on_due: Callable[[datetime], None] = lambda moment: None
        """Called after a commit, with the earliest time at which it needs attention."""
        self.recent_games = RecentGames()
        self._writing = asyncio.Lock()
        self._queue = asyncio.Lock()
        """Transactions queue here first, so that an urgent one never waits behind many."""
        self._backlog = Backlog()
        self._batches: list[Batch] = []
        self._batches_committed: asyncio.Task[None] | None = None
        self._afterthoughts: list[Statement] = []
        self._resources = AsyncExitStack()

    async def open(self) -> None:
        """Raises DatabaseFileError, having changed nothing, if the file cannot be used."""
        async with AsyncExitStack() as resources:
            resources.callback((await asyncio.to_thread(schema.claim, self.path)).close)
            await asyncio.to_thread(schema.migrate, self.path, schema.migrations())
            self._writer = await self._connect(
                resources,
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                f"PRAGMA journal_size_limit = {_WAL_BYTES}; PRAGMA temp_store = MEMORY",
                self._backlog.connection_class(),
            )
            await self.recent_games.watch(self._writer)
            self.reader = Reader(await self._connect(resources, "PRAGMA query_only = ON"))
            self._resources = resources.pop_all()

    async def close(self) -> None:
        """Waits for a transaction under way."""
        if self._batches_committed:
            await asyncio.wait([self._batches_committed])
        if self._afterthoughts:
            with suppress(StorageError):
                async with self.transaction():
                    pass
        async with self._writing:
            await self._resources.aclose()

    @asynccontextmanager
    async def transaction(self, *, urgent: bool = False) -> AsyncIterator[Transaction]:
        """Commits on the way out. Raises StorageError if the disk or a lock prevents that.

        An `urgent` one is a step in a game under way, and goes ahead of the others.
        """
        try:
            async with asyncio.timeout(_QUEUE_SECONDS), nullcontext() if urgent else self._queue:
                await self._writing.acquire()
        except TimeoutError:
            raise StorageError("too many writes are waiting") from None
        transaction = Transaction(self._writer, self._backlog)
        afterthoughts, self._afterthoughts = self._afterthoughts, []
        self._backlog.units = [Unit(afterthoughts)]
        try:
            yield transaction
            await self._writer.commit()
        except BaseException as error:
            self._afterthoughts += afterthoughts
            await self._roll_back()
            if isinstance(error, sqlite3.OperationalError):
                raise StorageError(error) from error
            raise
        finally:
            self.recent_games.forget_changed()
            self._writing.release()
        if transaction.earliest_due is not None:
            self.on_due(transaction.earliest_due)

    @asynccontextmanager
    async def batch(self) -> AsyncIterator[Batch]:
        """A transaction that reads nothing, and so can share a commit with others like it."""
        batch = Batch()
        yield batch
        if not self._batches:
            self._batches_committed = asyncio.create_task(self._commit_batches(self._batches))
        self._batches.append(batch)
        assert self._batches_committed
        await asyncio.shield(self._batches_committed)
        if batch.unit.was_skipped:
            raise Conflict

    def write_later(self, sql: str, parameters: Parameters) -> None:
        """Join the next transaction and save a disk sync. For writes that a crash may lose."""
        self._afterthoughts.append((sql, parameters))

    async def empty_log(self) -> bool:
        """Clear the write-ahead log. False if another program's read prevented that."""
        async with self._writing:
            return not await Reader(self._writer).value("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _roll_back(self) -> None:
        """Waits through any cancellation: a commit may be under way, and must keep its backlog."""
        rollback = asyncio.create_task(self._writer.rollback())
        cancellation = None
        while not rollback.done():
            try:
                await asyncio.wait([rollback])
            except asyncio.CancelledError as error:
                cancellation = error
        self._backlog.units = []
        with suppress(sqlite3.Error):
            rollback.result()
        if cancellation:
            raise cancellation

    async def _commit_batches(self, batches: list[Batch]) -> None:
        """More batches join these until it is their turn to write."""
        try:
            async with self.transaction(urgent=True) as sql:
                self._batches = []
                for batch in batches:
                    self._backlog.units.append(batch.unit)
                    sql.falls_due(batch.earliest_due)
        finally:
            if self._batches is batches:
                self._batches = []

    async def _connect(
        self,
        resources: AsyncExitStack,
        pragmas: str,
        factory: type[sqlite3.Connection] = sqlite3.Connection,
    ) -> aiosqlite.Connection:
        connection = await resources.enter_async_context(
            aiosqlite.connect(
                self.path, isolation_level="IMMEDIATE", timeout=_BUSY_SECONDS, factory=factory
            )
        )
        connection.row_factory = Row
        await connection.executescript(pragmas)
        return connection

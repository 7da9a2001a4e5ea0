"""Two connections: one writes a transaction at a time, and one reads what is committed."""

import asyncio
import sqlite3
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import aiosqlite

from bot.store import schema

Row = sqlite3.Row
Parameters = Sequence[object] | Mapping[str, object]

_BUSY_SECONDS = 1.0
_QUEUE_SECONDS = 10.0
_WAL_BYTES = 16 * 2**20


class StorageError(Exception):
    """The disk is full, or the database is locked or unreadable. Nothing was changed."""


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


class Transaction(Reader):
    def __init__(self, connection: aiosqlite.Connection) -> None:
        super().__init__(connection)
        self.earliest_due: datetime | None = None

    async def run(self, sql: str, parameters: Parameters = ()) -> None:
        await self.all(sql, parameters)

    async def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        await self._connection.executemany(sql, rows)

    async def insert(self, table: str, row: Mapping[str, object], *, replace: bool = False) -> None:
        verb = "REPLACE" if replace else "INSERT"
        values = ", ".join(f":{column}" for column in row)
        await self.run(f"{verb} INTO {table} ({', '.join(row)}) VALUES ({values})", row)

    def falls_due(self, moment: datetime | None) -> None:
        """Note that this transaction stores something that needs attention at `moment`."""
        if moment is not None:
            self.earliest_due = min(moment, self.earliest_due or moment)


class Database:
    reader: Reader

    def __init__(self, path: Path) -> None:
        self.path = path
        self.on_due: Callable[[datetime], None] = lambda moment: None
        """Called after a commit, with the earliest time at which it needs attention."""
        self._writing = asyncio.Lock()
        self._afterthoughts: defaultdict[str, list[Parameters]] = defaultdict(list)
        self._resources = AsyncExitStack()

    async def open(self) -> None:
        """Raises DatabaseFileError, having changed nothing, if the file cannot be used."""
        async with AsyncExitStack() as resources:
            resources.callback((await asyncio.to_thread(schema.claim, self.path)).close)
            await asyncio.to_thread(schema.migrate, self.path, schema.migrations())
            self._writer = await self._connect(
                resources,
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                f"PRAGMA journal_size_limit = {_WAL_BYTES}",
            )
            self.reader = Reader(await self._connect(resources, "PRAGMA query_only = ON"))
            self._resources = resources.pop_all()

    async def close(self) -> None:
        """Waits for a transaction under way."""
        if self._afterthoughts:
            with suppress(StorageError):
                async with self.transaction():
                    pass
        async with self._writing:
            await self._resources.aclose()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Commits on the way out. Raises StorageError if the disk or a lock prevents that."""
        try:
            async with asyncio.timeout(_QUEUE_SECONDS):
                await self._writing.acquire()
        except TimeoutError:
            raise StorageError("too many writes are waiting") from None
        transaction = Transaction(self._writer)
        afterthoughts, self._afterthoughts = self._afterthoughts, defaultdict(list)
        try:
            for sql, rows in afterthoughts.items():
                await transaction.run_many(sql, rows)
            yield transaction
            await self._writer.commit()
        except BaseException as error:
            for sql, rows in afterthoughts.items():
                self._afterthoughts[sql] += rows
            with suppress(sqlite3.Error):
                await asyncio.shield(self._writer.rollback())
            if isinstance(error, sqlite3.OperationalError):
                raise StorageError(error) from error
            raise
        finally:
            self._writing.release()
        if transaction.earliest_due is not None:
            self.on_due(transaction.earliest_due)

    def write_later(self, sql: str, parameters: Parameters) -> None:
        """Join the next transaction and save a disk sync. For writes that a crash may lose."""
        self._afterthoughts[sql].append(parameters)

    async def empty_log(self) -> None:
        """Clear the write-ahead log, which holds copies of deleted rows."""
        async with self._writing:
            await Reader(self._writer).all("PRAGMA wal_checkpoint(TRUNCATE)")

    async def _connect(self, resources: AsyncExitStack, pragmas: str) -> aiosqlite.Connection:
        connection = await resources.enter_async_context(
            aiosqlite.connect(self.path, isolation_level="IMMEDIATE", timeout=_BUSY_SECONDS)
        )
        connection.row_factory = Row
        await connection.executescript(pragmas)
        return connection

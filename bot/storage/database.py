"""Keeps two connections: one writes a transaction at a time, and one reads what is committed."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import aiosqlite

from bot.storage import hashes, schema

Row = sqlite3.Row
Parameters = Sequence[object] | Mapping[str, object]
_BUSY_SECONDS = 1.0
_QUEUE_SECONDS = 10.0
_WAL_BYTES = 16 * 2**20


class StorageError(Exception):
    """The disk is full, or the database is locked or unreadable. Nothing was changed."""


class Reading:
    """Tells whoever has read something, without their reading it again, if it has changed."""

    is_current = True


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
        self.changed: set[str] = set()
        """Readings of these subjects are out of date once this commits."""
        self.changes_everything = False

    async def run(self, sql: str, parameters: Parameters = ()) -> None:
        await self.all(sql, parameters)

    async def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        await self._connection.executemany(sql, rows)

    async def changes_a_row(self, sql: str, parameters: Parameters) -> bool:
        """Run a compare-and-set, and say whether it matched."""
        return bool(await self.all(f"{sql} RETURNING 1", parameters))

    async def insert(self, table: str, row: Mapping[str, object], *, verb: str = "INSERT") -> None:
        columns, values = ", ".join(row), ", ".join("?" * len(row))
        await self.run(f"{verb} INTO {table} ({columns}) VALUES ({values})", [*row.values()])

    async def update(
        self, table: str, changes: Mapping[str, object], condition: str, **known: object
    ) -> bool:
        """Set those columns where a condition on `known` holds, and tell whether any row did."""
        assignments = ", ".join(f"{column} = :{column}" for column in changes)
        query = f"UPDATE {table} SET {assignments} WHERE {condition}"
        return await self.changes_a_row(query, {**changes, **known})

    def falls_due(self, moment: datetime | None) -> None:
        """Note that something is being stored that needs attention at `moment`."""
        if moment is not None:
            self.earliest_due = min(moment, self.earliest_due or moment)


class Database:
    reader: Reader

    def __init__(self, path: Path) -> None:
        self.path = path
        self.on_due: Callable[[datetime], None] = lambda moment: None
        """This is called after a commit, with the earliest time at which it needs attention."""
        self._writing = asyncio.Lock()
        self._resources = AsyncExitStack()
        self._readings = WeakValueDictionary[str, Reading]()

    def reading_of(self, subject: str) -> Reading:
        """Return a reading that is current until the subject changes. Take it before you read."""
        return self._readings.setdefault(subject, Reading())

    async def open(self) -> None:
        """Raise DatabaseFileError, having changed nothing, if the file cannot be used."""
        async with AsyncExitStack() as resources:
            resources.callback((await asyncio.to_thread(schema.claim, self.path)).close)
            await asyncio.to_thread(schema.migrate, self.path, schema.migrations())
            self._writer = await self._connect(
                resources,
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                f"PRAGMA journal_size_limit = {_WAL_BYTES}; PRAGMA temp_store = MEMORY",
            )
            await self._writer.create_function("player_key", 2, hashes.player_key)
            self.reader = Reader(await self._connect(resources, "PRAGMA query_only = ON"))
            self._resources = resources.pop_all()

    async def close(self) -> None:
        """Waits for a transaction under way."""
        async with self._writing:
            await self._resources.aclose()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Commit on the way out. Raises StorageError if the disk or a lock prevents that."""
        try:
            async with asyncio.timeout(_QUEUE_SECONDS):
                await self._writing.acquire()
        except TimeoutError:
            raise StorageError("too many writes are waiting") from None
        transaction = Transaction(self._writer)
        try:
            yield transaction
            await self._writer.commit()
        except BaseException as error:
            # Even if this wait is cancelled, the connection's thread keeps its calls in order.
            with suppress(sqlite3.Error):
                await self._writer.rollback()
            if isinstance(error, sqlite3.OperationalError):
                raise StorageError(error) from error
            raise
        finally:
            self._outdate_readings(transaction)
            self._writing.release()
        if transaction.earliest_due is not None:
            self.on_due(transaction.earliest_due)

    async def empty_log(self) -> bool:
        """Clear the write-ahead log. False if another program's read prevented that."""
        async with self._writing:
            return not await Reader(self._writer).value("PRAGMA wal_checkpoint(TRUNCATE)")

    def _outdate_readings(self, transaction: Transaction) -> None:
        for subject in [*self._readings] if transaction.changes_everything else transaction.changed:
            if reading := self._readings.pop(subject, None):
                reading.is_current = False

    async def _connect(self, resources: AsyncExitStack, pragmas: str) -> aiosqlite.Connection:
        connection = await resources.enter_async_context(
            aiosqlite.connect(self.path, isolation_level="IMMEDIATE", timeout=_BUSY_SECONDS)
        )
        connection.row_factory = Row
        await connection.executescript(pragmas)
        return connection

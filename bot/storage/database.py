"""Opens the database, for transactions one at a time and for reading what is committed."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, nullcontext
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

import aiosqlite

from bot.storage import files, foreign_log, hashes, schema
from bot.storage.writer import Batch, Connection, Parameters, StorageError, Writer

Row = sqlite3.Row
_READERS = 2
"""One long query, such as an export's, then holds up no move."""
_BUSY_SECONDS = 1.0
_WAL_BYTES = 16 * 2**20
_EVERYTHING = "*"
_COUNT_UP = (
    "INSERT INTO meta VALUES (?, 1) ON CONFLICT DO UPDATE SET value = value + 1 RETURNING value"
)


@dataclass(eq=False)
class Reading:
    """Tells whoever has read something, without their reading it again, if it has changed."""

    is_current: bool = True


def stamp(moment: datetime | None) -> float | None:
    return None if moment is None else moment.timestamp()


def unstamp(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def optional(read: Callable[[Any], Any], value: object) -> Any:
    """Convert a column that may be NULL."""
    return None if value is None else read(value)


class Reader:
    def __init__(self, query: Callable[[str, Parameters], Awaitable[Iterable[Row]]]) -> None:
        self._query = query

    async def all(self, sql: str, parameters: Parameters = ()) -> list[Row]:
        try:
            return list(await self._query(sql, parameters))
        except sqlite3.OperationalError as error:
            raise StorageError(error) from error

    async def one(self, sql: str, parameters: Parameters = ()) -> Row | None:
        rows = await self.all(sql, parameters)
        return rows[0] if rows else None

    async def value(self, sql: str, parameters: Parameters = ()) -> Any:
        row = await self.one(sql, parameters)
        return None if row is None else row[0]


class Transaction(Reader):
    def __init__(self, writer: Writer) -> None:
        super().__init__(writer.query)
        self._writer = writer
        self.readings: dict[str, Reading] = {}
        """Each subject that this changed has one, which is current until its next change."""
        self.earliest_due: datetime | None = None
        self.changed: set[str] = set()
        """Readings of these subjects are out of date once this commits."""
        self.changes_everything = False

    async def run(self, sql: str, parameters: Parameters = ()) -> None:
        """Any error comes with the transaction's next query, or at its end."""
        self._writer.hold(sql, parameters)

    async def run_many(self, sql: str, rows: Iterable[Parameters]) -> None:
        for row in rows:
            self._writer.hold(sql, row)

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
        self.was_a_backup = False
        """It has been restored since a bot last ran on it."""
        self.upgraded_from: Path | None = None
        """Opening it upgraded it, after making this copy."""
        self.on_due: Callable[[datetime], None] = lambda moment: None
        """This is called after a commit, with the earliest time at which it needs attention."""
        self._resources = AsyncExitStack()
        self._readers: dict[aiosqlite.Connection, int] = {}
        """Each has this many queries in hand."""
        self._readings = WeakValueDictionary[str, Reading]()

    def reading_of(self, subject: str) -> Reading:
        """Return a reading that is current until the subject changes. Take it before you read."""
        batch = self._writer.batch
        if batch and not batch.changed.isdisjoint((subject, _EVERYTHING)):
            return Reading(is_current=False)
        return self._readings.setdefault(subject, Reading())

    @property
    def waiting(self) -> int:
        """Count the queries and transactions that have yet to have their turn."""
        return sum(self._readers.values()) + self._writer.waiting

    async def open(self, *, beside_the_bot: bool = False) -> None:
        """Raise DatabaseFileError, having changed nothing, if the file cannot be used.

        A command that opens it `beside_the_bot` works whether or not one is running.
        """
        async with AsyncExitStack() as resources:
            if beside_the_bot:
                await asyncio.to_thread(foreign_log.refuse_unless_running, self.path)
                await asyncio.to_thread(schema.require_newest, self.path)
            else:
                resources.callback((await asyncio.to_thread(files.claim, self.path)).close)
                await asyncio.to_thread(self._prepare)
            writing = await self._connect(
                resources,
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
                f"PRAGMA journal_size_limit = {_WAL_BYTES}; PRAGMA temp_store = MEMORY",
            )
            await writing.create_function("player_key", 2, hashes.player_key)
            self._readers = {}
            for _ in range(_READERS):
                self._readers[await self._connect(resources, "PRAGMA query_only = ON")] = 0
            self._writer, self.reader = Writer(writing), Reader(self._read)
            self._resources = resources.pop_all()

    async def close(self) -> None:
        """Close the connections, once any transaction under way has been committed."""
        async with self._writer.alone() if hasattr(self, "_writer") else nullcontext():
            await self._resources.aclose()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Commit on the way out. Raises StorageError if the disk or a lock prevents that."""
        transaction = Transaction(self._writer)
        try:
            async with self._writer.savepoint() as batch:
                yield transaction
                self._outdate_readings(transaction, batch)
        except sqlite3.OperationalError as error:
            raise StorageError(error) from error
        if transaction.earliest_due is not None:
            self.on_due(transaction.earliest_due)

    async def empty_log(self) -> bool:
        """Clear the write-ahead log. False if another program's read prevented that."""
        async with self._writer.alone():
            return not await Reader(self._writer.query).value("PRAGMA wal_checkpoint(TRUNCATE)")

    async def count_a_generation(self) -> None:
        """Tie the write-ahead log to the file as it is now. `foreign_log` says why."""
        async with self.transaction() as sql:
            generation = await sql.value(_COUNT_UP, (foreign_log.GENERATION,))
        async with self._writer.alone():
            ((_, logged, copied),) = await Reader(self._writer.query).all("PRAGMA wal_checkpoint")
        if 0 <= copied == logged:
            async with self.transaction() as sql:
                row = {"key": foreign_log.GENERATION_IN_FILE, "value": generation}
                await sql.insert("meta", row, verb="REPLACE")

    def _prepare(self) -> None:
        foreign_log.refuse(self.path)
        # A killed upgrade leaves a file that looks like a backup, but it leaves its journal too.
        was_upgrading = files.beside(self.path, "-journal").exists()
        self.was_a_backup = files.is_backup(self.path) and not was_upgrading
        self.upgraded_from = schema.migrate(self.path, schema.migrations())

    async def _read(self, sql: str, parameters: Parameters) -> Iterable[Row]:
        connection = min(self._readers, key=self._readers.__getitem__)
        self._readers[connection] += 1
        try:
            return await connection.execute_fetchall(sql, parameters)
        finally:
            self._readers[connection] -= 1

    def _outdate_readings(self, transaction: Transaction, batch: Batch) -> None:
        batch.changed |= {_EVERYTHING} if transaction.changes_everything else transaction.changed
        for subject in [*self._readings] if transaction.changes_everything else transaction.changed:
            if reading := self._readings.pop(subject, None):
                reading.is_current = False
        for subject in transaction.changed:
            transaction.readings[subject] = self._readings[subject] = Reading()

    async def _connect(self, resources: AsyncExitStack, pragmas: str) -> aiosqlite.Connection:
        connection = await resources.enter_async_context(
            aiosqlite.connect(
                self.path, isolation_level=None, timeout=_BUSY_SECONDS, factory=Connection
            )
        )
        connection.row_factory = Row
        await connection.executescript(pragmas)
        return connection

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.storage.writer import StorageError

COUNT = "SELECT count(*) FROM meta"
ADD = "INSERT INTO meta VALUES (?, '')"


async def test_a_reader_never_sees_half_a_transaction(database):
    async with database.transaction() as sql:
        await sql.run(ADD, ("a",))
        assert await database.reader.value(COUNT) == 0
    assert await database.reader.value(COUNT) == 1


async def test_one_failing_transaction_takes_no_other_with_it(database):
    async def write(number):
        async with database.transaction() as sql:
            await sql.run(ADD, (f"{number}a",))
            if number % 2:
                raise LookupError
            await sql.run(ADD, (f"{number}b",))

    await asyncio.gather(*map(write, range(4)), return_exceptions=True)
    stored = await database.reader.all("SELECT key FROM meta ORDER BY key")
    assert [row[0] for row in stored] == ["0a", "0b", "2a", "2b"]


async def test_a_cancelled_transaction_is_rolled_back(database):
    written = asyncio.Event()

    async def write():
        async with database.transaction() as sql:
            await sql.run(ADD, ("a",))
            written.set()
            await asyncio.Event().wait()

    task = asyncio.create_task(write())
    await written.wait()
    task.cancel()
    async with database.transaction() as sql:
        assert await sql.value(COUNT) == 0


async def test_a_failing_statement_fails_its_own_transaction_and_no_other(database):
    async def add(*keys):
        async with database.transaction() as sql:
            for key in keys:
                await sql.run(ADD, (key,))

    results = await asyncio.gather(add("a"), add("b", "a", "c"), add("d"), return_exceptions=True)
    assert [*map(type, results)] == [type(None), sqlite3.IntegrityError, type(None)]
    assert await database.reader.value("SELECT group_concat(key) FROM meta") == "a,d"


async def test_only_the_first_of_two_claims_matches(database):
    async with database.transaction() as sql:
        await sql.run(ADD, ("game",))

    async def claim(name):
        async with database.transaction() as sql:
            return await sql.changes_a_row("UPDATE meta SET value = ? WHERE value = ''", (name,))

    assert await asyncio.gather(claim("won"), claim("lost")) == [True, False]
    assert await database.reader.value("SELECT value FROM meta") == "won"


async def test_every_write_that_meets_a_lock_is_told_and_the_next_works(database):
    async def add(key):
        async with database.transaction() as sql:
            await sql.run(ADD, (key,))

    with closing(sqlite3.connect(database.path)) as other_program:
        other_program.execute("BEGIN IMMEDIATE")
        failures = await asyncio.gather(add("a"), add("b"), return_exceptions=True)
    assert list(map(type, failures)) == [StorageError, StorageError]
    await add("c")
    assert await database.reader.value("SELECT group_concat(key) FROM meta") == "c"


@pytest.mark.parametrize("cancellations", [1, 3])
async def test_a_transaction_cancelled_as_it_commits_is_never_torn(database, cancellations):
    async def write(number):
        async with database.transaction() as sql:
            await sql.run(ADD, (f"{number}a",))
            await sql.run(ADD, (f"{number}b",))
            ready.set()

    for number in range(50):
        ready = asyncio.Event()
        task = asyncio.create_task(write(number))
        await ready.wait()
        for _ in range(cancellations):
            task.cancel()
            await asyncio.sleep(0)
        await asyncio.wait([task])
        assert await database.reader.value(COUNT) % 2 == 0

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store.database import Conflict, StorageError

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


async def test_a_write_left_for_later_outlives_a_rollback(database):
    database.write_later(ADD, ("a",))
    with pytest.raises(LookupError):
        async with database.transaction():
            raise LookupError
    async with database.transaction():
        pass
    assert await database.reader.value(COUNT) == 1


async def test_of_batches_that_share_a_commit_only_those_in_conflict_are_dropped(database):
    async with database.batch() as sql:
        await sql.run(ADD, ("game",))

    async def claim(name):
        async with database.batch() as sql:
            await sql.require(
                "UPDATE meta SET value = ? WHERE key = 'game' AND value = ''", (name,)
            )
            await sql.run(ADD, (name,))

    first, second = await asyncio.gather(claim("won"), claim("lost"), return_exceptions=True)
    assert (first, type(second)) == (None, Conflict)
    stored = await database.reader.all("SELECT * FROM meta ORDER BY key")
    assert list(map(tuple, stored)) == [("game", "won"), ("won", "")]


async def test_every_batch_of_a_failed_commit_is_told_and_the_next_works(database):
    async def add(key):
        async with database.batch() as sql:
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
            await sql.all(ADD, (f"{number} at once",))
            await sql.run(ADD, (f"{number} with the commit",))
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


async def test_moves_go_ahead_of_a_queue_of_other_writes(database):
    order = []

    async def write(name, begin):
        async with begin() as sql:
            await sql.run(ADD, (name,))
        order.append(name)

    others = [write(str(number), database.transaction) for number in range(10)]
    urgent = write("ending", lambda: database.transaction(urgent=True))
    await asyncio.gather(*others, write("move", database.batch), urgent)
    assert set(order[:4]) == {"0", "1", "move", "ending"}
    assert await database.reader.value(COUNT) == 12

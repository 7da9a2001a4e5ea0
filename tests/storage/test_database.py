import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.storage.writer import Connection, StorageError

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


@pytest.fixture
def commits(monkeypatch):
    """Each is noted, and fails while there is an error to raise."""

    class Commits(list):
        error = None

    def execute(connection, sql, parameters=()):
        if sql == "COMMIT":
            noted.append(sql)
            if noted.error:
                raise noted.error
        return real(connection, sql, parameters)

    noted, real = Commits(), Connection.execute
    monkeypatch.setattr(Connection, "execute", execute)
    return noted


async def add_and_read_back(database, key):
    async with database.transaction() as sql:
        await sql.run(ADD, (key,))
    return await database.reader.value("SELECT key FROM meta WHERE key = ?", (key,))


async def test_transactions_that_queue_share_a_commit_and_each_waits_for_it(database, commits):
    keys = [*map(str, range(50))]
    assert await asyncio.gather(*(add_and_read_back(database, key) for key in keys)) == keys
    assert len(commits) == 2


async def test_all_who_share_a_commit_that_fails_are_told(database, commits):
    commits.error = sqlite3.OperationalError("database or disk is full")
    adding = (add_and_read_back(database, key) for key in "abcd")
    assert {*map(type, await asyncio.gather(*adding, return_exceptions=True))} == {StorageError}
    commits.error = None
    await add_and_read_back(database, "e")
    assert await database.reader.value("SELECT group_concat(key) FROM meta") == "e"


async def test_nothing_read_before_a_shared_commit_is_taken_to_be_current(database):
    async def change(key):
        async with database.transaction() as sql:
            taken.append(database.reading_of("game"))
            await sql.run(ADD, (key,))
            sql.changed.add("game")
        return sql.readings["game"]

    taken = []
    own = await asyncio.gather(*map(change, "abcd"))
    assert [each.is_current for each in (*taken, *own)] == [False] * 7 + [True]


@pytest.mark.parametrize("steps", range(12))
async def test_whoever_is_not_told_of_a_failure_is_stored_whenever_others_are_cancelled(
    database, steps
):
    tasks = [asyncio.create_task(add_and_read_back(database, key)) for key in "abcdef"]
    for _ in range(steps):
        await database.reader.value(COUNT)
    for task in tasks[1::2]:
        task.cancel()
    assert (await asyncio.gather(*tasks, return_exceptions=True))[::2] == ["a", "c", "e"]


async def test_a_transaction_cancelled_on_its_way_out_takes_no_other_with_it(database):
    async def leave_cancelled():
        async with database.transaction() as sql:
            await sql.run(ADD, ("cancelled",))
            asyncio.get_running_loop().call_soon(asyncio.current_task().cancel)

    adding = [add_and_read_back(database, key) for key in "abc"]
    results = await asyncio.gather(
        *adding[:2], leave_cancelled(), adding[2], return_exceptions=True
    )
    assert (results[:2], type(results[2]), results[3]) == (["a", "b"], asyncio.CancelledError, "c")
    assert await database.reader.value(COUNT) == 3

import asyncio
from datetime import UTC, datetime

import pytest

from bot.model.game import Game, Kind, Place, Player
from bot.rules import start
from bot.store import games, members

NOW = datetime(2026, 1, 1, tzinfo=UTC)
ASSIST = "UPDATE games SET assisted = 1"


@pytest.fixture(autouse=True)
async def match(database):
    x, o = Player(1, "Ex"), Player(2, "Oh")
    times = {"started_at": NOW, "changed_at": NOW, "deadline": None}
    setting = {"server_id": 7, "position": start("ultimate"), "place": Place.at(8)}
    async with database.transaction() as sql:
        await members.remember(sql, 7, x)
        await members.remember(sql, 7, o)
        await games.add(sql, Game(id="g", kind=Kind.MATCH, x=x, o=o, **setting, **times))


async def test_an_unchanged_game_is_read_once(database):
    first = await games.current(database, "g")
    async with database.transaction() as sql:
        await members.remember(sql, 7, Player(3, "Bystander"))
    assert await games.current(database, "g") is first


@pytest.mark.parametrize("writing", ["transaction", "batch"])
@pytest.mark.parametrize(
    "change",
    [
        ASSIST,
        "DELETE FROM games",
        "UPDATE members SET name = 'New' WHERE player_id = 1",
        "REPLACE INTO members (player_id, server_id, name) VALUES (2, 7, 'New')",
        "DELETE FROM members",
    ],
)
async def test_any_write_that_changes_a_game_is_seen_at_once(database, writing, change):
    before = await games.current(database, "g")
    async with getattr(database, writing)() as sql:
        await sql.run(change)
    assert await games.current(database, "g") == await games.get(database.reader, "g") != before


async def test_a_game_read_in_the_middle_of_a_transaction_is_not_kept(database):
    async with database.transaction() as sql:
        await sql.all(ASSIST)
        assert not (await games.current(database, "g")).assisted
    assert (await games.current(database, "g")).assisted


async def test_a_read_that_a_write_overtook_is_not_kept(database):
    has_read, may_return = asyncio.Event(), asyncio.Event()

    async def slow_read():
        game = await games.get(database.reader, "g")
        has_read.set()
        await may_return.wait()
        return game

    reading = asyncio.create_task(database.recent_games.get("g", slow_read))
    await has_read.wait()
    async with database.transaction() as sql:
        await sql.run(ASSIST)
    may_return.set()
    assert not (await reading).assisted
    assert (await games.current(database, "g")).assisted

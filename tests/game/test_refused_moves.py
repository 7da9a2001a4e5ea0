"""Clocks, when the bot's storage refuses a player's move while the sweep still gets through."""

from contextlib import suppress
from datetime import timedelta

import pytest

from bot.game import catching_up, round
from bot.storage.writer import StorageError
from tests.simulated.outages import RESULT, live_match, seconds_left, seconds_shown

QUEUE_SECONDS = 10


def refuse_the_next_change(world, monkeypatch):
    commit = round.commit

    async def wait_and_refuse(*_, **__):
        monkeypatch.setattr(round, "commit", commit)
        with suppress(TimeoutError):  # A wait that the simulated clock can skip.
            await world.bot.wait_for("nothing", timeout=QUEUE_SECONDS)
        raise StorageError("too many writes are waiting")

    monkeypatch.setattr(round, "commit", wait_and_refuse)


@pytest.mark.logs_errors
@pytest.mark.parametrize("left", [11, 200])
async def test_a_move_that_was_not_saved_costs_no_time(world, monkeypatch, left):
    mover = await live_match(world)
    await world.wait(seconds=seconds_shown(world) - left)
    refuse_the_next_change(world, monkeypatch)
    refused_at = world.env.now() + timedelta(seconds=QUEUE_SECONDS)
    await mover.slash(world.thread, "move", at="b2")
    await world.wait_until((refused_at + timedelta(seconds=2)).isoformat())
    assert await world.sql(RESULT) == [(None, 0)]
    assert await seconds_left(world) == pytest.approx(left - 2, abs=1)

    await world.wait(seconds=left + 1)
    assert await world.sql(RESULT) == [("timed-out", 2)]


async def test_a_refusal_during_the_last_look_at_discord_saves_the_match(world, monkeypatch):
    await live_match(world)
    tapped_at, is_open = world.env.now(), world.bot.watch.is_open

    async def look_as_a_move_is_refused(*arguments):
        world.bot.watch.storage_refused(tapped_at)
        return await is_open(*arguments)

    monkeypatch.setattr(world.bot.watch, "is_open", look_as_a_move_is_refused)
    await world.wait(seconds=seconds_shown(world) + 15)
    assert await world.sql(RESULT) == [(None, 0)]
    assert seconds_shown(world) > 0


async def test_a_refusal_during_a_sweep_is_stored_by_the_next(world, monkeypatch):
    await live_match(world)
    await world.wait(minutes=1)
    tapped_at, begin, left = world.env.now(), catching_up.begin, await seconds_left(world)

    async def begin_as_a_move_is_refused(*arguments):
        monkeypatch.setattr(catching_up, "begin", begin)
        world.bot.watch.storage_refused(tapped_at)
        await begin(*arguments)

    await world.wait(seconds=QUEUE_SECONDS)
    monkeypatch.setattr(catching_up, "begin", begin_as_a_move_is_refused)
    with world.env._bot_scope():  # Where the bot reads the simulated clock.
        world.bot.watch.storage_refused(world.env.now())
    await world.wait(seconds=2)
    assert left - 2 <= await seconds_left(world) <= left
    query = "SELECT until - since FROM outages WHERE since = ?"
    ((stored,),) = await world.sql(query, tapped_at.timestamp())
    assert stored == pytest.approx(QUEUE_SECONDS, abs=1)

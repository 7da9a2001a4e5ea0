"""3+3 and 10+5, in which each side has its time for the whole game."""

import re
from datetime import timedelta

import pytest

from bot.chat.delivery.timing import Timing
from tests.simulated.world import private


async def banks(world):
    ((mover, waiting),) = await world.sql("SELECT movers_bank, waiting_bank FROM games")
    return round(mover, 1), round(waiting, 1)


async def outcome(world):
    return (await world.sql("SELECT ending, winner FROM games"))[0]


async def test_banks_are_shown_and_outlive_an_outage(world):
    await world.start_match(pace="10+5")
    for move, seconds in (("e5", 40), ("d4", 10)):
        await world.wait(seconds=seconds)
        await world.play_match(world.thread, move)
    shown = world.board(world.thread).content
    assert "X **9:25** · O **9:55**" in shown
    assert int(re.search(r"<t:(\d+):R>", shown)[1]) == world.env.now().timestamp() + 565
    await world.restart(hours=1)
    await world.wait(seconds=20)
    await world.play_match(world.thread, "a1")
    assert await banks(world) == (595, 550)


async def test_a_slow_discord_costs_nobody_anything(world, monkeypatch):
    await world.start_match(pace="3+3", game="quantum")
    world.slow_down("/interactions/*", 1, monkeypatch)
    for move in ("a1 b1", "a1 b1", "a1", "c1 c2"):
        board, mover = world.board(world.thread), world.to_move(world.thread)
        await world.tap_move(mover, board, world.position(board).parse(move))
    assert await banks(world) == (183, 186)


async def test_tapping_to_and_fro_does_not_stop_the_clock(world, monkeypatch):
    await world.start_match(pace="3+3", game="quantum")
    world.slow_down("/interactions/*", 1, monkeypatch)
    for _tap in range(10):
        await world.alice.click(world.board(world.thread), label="a1")
    await world.play_match(world.thread, "a1-b1")
    assert (await banks(world))[1] == 183 - 8


@pytest.mark.parametrize(("on_its_way", "ending"), [(1.5, (None, None)), (0.5, ("timed-out", "O"))])
async def test_what_counts_is_when_the_move_was_made(world, monkeypatch, on_its_way, ending):
    await world.start_match(pace="3+3")
    await world.play_match(world.thread, "e5 d4")
    await world.wait(seconds=184)
    monkeypatch.setattr(Timing, "by_our_clock", lambda _, at: at - timedelta(seconds=on_its_way))
    told = await world.alice.slash(world.thread, "move", at="a1")
    assert await outcome(world) == ending
    assert ending[0] is None or private(told) == "You ran out of time."


async def test_an_empty_bank_loses_unasked(world):
    await world.start_match(pace="3+3")
    await world.play_match(world.thread, "e5 d4")
    await world.wait(seconds=182)
    assert await outcome(world) == (None, None)
    await world.wait(seconds=4)
    assert await outcome(world) == ("timed-out", "O")

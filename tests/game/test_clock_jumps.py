"""Deadlines and announcements, when the machine's own clock jumps."""

from datetime import timedelta

import pytest

from bot.game import showing
from tests.simulated.outages import RESULT, live_match, seconds_shown


@pytest.fixture
def set_clock(world):
    """Moves the bot's wall clock alone, as a bad time server does."""
    true_now = world.services.now

    def set_error(**error):
        world.services.now = lambda: true_now() + timedelta(**error)

    return set_error


@pytest.mark.parametrize("days", [30, -30])
@pytest.mark.parametrize("moves_meanwhile", ["", "b2"])
async def test_deadlines_recover_with_the_clock(world, set_clock, days, moves_meanwhile):
    await live_match(world)
    await world.wait(minutes=1)
    set_clock(days=days)
    await world.wait(seconds=30)
    await world.play_match(world.thread, moves_meanwhile)
    await world.wait(seconds=30)
    set_clock()
    await world.wait(seconds=15)
    expected = 300 - 45 if moves_meanwhile else 300 - 135
    left = seconds_shown(world)
    assert expected <= left <= expected + 45
    await world.wait(seconds=left + 3)
    assert await world.sql(RESULT) == [("timed-out", 2)]


@pytest.mark.parametrize("error", [{"days": 30}, {"seconds": 200}])
async def test_a_move_made_just_as_the_clock_goes_back_keeps_its_turn(world, set_clock, error):
    set_clock(**error)
    await live_match(world)
    await world.wait(seconds=12)
    set_clock()
    await world.play_match(world.thread, "b2")
    await world.wait(seconds=298)
    assert await world.sql(RESULT) == [(None, 0)]
    await world.wait(seconds=20)
    assert await world.sql(RESULT) == [("timed-out", 2)]


@pytest.mark.parametrize("error", [{"days": 30}, {"seconds": 200}])
async def test_a_move_made_in_a_leap_between_two_sweeps_gains_no_time(world, set_clock, error):
    await live_match(world)
    await world.wait(seconds=12)
    set_clock(**error)
    await world.play_match(world.thread, "b2")
    set_clock()
    await world.wait(seconds=30)
    left = seconds_shown(world)
    assert 270 <= left <= 300
    await world.wait(seconds=left + 3)
    assert await world.sql(RESULT) == [("timed-out", 2)]


async def test_a_board_on_its_way_as_the_clock_goes_back_is_mended(world, set_clock, monkeypatch):
    record_shown = showing.record_shown

    async def record_after_going_back(*arguments, **options):
        set_clock()
        await record_shown(*arguments, **options)

    await live_match(world)
    await world.wait(seconds=12)
    monkeypatch.setattr(showing, "record_shown", record_after_going_back)
    set_clock(days=30)
    await world.wait(seconds=45)
    left = seconds_shown(world)
    assert 240 <= left <= 300
    await world.wait(seconds=left + 3)
    assert await world.sql(RESULT) == [("timed-out", 2)]


@pytest.mark.parametrize(("days", "minutes"), [(30, 1), (-30, 1), (30, 40)])
async def test_announcements_recover_with_the_clock(world, set_clock, days, minutes):
    await world.manager.slash(world.channel, "settings announce", channel=world.channel)
    await world.wait_until("2026-03-03T12:00Z")
    set_clock(days=days)
    world.gateway_event("courier_wake")
    await world.wait(minutes=minutes)
    set_clock()
    await world.wait(days=2)
    dates = [post.content.splitlines()[0] for post in world.posts(world.channel)]
    assert dates == [f"## Daily, {day} March 2026" for day in (3, 4, 5)]


async def test_a_freeze_of_seconds_over_a_deadline_is_no_loss(world):
    await live_match(world)
    await world.wait(seconds=292)
    world.backend.clock.advance(13)
    await world.wait(seconds=30)
    assert await world.sql(RESULT) == [(None, 0)]


@pytest.mark.parametrize(("pace", "seconds"), [("blitz", 35), ("live", 360)])
async def test_a_freeze_before_a_new_matchs_first_sweep_is_no_loss(world, pace, seconds):
    """The sweep before it saw no clock, and so planned a long rest."""
    await world.wait(minutes=1)
    await world.start_match(side="random", pace=pace)
    await world.play_match(world.thread, "e5 d4")
    world.backend.clock.advance(seconds)
    await world.wait(seconds=5)
    assert await world.sql(RESULT) == [(None, 0)]

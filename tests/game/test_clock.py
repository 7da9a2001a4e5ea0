from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.game.model.clock import Allowance, Banks, Clock, Pace, Spell
from bot.game.model.outages import Everywhere, InServer, OnShard, Outage, Outages

LIVE = Pace.LIVE.allowance
SERVER = 3 << 22
"""It is on shard 1 of 2."""


def at(seconds):
    return datetime(2026, 3, 2, tzinfo=UTC) + timedelta(seconds=seconds)


FRESH = Clock(deadline=at(300), counted_to=at(0), warn_at=at(240))


def outages_of(spans, extent=Everywhere.BOT_AWAY):
    outages = Outages()
    for since, until in spans:
        outages.add(Outage(extent, at(since), at(until)))
    return outages


def after(spans, clock=FRESH, *, awaits_ping=False):
    spells = outages_of(spans).spells(SERVER, clock.counted_to)
    return clock.after(spells, LIVE, awaits_ping=awaits_ping)


@pytest.mark.parametrize(
    ("spans", "deadline", "warn_at"),
    [
        ([], 300, 240),
        ([(10, 30)], 320, 260),
        ([(10, 30), (100, 105)], 325, 265),
        ([(10, 30), (20, 50), (50, 60)], 350, 290),
        ([(-500, -100)], 300, 240),
        ([(-500, 20)], 320, 260),
        ([(100, 1000)], 1200, 1140),
        ([(200, 1000)], 1100, None),
        ([(295, 1000)], 1060, None),
        ([(300, 1000)], 300, 240),
    ],
)
def test_what_outages_do_to_a_five_minute_turn(spans, deadline, warn_at):
    clock = after(spans)
    assert (clock.deadline, clock.warn_at) == (at(deadline), warn_at and at(warn_at))
    assert clock.stopped_at is None


def test_a_player_whose_deadline_passed_meanwhile_is_waited_for():
    assert after([(10, 30)], awaits_ping=True).stopped_at is None
    clock = after([(100, 1000), (2000, 3000)], awaits_ping=True)
    assert not clock.has_run_out(at(9999))
    assert clock.restarted(at(5000), LIVE).deadline == at(5200)


def test_a_clock_stands_still_in_an_outage_that_goes_on():
    clock = FRESH.after([Spell(at(100), None)], LIVE, awaits_ping=False)
    assert (clock.time_left(at(9999)), clock.has_run_out(at(9999))) == (
        timedelta(seconds=200),
        False,
    )


def test_no_outage_starts_a_clock_that_something_else_has_stopped():
    assert after([(10, 20)], FRESH.stopped(at(50))).stopped_at == at(10)
    assert after([(60, 70)], FRESH.stopped(at(50))).stopped_at == at(50)


@pytest.mark.parametrize(
    ("extent", "servers"),
    [
        (Everywhere.API_FAILING, [0, SERVER, 2 << 22]),
        (OnShard(1, 2), [0, SERVER]),
        (InServer(SERVER), [SERVER]),
    ],
)
def test_an_outage_reaches_only_its_own_servers(extent, servers):
    outages = outages_of([(1, 2)], extent)
    assert [each for each in (0, SERVER, 2 << 22) if outages.spells(each, at(0))] == servers


def test_a_leap_that_is_undone_is_no_outage_and_a_real_one_goes_back_with_the_clock():
    outages = outages_of([(10, 1010), (1020, 1030)])
    outages.go_back(at(40), timedelta(seconds=1000))
    assert outages.spells(SERVER, at(0)) == [Spell(at(10), at(10)), Spell(at(20), at(30))]


_span = st.tuples(st.integers(0, 900), st.integers(1, 400)).map(lambda s: (s[0], s[0] + s[1]))
any_spans = st.lists(_span, max_size=6)


def seconds_able_to_move(spans, until):
    last = int((until - at(0)).total_seconds())
    return sum(not any(a <= second < b for a, b in spans) for second in range(last))


@given(any_spans)
def test_a_player_always_has_their_whole_time(spans):
    assert seconds_able_to_move(spans, after(spans).deadline) >= 300


@given(st.lists(st.tuples(st.integers(0, 200), st.integers(1, 15)), max_size=6))
def test_outages_that_end_in_good_time_give_back_exactly_what_they_took(starts_and_lengths):
    spans = [(start, start + length) for start, length in starts_and_lengths]
    assert seconds_able_to_move(spans, after(spans).deadline) == 300


@given(any_spans, st.booleans())
def test_an_outage_is_given_back_once_however_often_the_clock_is_read(spans, awaits_ping):
    once = after(spans, awaits_ping=awaits_ping)
    assert after(spans, once, awaits_ping=awaits_ping) == once


@given(any_spans, st.integers(0, 1300))
def test_storing_a_clock_part_of_the_way_loses_its_player_nothing(spans, stored_at):
    stored = after([span for span in spans if span[1] <= stored_at])
    assert seconds_able_to_move(spans, after(spans, stored).deadline) >= 300


@given(any_spans)
def test_a_clock_never_holds_more_than_a_turn(spans):
    clock = after(spans)
    assert clock.time_left(clock.counted_to) <= LIVE.whole


def seconds(count):
    return timedelta(seconds=count)


BANKED = Allowance(seconds(180), last_warning=seconds(20), increment=seconds(3))


def test_a_turn_with_no_bank_always_has_the_same_time():
    assert Clock.starting(LIVE, at(0)) == FRESH
    assert FRESH.passed(at(290), LIVE) == Clock(at(590), at(290), at(530))


def test_each_side_spends_its_own_bank_and_earns_the_increment():
    x_first = Clock.starting(BANKED, at(0))
    o_first = x_first.passed(at(50), BANKED)
    x_second = o_first.passed(at(60), BANKED)
    assert (x_first.deadline, o_first.deadline, x_second.deadline) == (at(180), at(230), at(193))
    assert x_second.banks == Banks(mover=seconds(133), waiting=seconds(173))


def test_a_bank_too_small_for_a_warning_gets_none():
    assert Clock.starting(BANKED, at(0), Banks(seconds(21), seconds(1))).warn_at == at(1)
    assert Clock.starting(BANKED, at(0), Banks(seconds(20), seconds(99))).warn_at is None


def test_only_a_bank_that_is_running_turns_a_late_move_away():
    banked = Clock.starting(BANKED, at(0))
    assert [banked.accepts_move(at(each)) for each in (179, 180)] == [True, False]
    assert banked.stopped(at(170)).accepts_move(at(999))
    assert FRESH.accepts_move(at(302))


@given(st.lists(st.integers(0, 9), max_size=40))
def test_a_bank_is_what_was_given_less_what_was_spent(turns):
    clock, now = Clock.starting(BANKED, at(0)), 0
    for spent in turns:
        now += spent
        clock = clock.passed(at(now), BANKED)
    own, others = turns[len(turns) % 2 :: 2], turns[1 - len(turns) % 2 :: 2]
    left = [seconds(180 + 3 * len(side) - sum(side)) for side in (own, others)]
    assert [clock.time_left(at(now)), clock.banks.waiting] == left


@given(any_spans, st.integers(0, 1300))
def test_an_outage_costs_a_bank_nothing_and_never_fills_it(spans, moved_at):
    over = [span for span in spans if span[1] <= moved_at]
    spells = outages_of(over).spells(SERVER, at(0))
    clock = Clock.starting(BANKED, at(0)).after(spells, BANKED, awaits_ping=False)
    banks = clock.passed(at(moved_at), BANKED).banks
    assert banks.mover == seconds(180)
    assert seconds(183 - seconds_able_to_move(over, at(moved_at))) <= banks.waiting <= seconds(183)

"""A short version of each run of `make load`. Speed is judged only in the long ones."""

import asyncio
import sys
import time
from types import SimpleNamespace

import pytest

from tests.load import announcements, capacity, shards, steady, waits
from tests.load.bench import missed_targets
from tests.load.watching import IdleMatches
from tests.loopback.hub import Hub
from tests.loopback.model import Call
from tests.loopback.process import fill_numba_cache

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def counts(figures, *names):
    return {
        name: figures[name]
        for name in ("errors", "rate_limited", "futile_calls", *names)
        if figures[name]
    }


async def a_bot_that_throws_every_move_away_scores_nothing():
    figures = await capacity.run(20, 5, 2, "discarded-moves", compare=False)
    assert (figures["moves_per_s"], figures["lost"]) == (0, 10)
    assert {"moves_per_s", "lost"} <= set(missed_targets(figures, capacity.targets(5)))


async def steady_play_counts_the_moves_that_were_stored():
    figures = await steady.run(30, 5, 6)
    assert figures["moves"] > 0
    assert counts(figures) == {}


async def announcements_due_together_are_each_sent_once_within_the_limit():
    figures = await announcements.run(160)
    assert figures["reminders"] == 8
    assert counts(figures, "unannounced", "sent_twice") == {}


async def a_shard_that_drops_stops_only_its_own_clocks():
    figures = await shards.run(200, 2, seconds=4)
    assert figures["moves"] > 0
    assert counts(figures, "other_clocks_moved", "clocks_short", "stuck") == {}


async def test_each_run():
    """One test, because the runs spend most of their time waiting, and can do that together."""
    fill_numba_cache()  # Before any clock is seeded.
    async with asyncio.TaskGroup() as group:
        group.create_task(a_bot_that_throws_every_move_away_scores_nothing())
        group.create_task(steady_play_counts_the_moves_that_were_stored())
        group.create_task(announcements_due_together_are_each_sent_once_within_the_limit())
        group.create_task(a_shard_that_drops_stops_only_its_own_clocks())


def test_only_calls_that_follow_each_other_are_waited_for_in_turn():
    spans = [(0, 1), (1, 2), (2, 3), (2.5, None), (2.6, 4), (3, 4)]
    calls = [Call("channel", "", "", left, answered_at=answered) for left, answered in spans]
    assert [waits.longest_chain(calls, call) for call in calls] == [1, 2, 3, 3, 3, 4]


@pytest.mark.parametrize(("seconds_left", "reminders"), [(600, 1), (-1, 0)])
def test_a_ping_after_the_deadline_is_no_reminder(seconds_left, reminders):
    room = Hub().add_room()
    matches = IdleMatches(None, [SimpleNamespace(room=room)])
    matches.first_deadlines = {room: time.time() + seconds_left}
    room.on_shown(SimpleNamespace(pinged=True, edits=0, channel=SimpleNamespace(room=room)))
    assert len(matches.reminded_at[room]) == reminders

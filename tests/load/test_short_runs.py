"""A short version of each run of `make load`. Speed is judged only in the long ones."""

import sys

import pytest

from tests.load import announcements, capacity, shards, steady
from tests.load.bench import missed_targets

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def counts(figures, *names):
    return {name: figures[name] for name in ("errors", "rate_limited", *names) if figures[name]}


async def test_a_bot_that_throws_every_move_away_scores_nothing():
    figures = await capacity.run(20, 5, 2, "discarded-moves", compare=False)
    assert (figures["moves_per_s"], figures["lost"]) == (0, 10)
    assert {"moves_per_s", "lost"} <= set(missed_targets(figures, capacity.targets(5)))


async def test_steady_play_counts_the_moves_that_were_stored():
    figures = await steady.run(30, 5, 6)
    assert figures["moves"] > 0
    assert counts(figures) == {}


async def test_announcements_that_fall_due_together_are_each_sent_once_within_the_limit():
    figures = await announcements.run(160)
    assert figures["reminders"] == 8
    assert counts(figures, "unannounced", "sent_twice") == {}


async def test_a_shard_that_drops_stops_only_its_own_clocks():
    figures = await shards.run(200, 2, seconds=4)
    assert figures["moves"] > 0
    assert counts(figures, "other_clocks_moved", "clocks_short", "stuck") == {}

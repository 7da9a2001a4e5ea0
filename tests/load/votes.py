"""In each game at once, a whole channel votes in ten seconds, and a fifth change their minds."""

import asyncio
import sys
import time
from itertools import pairwise

from tests.load import bench
from tests.load.bench import NONE, Target
from tests.loopback.crowd import Crowd
from tests.loopback.hub import until

TARGETS = {
    "votes_late": NONE,
    "votes_uncounted": NONE,
    "votes_miscounted": NONE,
    "tallies_behind": NONE,
    "least_seconds_between_tallies": Target(least=2),
    "votes_rate_limited": NONE,
    "votes_errors": NONE,
}
_SECONDS_TO_VOTE = 10


async def run(members=300, plant=None):
    print("A channel's votes…", file=sys.stderr, flush=True)
    async with bench.fresh_bot(plant) as bot:
        crowds = [Crowd(bot.hub, members, pace="blitz", **each) for each in ({}, {"size": 4})]
        await bot.start()
        rounds = await asyncio.gather(*(_play_a_round(bot, each) for each in crowds))
        taps = [tap for crowd in crowds for tap in crowd.taps]
        waits = [tap.answered_at - tap.asked_at for tap in taps if tap.answered_at]
        stored = bot.sql("SELECT count(*) FROM votes")[0][0]
        return {
            "votes": stored,
            "vote_taps": len(taps),
            "slowest_vote_ms": round(1000 * max(waits)),
            "votes_late": sum(tap.acknowledged_at is None for tap in taps),
            "votes_uncounted": members * len(crowds) - stored,
            "votes_miscounted": sum(len([*crowd.miscounts(bot)]) for crowd in crowds),
            "tallies_behind": sum(not is_current for is_current, _ in rounds),
            "least_seconds_between_tallies": round(min(gap for _, gap in rounds), 2),
            "votes_rate_limited": bot.hub.limits.refused.total(),
            "votes_errors": bot.log.count(" ERROR "),
        }


async def _play_a_round(bot, crowd):
    """Return whether the board caught up and the round closed, and its least pause."""

    async def vote(number, member):
        await asyncio.sleep(crowd.chance.uniform(0, _SECONDS_TO_VOTE - 1))
        await crowd.vote(member)
        if number % 5 == 0:
            await crowd.vote(member)

    board, drawn_at = await crowd.begin(), []
    opening = board.record
    crowd.room.on_shown = lambda shown: shown is board and drawn_at.append(time.perf_counter())
    await asyncio.gather(*(vote(*each) for each in enumerate(crowd.members)))
    await asyncio.sleep(3)
    is_current, pauses = crowd.is_current(bot), [b - a for a, b in pairwise(drawn_at)]
    has_closed = await until(lambda: crowd.board.record != opening, 30)
    return is_current and has_closed, min(pauses, default=0)

"""Many servers on several shards, one of which drops and is kept out."""

import asyncio
import time
from datetime import timedelta

from tests.load import bench
from tests.load.bench import HEALTHY, NONE, Target
from tests.load.generator import generate
from tests.load.seeding import seed
from tests.load.watching import IdleMatches
from tests.loopback.hub import until

TARGETS = HEALTHY | {
    "ack_p99_ms": Target(most=250),
    "other_clocks_moved": NONE,
    "latest_reminder_s": Target(most=5),
    "clocks_short": NONE,
    "stuck": NONE,
    "kb_per_server": Target(most=5),
}
_TABLES_A_SHARD = 20
_SECONDS_A_TURN = 5
_SECONDS_TO_IDENTIFY = 5
_SECONDS_TO_RECONNECT = 300


async def run(servers, shard_count, seconds, plant=None):
    async with bench.fresh_bot(plant, realistic=True) as bot:
        bot.hub.add_room()
        await bot.start()
        mb_for_one_server = bot.resident_mb
    async with bench.fresh_bot(plant, shards=shard_count, realistic=True) as bot:
        hub, dropped = bot.hub, bot.hub.shards[0]
        playing = bench.set_tables(hub, bench.every_kind(_TABLES_A_SHARD * shard_count))
        idle = bench.set_tables(hub, bench.live_matches(4 * shard_count))
        while len(hub.servers) < servers:
            hub.add_room()
        await seed(bot.database, playing, finished_each=0)
        # A shard's clocks run from when it is ready, and the shards identify one after another.
        waits = [
            timedelta(seconds=seconds / 2 + _SECONDS_TO_IDENTIFY * (shard_count - shard.number))
            for shard in (hub.shard_of(table.room.server_id) for table in idle)
        ]
        await seed(bot.database, idle, finished_each=0, reminders_in=waits)
        matches, began = IdleMatches(bot, idle), time.time()
        await bot.start()
        figures = {"servers": servers, "shards": shard_count, "start_s": round(time.time() - began)}
        rss_mb = bot.resident_mb
        await matches.read_clocks()

        def split(tables):
            cut_off = [t for t in tables if hub.shard_of(t.room.server_id) is dropped]
            return cut_off, [table for table in tables if table not in cut_off]

        (cut_off, others), (idle_cut_off, idle_others) = split(playing), split(idle)
        await dropped.drop(keep_out=True)
        dropped_at = time.time()
        play = await generate(others, len(others) / _SECONDS_A_TURN, seconds)
        await until(lambda: all(matches.reminded_at[table.room] for table in idle_others))
        gains, stopped = _seconds_gained(matches, idle_others), matches.stopped()
        moved = [gain or t.room in stopped for t, gain in zip(idle_others, gains, strict=True)]
        await dropped.restore()
        seconds_out = time.time() - dropped_at
        await until(lambda: dropped.connected, _SECONDS_TO_RECONNECT)
        await until(lambda: min(_seconds_gained(matches, idle_cut_off)) >= seconds_out)
        went_on = await asyncio.gather(*(table.make_a_move() for table in cut_off))
        return figures | {
            "rss_mb": round(rss_mb),
            "peak_mb": round(bot.peak_mb),
            "kb_per_server": round(1024 * (rss_mb - mb_for_one_server) / servers, 2),
            "moves": len(play.stored(bot)),
            "ack_p99_ms": play.wait_ms(0.99),
            **bench.health(bot, play),
            "other_clocks_moved": sum(map(bool, moved)),
            "latest_reminder_s": round(max(matches.lateness(idle_others)), 1),
            "clocks_short": sum(s < seconds_out for s in _seconds_gained(matches, idle_cut_off)),
            "stuck": went_on.count(False),
        }


def _seconds_gained(matches, tables):
    """A match that has ended has no deadline, and so has lost all its time."""
    now, first = matches.deadlines(), matches.first_deadlines
    return [(now[table.room] or 0) - first[table.room] for table in tables]

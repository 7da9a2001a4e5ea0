"""Offers the bot three times what it holds, and then lets up. Also plays on a slow disk."""

import asyncio
import gc

from tests.load import bench, capacity
from tests.load.bench import HEALTHY, NONE, Target
from tests.load.generator import generate
from tests.load.seeding import seed
from tests.loopback import launcher

TARGETS = {
    "served_share": Target(least=0.8),
    "refused": Target(least=1),
    "matches_refused": NONE,
    "lost": NONE,
    "late": NONE,
    "errors": NONE,
    "rss_mb": Target(most=500),
    "afterwards_ack_p99_ms": Target(most=250),
    **{f"afterwards_{name}": target for name, target in HEALTHY.items()},
}
SLOW_DISK_RATE = 60
SLOW_DISK_TARGETS = HEALTHY | {
    "moves_per_s": Target(least=SLOW_DISK_RATE),
    "ack_p99_ms": Target(most=250),
}
_SECONDS_TO_RECOVER, _SECONDS_AFTERWARDS = 5, 10
_SECONDS_BETWEEN_A_TABLES_TURNS = 15


async def run(held, seconds, plant=None):
    async with bench.fresh_bot(plant) as bot:
        crowd, later = (
            int(3 * held * _SECONDS_BETWEEN_A_TABLES_TURNS),
            int(held * _SECONDS_AFTERWARDS),
        )
        tables = bench.set_tables(bot.hub, bench.every_kind(crowd + later))
        await seed(bot.database, tables, finished_each=0)
        await bot.start()
        gc.freeze()  # Or the generator's own pauses, with so many tables, would be timed.

        async def afterwards():
            await asyncio.sleep(seconds + _SECONDS_TO_RECOVER)
            return await generate(tables[crowd:], held / 2, _SECONDS_AFTERWARDS)

        rush, calm = await asyncio.gather(generate(tables[:crowd], 3 * held, seconds), afterwards())
        served, health = len(rush.stored(bot)) / seconds, bench.health(bot, rush)
        return {
            "moves_per_s": round(served, 1),
            "served_share": round(served / held, 2),
            "ack_p50_ms": rush.wait_ms(0.5),
            "ack_p99_ms": rush.wait_ms(0.99),
            **health,
            "matches_refused": rush.refused["challenge"],
            "rss_mb": round(bot.peak_mb),
            "afterwards_ack_p99_ms": calm.wait_ms(0.99),
            **{f"afterwards_{name}": each for name, each in bench.health(bot, calm).items()},
        }


async def on_a_slow_disk(games, rate, seconds):
    return await capacity.mixed(games, rate, seconds, command=launcher.command(sync_ms=30))

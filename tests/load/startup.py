"""Starts with numba's cache empty and warm, and play while the searches compile."""

import asyncio
import statistics
import tempfile
import time
from contextlib import asynccontextmanager
from itertools import cycle, islice

from tests.load import bench
from tests.load.bench import HEALTHY, Target
from tests.load.generator import generate
from tests.load.seeding import seed
from tests.loopback.hub import NO_LATENCY, until
from tests.loopback.process import LONGEST_START_SECONDS, SEARCHES_READY

TARGETS = HEALTHY | {
    "connect_ratio": Target(most=1.5),
    "ack_p99_ms": Target(most=250),
    "cold_rss_ratio": Target(most=1.15),
}
_ROUNDS = 5
_WITHOUT_SEARCH = [
    ("ultimate", {"level": "easy"}),
    ("ultimate", {"level": "medium"}),
    ("quantum", {"level": "easy", "size": 4}),
    ("challenge", {"game": "ultimate"}),
    ("challenge", {"game": "quantum", "size": 3}),
]


async def run(games, rate, seconds, plant=None):
    with tempfile.TemporaryDirectory() as cache:
        # The first of these fills the cache, and the second finds it warm.
        cold = await _play_from_the_start(cache, games, rate, seconds, plant)
        warm = await _play_from_the_start(cache, games, rate, seconds, plant)
        cold_times, warm_times = [], []
        for _ in range(_ROUNDS):
            with tempfile.TemporaryDirectory() as empty:
                cold_times.append(await _seconds_to_connect(empty, plant))
            warm_times.append(await _seconds_to_connect(cache, plant))
    cold_s, warm_s = statistics.median(cold_times), statistics.median(warm_times)
    return {
        "cold_connect_s": round(cold_s, 2),
        "warm_connect_s": round(warm_s, 2),
        "connect_ratio": round(cold_s / warm_s, 2),
        "cold_searches_s": cold["searches_s"],
        "warm_searches_s": warm["searches_s"],
        "moves_while_compiling": cold["moves_before_searches"],
        "ack_p99_ms": max(cold["ack_p99_ms"], warm["ack_p99_ms"]),
        **{name: cold[name] + warm[name] for name in HEALTHY},
        "cold_rss_ratio": round(cold["rss_mb"] / warm["rss_mb"], 2),
    }


@asynccontextmanager
async def _bot_with(cache, plant):
    """With no latency, which would add the same to both starts and flatter their ratio."""
    async with bench.fresh_bot(plant, latency=NO_LATENCY) as bot:
        bot.environment["NUMBA_CACHE_DIR"] = cache
        yield bot


async def _seconds_to_connect(cache, plant):
    async with _bot_with(cache, plant) as bot:
        began = time.perf_counter()
        await bot.start(ready=False)
        return time.perf_counter() - began


async def _play_from_the_start(cache, games, rate, seconds, plant):
    async with _bot_with(cache, plant) as bot, asyncio.TaskGroup() as group:
        tables = bench.set_tables(bot.hub, islice(cycle(_WITHOUT_SEARCH), games))
        await seed(bot.database, tables, finished_each=0)
        began, searches = time.perf_counter(), group.create_task(_when_searches_are_ready(bot))
        await bot.start(ready=False)
        play = await generate(tables, rate, seconds)
        ready_at = await searches
        return {
            "searches_s": round(ready_at - began, 1),
            "moves_before_searches": sum(move.due < ready_at for move in play.stored(bot)),
            "ack_p99_ms": play.wait_ms(0.99),
            **bench.health(bot, play),
            "rss_mb": bot.resident_mb,
        }


async def _when_searches_are_ready(bot):
    if not await until(lambda: SEARCHES_READY in bot.log, LONGEST_START_SECONDS):
        raise RuntimeError(f"The searches never became ready:\n{bot.log[-2000:]}")
    return time.perf_counter()

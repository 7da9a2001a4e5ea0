"""Steady play, to see whether a move costs more at the end than it did in the middle."""

import asyncio
import statistics
import time

from tests.load import bench
from tests.load.bench import HEALTHY, Target
from tests.load.generator import generate
from tests.load.seeding import seed

TARGETS = HEALTHY | {"cpu_growth": Target(most=1.1), "rss_growth": Target(most=1.1)}
_SAMPLES_A_THIRD = 60


async def run(games, rate, seconds, plant=None):
    async with bench.fresh_bot(plant, forgetful=True) as bot:
        tables = bench.set_tables(bot.hub, bench.every_kind(games))
        await seed(bot.database, tables, finished_each=0)
        await bot.start()
        play, thirds = await asyncio.gather(generate(tables, rate, seconds), _watch(bot, seconds))
        moves = play.stored(bot)
        cpu_ms = [
            1000 * cpu / max(1, sum(began <= move.due < ended for move in moves))
            for began, ended, cpu, *_ in thirds
        ]
        rss_mb, slowness = zip(*((rss, slow) for *_, rss, slow in thirds), strict=True)
        ((ended,),) = bot.sql("SELECT count(ending) FROM games")
        return {
            "moves": len(moves),
            "games_ended": ended,
            "ack_p99_ms": play.wait_ms(0.99),
            **bench.health(bot, play),
            "cpu_ms_per_move_by_third": [round(each, 2) for each in cpu_ms],
            "rss_mb_by_third": [round(each) for each in rss_mb],
            "cpu_growth": round(cpu_ms[2] / cpu_ms[1], 3),
            "machine_slowdown": round(slowness[2] / slowness[1], 3),
            "rss_growth": round(rss_mb[2] / rss_mb[1], 3),
        }


async def _watch(bot, seconds):
    """For each third: when it began and ended, its CPU time, mean memory and machine's speed."""
    thirds, start = [], time.perf_counter()
    for third in range(3):
        began, cpu_before, samples = time.perf_counter(), bot.cpu_seconds, []
        for sample in range(1, _SAMPLES_A_THIRD + 1):
            due = start + seconds / 3 * (third + sample / _SAMPLES_A_THIRD)
            await asyncio.sleep(due - time.perf_counter())
            samples.append((bot.resident_mb, _seconds_for_fixed_work()))
        cpu = bot.cpu_seconds - cpu_before
        thirds.append(
            (began, time.perf_counter(), cpu, *map(statistics.mean, zip(*samples, strict=True)))
        )
    return thirds


def _seconds_for_fixed_work():
    """A shared host changes speed, and that looks like a change in the bot."""
    began = time.thread_time()
    sorted(str(number * number) for number in range(20_000))
    return time.thread_time() - began

"""A thousand games at once, against a bot that does nothing and against ten times the games."""

import os
import statistics
import sys
import tempfile
import time
from operator import sub
from pathlib import Path

from bot.pictures import draw_board
from tests.games import random_game
from tests.load import bench
from tests.load.bench import HEALTHY, Target
from tests.load.generator import generate
from tests.load.seeding import seed

_FINISHED_FOR_EACH_OPEN = 10
_TAPS_A_SECOND = 30
"""Few enough to keep up with: a bot that is behind has not yet spent what its taps cost."""
_BASELINE = (sys.executable, str(Path(__file__).with_name("baseline_bot.py")))


def targets(rate):
    return HEALTHY | {
        "moves_per_s": Target(least=round(rate / 1.02, 1)),
        "ack_p99_ms": Target(most=250),
        "rss_mb": Target(most=500),
        "idle_mb": Target(most=300),
        "cpu_ratio": Target(most=6),
        "tenfold_cpu_ratio": Target(most=1.3),
        "tenfold_rss_ratio": Target(most=1.3),
    }


async def run(games, rate, seconds, plant=None, *, compare=True):
    figures = {"games": games} | await mixed(games, rate, seconds, plant)
    figures["sync_ms"] = round(_sync_ms(), 2)
    if compare:
        ours = await _cpu_ms_a_tap(games, seconds, plant=plant)
        least = await _cpu_ms_a_tap(games, seconds, command=_BASELINE)
        large = await mixed(10 * games, rate, seconds, plant)
        figures |= {
            "idle_mb": await _idle_mb(),
            "cpu_ms_per_tap": round(ours, 2),
            "baseline_cpu_ms_per_tap": round(least, 2),
            "cpu_ratio": round(ours / least, 2),
            "tenfold_cpu_ratio": round(large["cpu_ms_per_move"] / figures["cpu_ms_per_move"], 2),
            "tenfold_rss_ratio": round(large["rss_mb"] / figures["rss_mb"], 2),
        }
        figures |= {name: figures[name] + large[name] for name in HEALTHY}
    return figures


async def mixed(games, rate, seconds, plant=None, **process):
    print(f"{games} games of every kind…", file=sys.stderr, flush=True)
    async with bench.fresh_bot(plant, **process) as bot:
        tables = bench.set_tables(bot.hub, bench.every_kind(games))
        await seed(bot.database, tables, _FINISHED_FOR_EACH_OPEN)
        await bot.start()
        cpu_before, calls_before = bot.cpu_seconds_by_job, bot.hub.limited_calls
        ticks_before = _machine_ticks()
        play = await generate(tables, rate, seconds)
        *ticks, stolen = map(sub, _machine_ticks(), ticks_before)
        moves, spent = len(play.stored(bot)), bot.cpu_seconds_by_job - cpu_before
        return {
            "moves_per_s": round(moves / seconds, 1),
            "taps_per_s": round(len(play.waits) / seconds, 1),
            "ack_p50_ms": play.wait_ms(0.5),
            "ack_p99_ms": play.wait_ms(0.99),
            **bench.health(bot, play),
            "rss_mb": round(bot.peak_mb),
            "cpu_ms_per_move": round(1000 * spent.total() / max(1, moves), 2),
            **{
                f"{job}_cpu_ms": round(1000 * each / max(1, moves), 2)
                for job, each in spent.items()
            },
            "global_requests_per_s": round((bot.hub.limited_calls - calls_before) / seconds, 1),
            "stolen_percent": round(100 * stolen / (stolen + sum(ticks)), 1),
        }


async def _cpu_ms_a_tap(games, seconds, **process):
    print("Ultimate against medium…", file=sys.stderr, flush=True)
    async with bench.fresh_bot(**process) as bot:
        tables = bench.set_tables(bot.hub, [("ultimate", {"level": "medium"})] * games)
        await seed(bot.database, tables, _FINISHED_FOR_EACH_OPEN)
        (bot.folder / "fixed.png").write_bytes(draw_board(random_game("ultimate", 0)[30]).data)
        await bot.start()
        before = bot.cpu_seconds
        play = await generate(tables, _TAPS_A_SECOND, seconds, whole_moves=False)
        return 1000 * (bot.cpu_seconds - before) / len(play.waits)


async def _idle_mb():
    async with bench.fresh_bot() as bot:
        bot.hub.add_room()
        await bot.start()
        return round(bot.resident_mb)


def _machine_ticks():
    """By what they were spent on. The last are the stolen ones."""
    return [int(ticks) for ticks in Path("/proc/stat").read_text().split()[1:9]]


def _sync_ms():
    """What one commit waits for, on the disk that holds the test's database."""
    times = []
    with tempfile.TemporaryFile(buffering=0) as file:
        for _ in range(200):
            file.write(bytes(4096))
            began = time.perf_counter()
            os.fsync(file.fileno())
            times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)

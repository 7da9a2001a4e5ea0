import argparse
import json
import os
import statistics
import sys
import tempfile
import time

import uvloop

from tests.load.phases import DISCORDS_DEADLINE, every_kind, measure, medium_ultimate

_TAPS_A_SECOND = 100


def sync_ms():
    """What one commit waits for, on the disk that holds the test's database."""
    times = []
    with tempfile.TemporaryFile(buffering=0) as file:
        for _ in range(200):
            file.write(bytes(4096))
            began = time.perf_counter()
            os.fsync(file.fileno())
            times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)


async def phase(title, *arguments, **options):
    print(f"{title}…", file=sys.stderr, flush=True)
    return await measure(*arguments, **options)


async def main(options):
    games, rate, seconds = options.games, options.rate, options.seconds
    mixed = await phase(
        f"{games} games of every kind", every_kind(games), rate, seconds, whole_moves=True
    )
    waits = mixed.waits
    summary = {
        "games": games,
        "moves_per_s": round(mixed.moves / seconds, 1),
        "taps_per_s": round(len(waits) / seconds, 1),
        "ack_p50_ms": round(1000 * statistics.median(waits), 1),
        "ack_p99_ms": round(1000 * min(waits[int(0.99 * len(waits))], 2 * DISCORDS_DEADLINE), 1),
        "late": sum(wait > DISCORDS_DEADLINE for wait in waits),
        "missed": mixed.missed,
        "errors": mixed.errors,
        "rss_mb": round(mixed.peak_mb),
        "cpu_ms_per_move": round(1000 * mixed.cpu_seconds / mixed.moves, 2),
        "global_requests_per_s": round(mixed.limited_calls / seconds, 1),
        "stolen_percent": round(100 * mixed.stolen, 1),
        "sync_ms": round(sync_ms(), 2),
    }
    if not options.only_mixed:
        steady = (_TAPS_A_SECOND, seconds / 3)
        ours = await phase(
            "Ultimate against medium", medium_ultimate(games), *steady, whole_moves=False
        )
        least = await phase(
            "The baseline bot", medium_ultimate(games), *steady, whole_moves=False, baseline=True
        )
        ours_ms, least_ms = (1000 * each.cpu_seconds / len(each.taps) for each in (ours, least))
        large = await phase(
            "Ten times the games", every_kind(10 * games), rate, seconds, whole_moves=True
        )
        summary |= {
            "cpu_ms_per_tap": round(ours_ms, 2),
            "baseline_cpu_ms_per_tap": round(least_ms, 2),
            "cpu_ratio": round(ours_ms / least_ms, 2),
            "tenfold_cpu_ratio": round(
                (large.cpu_seconds / large.moves) / (mixed.cpu_seconds / mixed.moves), 2
            ),
            "tenfold_rss_ratio": round(large.peak_mb / mixed.peak_mb, 2),
        }
    print(json.dumps(summary))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="make load")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--rate", type=float, default=102, help="moves a second")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--only-mixed", action="store_true", help="skip the comparisons")
    uvloop.run(main(parser.parse_args()))

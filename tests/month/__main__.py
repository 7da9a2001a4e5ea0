import argparse
import asyncio
import json
import sys
import time
from datetime import date

from bot import features
from tests.month import season

_DAYS_FOR_EACH_SHARED_FIRST = 5
_MISMATCHES_SHOWN = 20


def main(options):
    began = time.perf_counter()
    figures, mismatches = asyncio.run(
        season.run(options.members, options.first, options.days, options.seed, hour=options.hour)
    )
    for mismatch in mismatches[:_MISMATCHES_SHOWN]:
        print(mismatch, file=sys.stderr)
    most = {"mismatches": 0, "days_with_first_shared": options.days / _DAYS_FOR_EACH_SHARED_FIRST}
    missed = [name for name, limit in most.items() if figures[name] > limit]
    seconds = round(time.perf_counter() - began, 1)
    print(json.dumps(figures | {"seconds": seconds, "missed_targets": missed}))
    return 1 if missed else 0


if __name__ == "__main__":
    features.load()
    parser = argparse.ArgumentParser(prog="python -m tests.month")
    parser.add_argument("--members", type=int, default=50)
    parser.add_argument("--first", type=date.fromisoformat, default="2026-03-01", help="a date")
    parser.add_argument("--days", type=int, default=33)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--hour", type=int, default=9, help="of the announcement")
    sys.exit(main(parser.parse_args()))

import argparse
import asyncio
import json
import sys

import uvloop

from bot import features
from tests.load import (
    announcements,
    backlog,
    capacity,
    commands,
    crowded_arena,
    overload,
    pool,
    release,
    shards,
    startup,
    steady,
    tempo,
    upgrade,
    votes,
    waits,
)
from tests.load.bench import missed_targets
from tests.loopback.plants import PLANTS

_OF_ONE_PLAYER = waits.TARGETS | tempo.TARGETS


async def _as_one_player_sees_it(plant):
    print("Calls waited for, pings and blitz clocks…", file=sys.stderr, flush=True)
    calls, times = await asyncio.gather(waits.run(plant), tempo.run(plant))
    return calls | times


async def main(options):
    games, rate, seconds, plant = options.games, options.rate, options.seconds, options.plant
    match options.run:
        case "capacity":
            games, rate, compare = games or 1000, rate or 90, not options.only_mixed
            figures = await capacity.run(games, rate, seconds or 60, plant, compare=compare)
            targets = capacity.targets(rate) | _OF_ONE_PLAYER | votes.TARGETS
            if compare:
                figures |= await _as_one_player_sees_it(plant) | await votes.run(plant=plant)
        case "pool":
            figures, targets = await pool.run(), pool.TARGETS
        case "votes":
            figures, targets = await votes.run(plant=plant), votes.TARGETS
        case "waits":
            figures, targets = await _as_one_player_sees_it(plant), _OF_ONE_PLAYER
        case "announcements":
            figures = await announcements.run(options.servers or 2000, plant)
            targets = announcements.TARGETS
        case "backlog":
            figures = await crowded_arena.run() | await backlog.run(games or 100_000, plant)
            targets = crowded_arena.TARGETS | backlog.TARGETS
        case "commands":
            figures, targets = await commands.run(games, plant), commands.TARGETS
        case "overload":
            figures, targets = (
                await overload.run(rate or 150, seconds or 60, plant),
                overload.TARGETS,
            )
        case "slow-disk":
            rate, targets = rate or overload.SLOW_DISK_RATE, overload.SLOW_DISK_TARGETS
            figures = await overload.on_a_slow_disk(games or 1000, rate, seconds or 60)
        case "release":
            figures, targets = release.run(rate or 30, seconds or 30), release.TARGETS
        case "shards":
            figures = await shards.run(
                options.servers or 20_000, options.shards, seconds or 40, plant
            )
            targets = shards.TARGETS
        case "startup":
            figures = await startup.run(games or 200, rate or 20, seconds or 40, plant)
            targets = startup.TARGETS
        case "steady":
            figures = await steady.run(games or 300, rate or 30, seconds or 30 * 60, plant)
            targets = steady.TARGETS
        case "upgrade":
            figures, targets = upgrade.run(games or 1_000_000), upgrade.TARGETS
    missed = missed_targets(figures, targets)
    print(json.dumps(figures | {"missed_targets": missed}))
    return 1 if missed else 0


if __name__ == "__main__":
    features.load()
    parser = argparse.ArgumentParser(prog="make load")
    runs = [
        *("capacity", "waits", "votes", "pool", "announcements", "backlog", "commands"),
        *("shards", "startup", "steady", "upgrade", "overload", "slow-disk", "release"),
    ]
    parser.add_argument("run", nargs="?", choices=runs, default="capacity")
    parser.add_argument("--games", type=int)
    parser.add_argument("--rate", type=float, help="moves a second")
    parser.add_argument("--seconds", type=float)
    parser.add_argument("--servers", type=int)
    parser.add_argument("--shards", type=int, default=8)
    parser.add_argument("--only-mixed", action="store_true", help="only capacity's first run")
    parser.add_argument("--plant", choices=PLANTS, help="a fault, to see the run fail")
    sys.exit(uvloop.run(main(parser.parse_args())))

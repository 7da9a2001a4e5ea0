"""Runs the real bot, perhaps with one of `plants.py`'s faults, and spares tests some waiting.

They can move its clock with `BotProcess.set_clock`, and in a match at the pace `AWAY`, whoever is
not moving has always left the board.
"""

import argparse
import runpy
import sys
import time
from contextlib import asynccontextmanager
from datetime import timedelta
from pathlib import Path

import discord

from tests.loopback.plants import PLANTS, around

CLOCK_FILE = "clock-offset"
HOLDS_FILE = "holds"
_NOTABLE_SECONDS = 0.004
AWAY = "slow"


def command(plant=None, *, timing_holds=False, sync_ms=0):
    """For a `BotProcess`."""
    options = ["--plant", plant] * bool(plant)
    options += ["--timing-holds"] * timing_holds + ["--sync-ms", str(sync_ms)]
    return (sys.executable, "-P", __file__, *options)


def _follow_clock_file():
    utcnow, file = discord.utils.utcnow, Path(CLOCK_FILE)
    if file.exists():
        discord.utils.utcnow = lambda: utcnow() + timedelta(seconds=float(file.read_text()))


def _keep_players_away():
    @around("bot.game.model.pings:ping_time")
    def long_ago(ping_time, game, last_seen):
        return ping_time(game, last_seen - timedelta(hours=game.pace == AWAY))


def longest_hold(bot, what, since=0):
    """The seconds for which the `loop`, the `writer` or the `reader` has been held at once."""
    holds = map(str.split, (bot.folder / HOLDS_FILE).read_text().splitlines())
    seconds = (float(held) for kind, at, held in holds if kind == what and float(at) >= since)
    return max(seconds, default=0)


def _time_holds():
    file = Path(HOLDS_FILE).open("w", buffering=1)  # noqa: SIM115

    def note(what, began):
        if (now := time.perf_counter()) - began > _NOTABLE_SECONDS:
            file.write(f"{what} {now} {now - began}\n")

    @around("bot.storage.database:Database.transaction")
    @asynccontextmanager
    async def timed(transaction, database):
        async with transaction(database) as sql:
            began = time.perf_counter()
            yield sql
        note("writer", began)

    @around("aiosqlite:Connection._execute_fetchall")
    def timed_read(fetch, connection, sql, parameters):
        began = time.perf_counter()
        rows = fetch(connection, sql, parameters)
        if sql.lstrip().startswith(("SELECT", "WITH")):
            note("reader", began)
        return rows

    @around("discord:Client.login")
    async def ticking(login, client, token):
        def tick(due):
            note("loop", due)
            client.loop.call_later(0.005, tick, time.perf_counter() + 0.005)

        await login(client, token)
        tick(time.perf_counter())


def _slow_the_disk(seconds):
    """Each commit that has changed something waits as it would for such a disk to sync."""
    synced = {}

    @around("bot.storage.writer:Connection.execute")
    def syncing(execute, connection, sql, parameters=()):
        cursor = execute(connection, sql, parameters)
        if sql == "COMMIT" and synced.get(id(connection)) != connection.total_changes:
            synced[id(connection)] = connection.total_changes
            time.sleep(seconds)
        return cursor


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--plant", choices=PLANTS)
    parser.add_argument("--timing-holds", action="store_true")
    parser.add_argument("--sync-ms", type=float)
    options, sys.argv[1:] = parser.parse_known_args()
    _follow_clock_file()
    _keep_players_away()
    if options.timing_holds:
        _time_holds()
    if options.sync_ms:
        _slow_the_disk(options.sync_ms / 1000)
    if options.plant:
        PLANTS[options.plant]()
    runpy.run_module("bot", run_name="__main__")

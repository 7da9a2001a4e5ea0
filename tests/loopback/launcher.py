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
WRITER_FILE = "longest-write"
AWAY = "slow"


def command(plant=None, *, timing_writes=False):
    """For a `BotProcess`."""
    options = ["--plant", plant] * bool(plant)
    options += ["--timing-writes"] * timing_writes
    return (sys.executable, "-P", __file__, *options)


def _follow_clock_file():
    utcnow, file = discord.utils.utcnow, Path(CLOCK_FILE)
    if file.exists():
        discord.utils.utcnow = lambda: utcnow() + timedelta(seconds=float(file.read_text()))


def _keep_players_away():
    @around("bot.game.model.pings:ping_time")
    def long_ago(ping_time, game, last_seen):
        return ping_time(game, last_seen - timedelta(hours=game.pace == AWAY))


def _time_writes():
    """Keeps in a file the seconds for which the longest transaction has held the writer."""
    longest = 0

    def note(held):
        nonlocal longest
        if held > longest:
            longest = held
            Path(WRITER_FILE).write_text(str(longest))

    @around("bot.storage.database:Database.transaction")
    @asynccontextmanager
    async def timed(transaction, database):
        async with transaction(database) as sql:
            began = time.perf_counter()
            yield sql
        note(time.perf_counter() - began)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--plant", choices=PLANTS)
    parser.add_argument("--timing-writes", action="store_true")
    options, sys.argv[1:] = parser.parse_known_args()
    _follow_clock_file()
    _keep_players_away()
    if options.timing_writes:
        _time_writes()
    if options.plant:
        PLANTS[options.plant]()
    runpy.run_module("bot", run_name="__main__")

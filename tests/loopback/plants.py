"""Runs the real bot with a fault planted in it, to show that a suite can fail.

It also lets a test move the bot's clock: see `BotProcess.set_clock`.
"""

import argparse
import asyncio
import itertools
import runpy
import sys
from datetime import timedelta
from pathlib import Path

import discord
from discord.state import ConnectionState

CLOCK_FILE = "clock-offset"
PLANTS = {}


def command(plant=None):
    """For a `BotProcess`."""
    return (sys.executable, "-P", __file__, *(["--plant", plant] if plant else []))


def _plant(function):
    PLANTS[function.__name__.replace("_", "-")] = function
    return function


@_plant
def late_answers():
    """One interaction in twenty waits past Discord's three seconds."""
    parse, count = ConnectionState.parse_interaction_create, itertools.count(1)

    def parse_late(state, data):
        delay = 0 if next(count) % 20 else 3.5
        asyncio.get_running_loop().call_later(delay, parse, state, data)

    ConnectionState.parse_interaction_create = parse_late


@_plant
def discarded_moves():
    """Every move that is tapped is answered at once, and thrown away."""
    parse, answering = ConnectionState.parse_interaction_create, set()

    def parse_all_but_moves(state, data):
        if ":move:" not in data["data"].get("custom_id", ""):
            parse(state, data)
            return
        answer = asyncio.create_task(discord.Interaction(data=data, state=state).response.defer())
        answering.add(answer)
        answer.add_done_callback(answering.discard)

    ConnectionState.parse_interaction_create = parse_all_but_moves


def _follow_clock_file():
    utcnow, file = discord.utils.utcnow, Path(CLOCK_FILE)
    if file.exists():
        discord.utils.utcnow = lambda: utcnow() + timedelta(seconds=float(file.read_text()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--plant", choices=PLANTS)
    options, sys.argv[1:] = parser.parse_known_args()
    _follow_clock_file()
    if options.plant:
        PLANTS[options.plant]()
    runpy.run_module("bot", run_name="__main__")

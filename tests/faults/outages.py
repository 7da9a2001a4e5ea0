"""The ways in which Discord, the bot or its clock can be away. `stage.py` plays each one out."""

from collections.abc import Callable
from contextlib import asynccontextmanager
from typing import NamedTuple

_THIRTY_DAYS = 30 * 24 * 60 * 60


class Outage(NamedTuple):
    name: str
    during: Callable
    """A context manager, given the bot, the server that is struck, and how long it will last."""
    shards: int = 1
    spares_others: bool = False
    """Games in other servers must notice nothing."""
    players_can_act: bool = False
    most_seconds: float = float("inf")


OUTAGES = {}


def _outage(**traits):
    def register(function):
        name = function.__name__.replace("_", "-")
        OUTAGES[name] = Outage(name, asynccontextmanager(function), **traits)

    return register


@_outage(shards=2, spares_others=True)
async def shard_dropped(bot, server_id, seconds):
    await bot.hub.shard_of(server_id).drop(keep_out=True)
    yield
    await bot.hub.shard_of(server_id).restore()


@_outage(shards=2, spares_others=True)
async def shard_silent(bot, server_id, seconds):
    bot.hub.shard_of(server_id).go_silent()
    yield
    await bot.hub.shard_of(server_id).restore()


@_outage(spares_others=True)
async def unavailable_at_ready(bot, server_id, seconds):
    await bot.kill()
    await bot.hub.set_available(server_id, False)
    await bot.start()
    yield
    await bot.hub.set_available(server_id, True)


@_outage(spares_others=True)
async def unavailable(bot, server_id, seconds):
    await bot.hub.set_available(server_id, False)
    yield
    await bot.hub.set_available(server_id, True)


@_outage(spares_others=True)
async def server_503(bot, server_id, seconds):
    bot.hub.fail_rest(True, server_id)
    yield
    bot.hub.fail_rest(False, server_id)


@_outage()
async def all_503(bot, server_id, seconds):
    bot.hub.fail_rest(True)
    yield
    bot.hub.fail_rest(False)


@_outage(players_can_act=True)
async def global_429(bot, server_id, seconds):
    bot.hub.limits.ban(seconds)
    yield


@_outage()
async def killed(bot, server_id, seconds):
    await bot.kill()
    yield
    await bot.start()


@_outage()
async def frozen(bot, server_id, seconds):
    bot.freeze(True)
    yield
    bot.freeze(False)


@_outage(players_can_act=True, most_seconds=90)
async def clock_ahead(bot, server_id, seconds):
    bot.set_clock(_THIRTY_DAYS)
    yield
    bot.set_clock(0)

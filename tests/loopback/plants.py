"""Faults to plant in the real bot, to show that each run can fail."""

import asyncio
import itertools
import pkgutil
import sqlite3
from contextlib import closing
from pathlib import Path

import discord
from discord.state import ConnectionState

PLANTS = {}
_DATABASE = "ninefold.db"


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


def around(name):
    """Replaces "module:attribute" by the decorated function, which is passed the original first."""
    owner_name, _, attribute = name.rpartition("." if "." in name.partition(":")[2] else ":")
    owner = pkgutil.resolve_name(owner_name)
    original = getattr(owner, attribute)

    def replace(function):
        setattr(owner, attribute, lambda *given, **named: function(original, *given, **named))

    return replace


def _edit_database(script):
    if Path(_DATABASE).exists():
        with closing(sqlite3.connect(_DATABASE)) as database:
            database.create_function("all_but_last", 1, lambda record: record.rsplit(" ", 1)[0])
            database.executescript(script)


@_plant
def dropped_moves():
    """Each open game's last move does not outlive the process."""
    _edit_database("UPDATE games SET record = all_but_last(record) WHERE ending IS NULL")


@_plant
def dropped_votes():
    """One vote in ten is confirmed, and not stored."""
    count = itertools.count(1)

    @around("bot.features.team.store:cast")
    async def mostly(cast, *given):
        if next(count) % 10:
            await cast(*given)


@_plant
def open_secrets():
    """A stranger is named, and no block is heeded."""
    pkgutil.resolve_name("bot.features.matches.model.match:StrangerMatch").has_strangers = False
    around("bot.game.blocks:among")(lambda *_: asyncio.sleep(0, result=set()))


@_plant
def stuck_boards():
    """The queue mends no board."""
    deliveries = pkgutil.resolve_name("bot.chat.delivery.deliveries:DELIVERIES")
    deliveries["board"] = lambda via, job: asyncio.sleep(0)


@_plant
def results_counted_twice():
    @around("bot.features.matches.play.results:rate")
    async def twice(rate, services, sql, game):
        await rate(services, sql, game)
        await sql.run("DELETE FROM rating_changes WHERE game_id = ?", (game.id,))
        await rate(services, sql, game)


@_plant
def double_sends():
    """Whatever is sent without an interaction is sent again."""

    @around("bot.chat.delivery.messenger:Messenger.send")
    async def twice(send, via, channel_id, post, **_once):
        await send(via, channel_id, post)
        return await send(via, channel_id, post)


@_plant
def wrongful_forfeits():
    """The bot never asks Discord whether a player could have moved."""
    around("bot.chat.delivery.outage_watch:OutageWatch.next_check")(lambda *_: None)
    around("bot.chat.delivery.outage_watch:OutageWatch.is_open")(
        lambda *_: asyncio.sleep(0, result=True)
    )


@_plant
def growing_costs():
    """Each tap keeps a quarter of a megabyte, and walks over more than the last one did."""
    kept = []

    @around("bot.game.members:keep_name")
    def hoard(keep_current, *given):
        kept.append(b"x" * 2**18)
        sum(range(100 * len(kept)))
        return keep_current(*given)


@_plant
def one_lane():
    """Every backlog waits in the same queue as live play."""
    _edit_database("UPDATE jobs SET lane = 'live'")
    around("bot.game.model.jobs:catching_up_lane")(lambda *_: "live")


@_plant
def shards_fail_together():
    around("bot.chat.delivery.outage_watch:OutageWatch.shard_lost")(
        lambda _, watch, __: watch.disconnected()
    )


@_plant
def compiler_first():
    """The bot connects only once its searches are ready."""

    @around("discord:Client.login")
    async def wait(login, bot, token):
        await login(bot, token)
        await bot.services.workers.searches_ready.wait()


@_plant
def deferred_taps():
    """A tap is acknowledged first, and its message edited afterwards."""

    @around("discord:InteractionResponse.edit_message")
    async def in_two_calls(_, response, **changes):
        await response.defer()
        await response._parent.edit_original_response(**changes)


@_plant
def untold_forfeits():
    """A ping that cannot be delivered is forgotten, and the clock runs on."""
    around("bot.game.clocks:_is_turn_untold")(lambda *_: asyncio.sleep(0, result=False))


@_plant
def double_bookings():
    """Whoever is O in the oldest game under way passes for free."""

    @around("bot.features.tournaments.store.games:under_way")
    async def forgetting_one(under_way, *arguments):
        games = await under_way(*arguments)
        return [*(game._replace(o_id=0) for game in games[:1]), *games[1:]]

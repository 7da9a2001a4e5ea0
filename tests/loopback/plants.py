"""Faults to plant in the real bot, to show that a suite can fail."""

import asyncio
import dataclasses
import itertools
import os
import pkgutil
import sqlite3
import time
from contextlib import closing, nullcontext
from datetime import timedelta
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
def doubled_moves():
    """In a match, every fifth move brings another with it."""

    @around("bot.game.model.game:Game.after_move")
    def twice(after_move, game, move, now):
        game = after_move(game, move, now)
        if game.pings_players and game.turn and game.revision % 5 == 0:
            return after_move(game, game.position.legal_moves[0], now)
        return game


@_plant
def stuck_boards():
    """The queue mends no board."""
    deliveries = pkgutil.resolve_name("bot.chat.delivery.deliveries:DELIVERIES")
    deliveries["board"] = lambda via, job: asyncio.sleep(0)


@_plant
def results_counted_twice():
    @around("bot.play.modes.match:MatchPlay.record_ending")
    async def twice(record_ending, match, sql):
        await record_ending(match, sql)
        await sql.run("DELETE FROM rating_changes WHERE game_id = ?", (match.game.id,))
        await record_ending(match, sql)


@_plant
def corrupt_index():
    _edit_database("""
        PRAGMA writable_schema = ON;
        UPDATE sqlite_master SET sql = replace(sql, 'started_at', 'revision')
        WHERE name = 'games_by_x'""")


@_plant
def double_sends():
    """Whatever is sent without an interaction is sent again."""

    @around("bot.chat.delivery.messenger:Messenger.send")
    async def twice(send, via, channel_id, post, **_once):
        await send(via, channel_id, post)
        return await send(via, channel_id, post)


@_plant
def boards_out_of_order():
    """After each edit, the one before it arrives late, and is then put right."""
    latest = {}

    @around("bot.chat.delivery.reply:Reply.edit")
    async def with_a_step_back(edit, via, channel_id, message_id, post):
        for each in (post, latest.get(message_id, post), post):
            await edit(via, channel_id, message_id, each)
        latest[message_id] = post


@_plant
def endless_retries():
    """No refusal is taken as final."""

    @around("bot.chat.delivery.calls:Undelivered.__init__")
    def never_refused(initialise, error, reason, **details):
        initialise(error, reason, **details | {"refused": False})


@_plant
def wrongful_forfeits():
    """The bot never asks Discord whether a player could have moved."""
    around("bot.chat.delivery.reach:Reach.next_check")(lambda *_: None)
    around("bot.chat.delivery.reach:Reach.is_open")(lambda *_: asyncio.sleep(0, result=True))


@_plant
def all_clocks_stopped():
    """One unavailable server stops the clocks of all."""
    everywhere = pkgutil.resolve_name("bot.game.model.outages:Everywhere").NOT_CONNECTED
    reach = "bot.chat.delivery.reach:Reach"
    around(f"{reach}.server_lost")(lambda _, reach, server_id: reach.disconnected())
    around(f"{reach}.server_back")(lambda _, reach, server_id: reach._end(everywhere))


@_plant
def ignored_limits():
    pkgutil.resolve_name("bot.game.queue")._ROOM["bulk"] = 200
    around("bot.chat.delivery.pacing:Pacer.turn")(lambda *_: nullcontext())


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
def slow_taps():
    """Each tap burns 8 ms."""

    @around("bot.game.members:keep_name")
    def burn(keep_current, *given):
        done = time.thread_time() + 0.008
        while time.thread_time() < done:
            pass
        return keep_current(*given)


@_plant
def scanned_history():
    """Each tap reads every game that there has ever been."""

    @around("bot.game.members:keep_name")
    async def scan(keep_current, services, *given):
        if not hasattr(services, "history"):
            services.history = await services.db.reader.all("SELECT *, zeroblob(1000) FROM games")
        await services.db.reader.all("SELECT count(*) FROM games WHERE rowid % 7 = 0")
        await keep_current(services, *given)


@_plant
def failing_taps():
    """One tap in twenty meets a bug."""
    count = itertools.count(1)

    @around("bot.game.members:keep_name")
    def fail(keep_current, *given):
        if next(count) % 20 == 0:
            raise LookupError
        return keep_current(*given)


@_plant
def reminders_last():
    """Announcements share a lane with live play."""
    pkgutil.resolve_name("bot.storage.jobs:_USUAL_LANES")["live"] += ("announcement",)


@_plant
def one_lane():
    """Every backlog waits in the same queue as live play."""
    _edit_database("UPDATE jobs SET lane = 'live'")
    pkgutil.resolve_name("bot.storage.jobs:Lane").for_catching_up = staticmethod(lambda _: "live")


@_plant
def skipped_announcements():
    @around("bot.features.daily.play.announcements:prepare")
    async def skip(prepare, services, server_id, day):
        return await prepare(services, server_id, day) if server_id % 10 else None


@_plant
def shards_fail_together():
    around("bot.chat.delivery.reach:Reach.shard_lost")(lambda _, reach, __: reach.disconnected())


@_plant
def lost_shards_unnoticed():
    around("bot.chat.delivery.reach:Reach.shard_lost")(lambda *_: None)
    around("bot.chat.delivery.reach:Reach._hears")(lambda *_: asyncio.sleep(0, result=True))


@_plant
def servers_kept_whole():
    state = pkgutil.resolve_name("bot.chat.delivery.internals.events:LeanState")
    del state._get_create_guild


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
def threads_looked_up():
    """A new thread is fetched before it is used."""

    @around("discord.http:HTTPClient.start_thread_with_message")
    async def and_fetch(start, http, *given, **named):
        return await http.get_channel((await start(http, *given, **named))["id"])


@_plant
def pings_every_turn():
    pkgutil.resolve_name("bot.game.model.pings").QUIET = timedelta()


@_plant
def short_clocks():
    """Each turn lacks three seconds."""

    @around("bot.game.model.clock:Clock.starting")
    def backdated(starting, allowance, now, banks=None):
        return starting(allowance, now - timedelta(seconds=3), banks)


@_plant
def late_time_ups():
    @around("bot.game.clocks:end_on_time")
    async def dawdle(end_on_time, *given, **named):
        await asyncio.sleep(2)
        return await end_on_time(*given, **named)


@_plant
def untold_forfeits():
    """A ping that cannot be delivered is forgotten, and the clock runs on."""
    around("bot.game.clocks:_is_turn_untold")(lambda *_: asyncio.sleep(0, result=False))


@_plant
def guests_read_history():
    """The bot looks for stray boards even where it has only tokens."""
    del pkgutil.resolve_name("bot.chat.delivery.places.token_only:_Guest").recent_messages


@_plant
def slow_pairings():
    """A member is not paired until they have been free for 20 s."""

    @around("bot.features.tournaments.model.matchmaking:Matchmaker.couples")
    def of_the_rested(couples, matchmaker, free, most):
        rested_by = discord.utils.utcnow() - timedelta(seconds=20)
        return couples(matchmaker, [each for each in free if each.free_since < rested_by], most)


@_plant
def double_bookings():
    """Whoever is O in the oldest game under way passes for free."""

    @around("bot.features.tournaments.play.pairings:_pair")
    def forgetting_one(pair, sql, tournament, under_way, now):
        oldest = [game._replace(o_id=0) for game in under_way[:1]]
        return pair(sql, tournament, [*oldest, *under_way[1:]], now)


@_plant
def overtime_pairings():
    """Pairing goes on for half a minute after the end."""

    @around("bot.features.tournaments.store:_read")
    def prolonged(read, row):
        tournament = read(row)
        return dataclasses.replace(tournament, ends_at=tournament.ends_at + timedelta(seconds=30))


@_plant
def x_by_seniority():
    @around("bot.features.tournaments.model.matchmaking:Matchmaker._seated")
    def oldest_account_first(_seated, _matchmaker, *couple):
        return sorted(couple, key=lambda each: each.player.id)


@_plant
def no_shows_kept():
    around("bot.features.tournaments.store:withdraw")(lambda *_, **__: asyncio.sleep(0))


@_plant
def arena_results_twice():
    @around("bot.features.tournaments.store:count_result")
    async def twice(count_result, *given):
        await count_result(*given)
        await count_result(*given)


@_plant
def forgotten_sends():
    """After a kill, the bot looks for no thread or podium that it may have made already."""
    around("bot.features.tournaments.deliveries.threads:_unrecorded_thread")(
        lambda *_: asyncio.sleep(0)
    )
    around("bot.chat.delivery.messenger:Messenger.find_sent")(lambda *_: asyncio.sleep(0))


@_plant
def leaked_token():
    print(os.environ["DISCORD_TOKEN"], flush=True)

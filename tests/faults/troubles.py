"""Discord's bad days that take minutes to play out. Each has a bot of its own.

A trouble is an async generator of faults, and records what it measured in `tried`.
"""

import asyncio
import time

from tests.faults.witness import Witness
from tests.loopback.cloudflare import EVERY_ROUTE
from tests.loopback.hub import until
from tests.loopback.places import Place
from tests.loopback.table import pad_on

_PATIENCE = 30
_SECONDS_TO_PROBE = 75
"""The bot's minute, and the ten seconds between its checks."""

TROUBLES = {}


def _trouble(function):
    TROUBLES[function.__name__.replace("_", "-")] = function
    return function


async def _begin(bot, *tables):
    await bot.start()
    if not all(await asyncio.gather(*(table.reach_a_board(_PATIENCE) for table in tables))):
        raise RuntimeError(f"No game began:\n{bot.log[-2000:]}")


async def _turned_away(bot, table, trouble, seconds):
    """Returns the logins and resumes that were tried meanwhile, and whether the game went on."""
    (shard,) = bot.hub.shards
    setattr(shard, trouble, True)
    await shard.drop()
    await asyncio.sleep(seconds)
    setattr(shard, trouble, False)
    tries = shard.logins_tried - 1, shard.resumes_tried
    is_back = await until(lambda: shard.connected, 2 * seconds + _PATIENCE)
    return *tries, is_back and await table.make_a_move(_PATIENCE)


@_trouble
async def logins_refused(bot, tried):
    await _begin(bot, table := Witness(bot.hub, "ultimate", level="easy"))
    bot.hub.can_resume = False
    logins, _, goes_on = await _turned_away(bot, table, "refuses_logins", 43)
    tried["logins_in_43_s"] = logins
    if logins > 3 or not goes_on:
        yield f"{logins} logins in 43 s, and the game went on: {goes_on}"


@_trouble
async def resumes_closed(bot, tried):
    await _begin(bot, table := Witness(bot.hub, "ultimate", level="easy"))
    logins, resumes, goes_on = await _turned_away(bot, table, "closes_after_resume", 10)
    tried["resumes_in_10_s"] = resumes
    if resumes > 4 or logins or not goes_on:
        yield f"{resumes} resumes and {logins} logins in 10 s, and the game went on: {goes_on}"


@_trouble
async def logins_used_up(bot, tried):
    await _begin(bot, table := Witness(bot.hub, "ultimate", level="easy"))
    hub = bot.hub
    hub.can_resume = False
    hub.logins.leave(0, seconds_to_reset=30)
    await hub.drop_gateway()
    if not (await until(lambda: hub.connected, 60) and await table.make_a_move(_PATIENCE)):
        yield "the bot did not come back after the reset"
    if hub.logins.overdrawn:
        yield "a login went over the limit"


@_trouble
async def follow_ups_limited(bot, tried):
    """In a group, a buried board can come down only as a follow-up."""
    hub = bot.hub
    group = Witness(hub, "challenge", place=Place.GROUP, game="ultimate", talk=1)
    await _begin(bot, group, bystander := Witness(hub, "ultimate", level="easy"))
    hub.cloudflare.limited = {"POST webhook"}
    await group.make_a_move(_PATIENCE)
    if not await until(lambda: hub.cloudflare.turned_away, _PATIENCE):
        yield "no follow-up was made"
    began, board = time.perf_counter(), group.board
    for table in (bystander, group) * 3:
        if not await table.make_a_move(5):
            yield f"a move was not shown in {table.room.place.value}"
    if hub.cloudflare.turned_away > 1:
        yield f"the route was tried {hub.cloudflare.turned_away} times"
    hub.cloudflare.limited = set()
    await asyncio.sleep(began + 61 - time.perf_counter())
    await group.make_a_move(5)
    if not await until(lambda: group.board is not board, 5):
        yield "the route was not probed after a minute"


async def _blocked_for_a_turn(bot, how, routes):
    """Cloudflare's answer outlasts a blitz turn, and the player uses commands throughout."""
    hub = bot.hub
    await _begin(bot, table := Witness(hub, "challenge", game="ultimate", pace="blitz"))
    for _ in range(2):
        await table.make_a_move(_PATIENCE)
    await asyncio.sleep(1)
    setattr(hub.cloudflare, how, routes)
    for _ in range(45):
        await hub.command(table.player, table.channel, "games")
        await asyncio.sleep(1)
    setattr(hub.cloudflare, how, set())
    pings = len(table.pings)
    if not await until(lambda: len(table.pings) > pings, _SECONDS_TO_PROBE):
        yield "nobody was called back"
    if bot.sql("SELECT ending FROM games") != [(None,)] or not await table.make_a_move(_PATIENCE):
        yield f"the match did not go on: {bot.sql('SELECT ending FROM games')}"


@_trouble
def address_limited(bot, tried):
    return _blocked_for_a_turn(bot, "limited", {EVERY_ROUTE})


@_trouble
def address_blocked(bot, tried):
    return _blocked_for_a_turn(bot, "blocked", {EVERY_ROUTE})


@_trouble
def channels_blocked(bot, tried):
    """The bot's check of the API passes, so only the code tells this from a deleted channel."""
    return _blocked_for_a_turn(bot, "blocked", {"GET channel", "POST messages"})


@_trouble
async def hidden_channels(bot, tried):
    """In half of them the interactions do not show it, as in a private thread that the bot left."""
    hub = bot.hub
    tables = [Witness(hub, "ultimate", level="easy") for _ in range(10)]
    await _begin(bot, *tables)
    stale = [(table, table.board, pad_on(table.board)[0]) for table in tables]
    await asyncio.gather(*(table.make_a_move(_PATIENCE) for table in tables))
    await asyncio.sleep(2)
    for seen, unseen in zip(tables[::2], tables[1::2], strict=True):
        seen.room.hide_from_bot()
        unseen.board.channel.private, unseen.board.channel.members = True, set()
    for table, board, tap in stale * 20:
        await hub.tap(table.player, board, tap)
        await asyncio.sleep(0.1)
    await asyncio.sleep(2)
    tried["refusals_for_200_hidden_taps"] = refusals = hub.invalid[403]
    if refusals > len(tables):
        yield f"{refusals} refusals for 200 taps"


@_trouble
async def late_uploads(bot, tried):
    hub = bot.hub
    await _begin(bot, table := Witness(hub, "daily"))
    await table.make_a_move(_PATIENCE)

    async def calls_for_a_move():
        table.room.calls.clear()
        before = table.board.record
        await hub.command(table.player, table.channel, "move", at=table.a_legal_move())
        is_shown = await until(lambda: table.board.record != before, 10)
        await asyncio.sleep(1)
        *calls, last = table.room.calls
        is_tidy = last.route == "DELETE webhook"  # That is the earlier board.
        return is_shown and is_tidy and [(call.kind, bool(call.record)) for call in calls]

    upload, deferred = ("callback", True), [("callback", False), ("webhook", True)]
    for seconds, expected in [(3.5, [upload, *deferred]), (3.5, deferred), (0, deferred)]:
        table.room.upload_seconds = seconds
        if (calls := await calls_for_a_move()) != expected:
            yield f"with uploads of {seconds} s a move took {calls}, and not {expected}"
    await calls_for_a_move()
    if (calls := await calls_for_a_move()) != [upload]:
        yield f"once uploads were quick again, a move took {calls}"

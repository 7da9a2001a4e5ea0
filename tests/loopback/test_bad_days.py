"""The real process on Discord's bad days. Those that take minutes are in `make faults`."""

import asyncio

import pytest

from tests.loopback.hub import until
from tests.loopback.model import ANNOUNCEMENTS, LOADING, snowflake
from tests.loopback.places import Place
from tests.loopback.process import BotProcess
from tests.loopback.table import Table, pad_on

PATIENCE = 30


@pytest.fixture
async def bot(hub, tmp_path):
    async with BotProcess(hub, tmp_path) as bot:
        yield bot
    assert "Traceback" not in bot.log


async def begin(bot, *tables):
    await bot.start(ready=False)
    assert all(await asyncio.gather(*(table.reach_a_board(PATIENCE) for table in tables)))


def stored(bot, table, column):
    return bot.sql(
        f"SELECT {column} FROM games JOIN boards ON game_id = id WHERE home_id = ?", table.room.id
    )[0][0]


async def tap_and_see(bot, table):
    """Tap a Daily's whole move, and wait for its stored position. Returns the calls it took."""
    board, before = table.board, table.board.record
    while not board.tap_for("move"):
        pad = table.pad
        await table.tap_pad()
        assert await until(lambda pad=pad: table.pad != pad, PATIENCE)
    table.room.calls.clear()
    await table.tap_pad()
    assert await until(lambda: before != board.record == stored(bot, table, "record"), PATIENCE)
    return [(call.kind, bool(call.record)) for call in table.room.calls]


async def test_a_deferral_overtakes_a_slow_picture(bot, hub):
    table = Table(hub, "daily")
    await begin(bot, table)
    table.room.upload_seconds, before = 2.5, table.board.record
    await hub.command(table.player, table.channel, "move", at=table.a_legal_move())
    assert await until(lambda: table.board.record != before, PATIENCE)
    assert [call.route for call in table.room.calls if call.record][-1] == "PATCH webhook"


async def test_an_old_interaction_is_deferred_before_its_picture_is_sent(bot, hub):
    table = Table(hub, "daily")
    await begin(bot, table)
    hub.gateway_lag = 2
    assert await tap_and_see(bot, table) == [("callback", False), ("webhook", True)]


async def test_a_private_move_whose_tap_died_is_shown_by_the_token_before(bot, hub):
    table = Table(hub, "daily")
    await begin(bot, table)
    await tap_and_see(bot, table)
    board, before = table.board, table.board.record
    hub.seconds_to_answer = 0
    await hub.command(table.player, table.channel, "move", at=table.a_legal_move())
    assert await until(lambda: before != board.record == stored(bot, table, "record"), PATIENCE)
    await tap_and_see(bot, table)


async def test_a_deferred_commands_board_is_no_reply_to_its_deleted_placeholder(bot, hub):
    table = Table(hub, "ultimate", level="easy")
    await begin(bot, table)
    old, hub.gateway_lag = table.board, 1.6
    asked = await hub.command(table.player, old.channel, "move", at=table.a_legal_move())
    assert await until(lambda: table.board is not old and len(table.boards) == 1, PATIENCE)
    (placeholder,) = asked.replies
    assert (placeholder.flags & LOADING, placeholder.id in table.room.messages) == (LOADING, False)


def without(*names):
    return lambda channel: {name: each for name, each in channel.items() if name not in names}


async def test_games_are_played_whatever_an_interaction_says_of_its_channel(bot, hub):
    tellings = [
        lambda channel: {"id": channel["id"], "type": channel["type"]},
        lambda channel: channel | {"type": 99},
        lambda channel: None,
        without("id"),
        without("type"),
    ]
    tables = []
    for place in (Place.SERVER, Place.GROUP):
        for telling in tellings:
            tables.append(Table(hub, "ultimate", place=place, level="easy"))
            tables[-1].room.told_channel = telling
    await begin(bot, *tables)
    assert all(await asyncio.gather(*(table.make_a_move(PATIENCE) for table in tables)))
    for table in tables:
        assert stored(bot, table, "channel_id") == table.board.channel.id


async def test_an_unreadable_event_is_logged_and_skipped(bot, hub):
    table = Table(hub, "ultimate", level="easy")
    await begin(bot, table)
    table.room.told_channel = lambda channel: channel | {"id": "what a member wrote"}
    await table.tap_pad()
    table.room.told_channel = None
    await hub.dispatch(table.room.server_id, "GUILD_DELETE", {})
    assert await table.make_a_move(PATIENCE)
    assert await until(lambda: "Skipped an unreadable GUILD_DELETE: KeyError('id')" in bot.log)
    assert "Skipped an unreadable INTERACTION_CREATE: ValueError" in bot.log
    assert "member wrote" not in bot.log


async def test_rejected_commands_are_logged_in_discords_words(bot, hub):
    hub.rejected_commands["daily"] = 'Value "what a member wrote" is too long.'
    await bot.start(ready=False)
    assert await until(lambda: "Could not register" in bot.log)
    assert '.description: Value "…" is too long.' in bot.log
    assert not any(words in bot.log for words in ("portal", "doctor", "member wrote"))


async def test_taps_in_a_hidden_channel_earn_no_refusal_and_showing_it_mends_at_once(bot, hub):
    table = Table(hub, "ultimate", level="easy")
    await begin(bot, table)
    board, stale = table.board, pad_on(table.board)[0]
    assert await table.make_a_move(PATIENCE)
    table.room.hide_from_bot()
    for _ in range(10):
        asked = await hub.tap(table.player, board, stale)
        assert await until(lambda asked=asked: "earlier" in asked.said, PATIENCE)
    assert await table.make_a_move(PATIENCE)
    assert hub.invalid.total() == 0
    # A stale tap mends nothing while the board is still being shown.
    assert await until(lambda: not bot.sql("SELECT 1 FROM jobs WHERE kind = 'board'"), PATIENCE)
    table.room.hide_from_bot(False)
    edits = board.edits
    await hub.tap(table.player, board, stale)
    assert await until(lambda: board.edits > edits, PATIENCE)


async def test_one_limited_route_leaves_games_going(bot, hub):
    table = Table(hub, "ultimate", level="easy")
    await begin(bot, table)
    hub.cloudflare.limited = {"callback"}
    for _ in range(2):
        before = table.pad
        await table.tap_pad()
        # Sooner than its job, which would show it after ten seconds.
        assert await until(lambda before=before: table.pad != before, 9)
    assert hub.cloudflare.turned_away == 1


@pytest.mark.parametrize("command", ["run", "doctor"])
async def test_cloudflares_block_is_named_to_the_host(bot, hub, command):
    hub.add_room()
    hub.cloudflare.blocked = {"*" if command == "run" else "GET server commands"}
    status, output = await bot.run(command)
    assert (status, "Cloudflare, in front of Discord, is blocking" in output) == (1, True)


async def test_a_tournament_in_an_announcement_channel_gets_its_threads(bot, hub):
    table = Table(hub, "tournament create", wait=0)
    table.room.kind, table.room.managers = ANNOUNCEMENTS, {table.player}
    await bot.start(ready=False)
    await table.begin()
    posted = table.room.messages.values()
    (standings,) = await until(lambda: [each for each in posted if each.tap_for("join")], PATIENCE)
    for _ in range(2):
        await hub.tap(snowflake(), standings, standings.tap_for("join"))
    assert await until(lambda: table.pad, PATIENCE)
    assert table.board.channel.payload()["type"] == 10

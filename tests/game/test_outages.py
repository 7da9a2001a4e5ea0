"""Clocks, when it is Discord or the bot that keeps a player waiting."""

import asyncio
import re
from contextlib import asynccontextmanager

import pytest
from simcord.backend import serializers

from bot.chat.delivery import boards
from bot.chat.delivery.deliveries import DELIVERIES
from bot.game import clocks, games, queue, showing
from bot.game.model.jobs import GameJob
from tests.simulated.dailies import begin, board_text, play, play_on
from tests.simulated.outages import RESULT, api_failing, live_match, seconds_left, seconds_shown
from tests.simulated.world import answer, private, tap_id


def channels_failing(world):
    return api_failing(world, ("/channels/*", "/webhooks/*"))


@asynccontextmanager
async def server_unavailable(world):
    world.backend.emit("GUILD_DELETE", {"id": str(world.server.id), "unavailable": True})
    yield
    guild = world.backend.guilds[world.server.id]
    back = dict(serializers.guild_create_payload(world.backend, guild), unavailable=False)
    world.backend.emit("GUILD_CREATE", back)


@asynccontextmanager
async def shard_dropped(world):
    world.gateway_event("shard_disconnect", 0)
    yield
    world.gateway_event("shard_resumed", 0)


OUTAGES = [api_failing, channels_failing, server_unavailable, shard_dropped]
every_outage = pytest.mark.parametrize("outage", OUTAGES)


async def until_shown_again(world):
    for _ in range(130):
        await world.wait(seconds=1)
        if seconds_shown(world) > 0:
            return


@every_outage
@pytest.mark.parametrize(("game", "used"), [("ultimate", 120), ("quantum", 295)])
async def test_an_outage_costs_a_match_no_time(world, outage, game, used):
    mover = await live_match(world, game)
    await world.wait(seconds=used)
    pings = world.notified(mover)
    async with outage(world):
        await world.wait(minutes=20)
        pings_refused = world.notified(mover) - pings
    await until_shown_again(world)
    left = seconds_shown(world)
    assert max(300 - used, 60) - 3 <= left <= 300
    assert world.notified(mover) == pings + pings_refused + 1

    await world.wait(seconds=left - 2)
    assert await world.sql(RESULT) == [(None, 0)]
    await world.wait(seconds=5)
    assert await world.sql(RESULT) == [("timed-out", 2)]
    assert "on time" in world.posts(world.channel)[0].content


@pytest.mark.parametrize("outage", [api_failing, server_unavailable, shard_dropped])
async def test_an_outage_in_the_middle_of_a_turn_is_given_back_once(world, outage):
    await live_match(world)
    await world.wait(seconds=30)
    async with outage(world), server_unavailable(world):
        await world.wait(minutes=2)
    await world.wait(seconds=11)
    assert 259 <= seconds_shown(world) <= 280


async def test_a_restart_in_the_middle_of_an_outage_forgets_none_of_it(world):
    await live_match(world)
    await world.wait(minutes=1)
    async with server_unavailable(world):
        await world.wait(minutes=3)
        await world.restart()
    await world.wait(seconds=2)
    assert 237 <= seconds_shown(world) <= 240


@pytest.mark.parametrize("outage", ["unavailable", "failing"])
async def test_only_the_clocks_that_were_affected_stop(world, outage):
    await live_match(world)
    server, channel = world.add_server("Abroad")
    x, o = (server.add_member(member.user) for member in (world.alice, world.bob))
    offered = await x.slash(channel, "challenge", opponent=o, side="X", pace="live")
    await o.click(offered.response, label="Accept")
    for member, move in ((x, "e5"), (o, "d4")):
        await member.slash(channel.threads[0], "move", at=move)
    failing = api_failing(world, [f"/channels/{world.thread.id}*"])
    async with server_unavailable(world) if outage == "unavailable" else failing:
        await world.wait(minutes=5, seconds=2)
        assert await world.sql("SELECT ending FROM games ORDER BY rowid") == [
            (None,),
            ("timed-out",),
        ]
        assert "on time" in world.posts(channel)[0].content


@every_outage
async def test_a_daily_outlasts_an_outage_at_its_deadline(world, outage):
    await world.wait_until("2026-03-02T23:59Z")
    board = await begin(world, world.alice)
    await world.wait(minutes=55)
    async with outage(world):
        await world.wait(minutes=20)
    await world.wait(minutes=55)
    assert "Streak: **1 day**" in (await play_on(world, world.alice, board)).content
    assert "alice" in await board_text(world, world.bob, "yesterday")


async def test_a_daily_kept_open_by_an_outage_keeps_its_date_private_and_then_closes(world):
    finished = await play(world, world.bob)
    await begin(world, world.alice)
    await world.restart(days=2)
    game_id = tap_id(finished, "Review").split(":")[2]
    peek = await world.alice.slash(world.channel, "review", match=game_id)
    assert "still playing" in private(peek)
    await world.wait(hours=13, minutes=1)
    assert await world.sql("SELECT ending, score FROM games WHERE x_id = ?", world.alice.id) == [
        ("timed-out", 0)
    ]
    assert "Review" in private(await world.alice.slash(world.channel, "review", match=game_id))


async def play_into_an_outage(world, **error):
    """The second move of a rated live match is stored, and cannot be shown."""
    await world.start_match(side="random", pace="live")
    x = world.to_move(world.thread)
    await world.play_match(world.thread, "e5")
    o, board = world.to_move(world.thread), world.board(world.thread)
    for path in ("/interactions/*", "/webhooks/*", "/channels/*"):
        world.env.inject_error("*", path, times=None, **error)
    await o.click(board, label="d4")
    return x


@pytest.mark.parametrize("minutes", [0, 7, 90])
async def test_a_turn_that_discord_could_not_show_gets_its_whole_time_later(world, minutes):
    x = await play_into_an_outage(world, status=503)
    await world.wait(minutes=minutes)
    world.backend.faults.clear()
    for _ in range(125):
        if world.to_move(world.thread) is not x:
            await world.wait(seconds=1)
    assert world.to_move(world.thread) is x
    await world.wait(seconds=61)
    assert world.pinged(world.board(world.thread)) == [x.id]
    await world.wait(seconds=237)
    assert await world.sql(RESULT) == [(None, 0)]
    await world.wait(seconds=4)
    assert await world.sql(RESULT) == [("timed-out", 2)]


async def test_a_turn_that_discord_refused_to_show_is_aborted_and_not_lost(world):
    await play_into_an_outage(world, status=404, code=10003)
    await world.wait(minutes=6)
    assert await world.sql(RESULT) == [("aborted", 0)]


@pytest.mark.parametrize("fate", ["deleted", "locked"])
async def test_a_match_whose_thread_is_taken_away_is_aborted_and_not_lost(world, fate):
    await live_match(world)
    if fate == "deleted":
        world.backend.delete_channel(world.thread.id)
    else:
        world.backend.edit_channel(world.thread.id, {}, thread_metadata={"locked": True})
    await world.wait(minutes=6)
    assert await world.sql(RESULT) == [("aborted", 0)]


async def test_after_a_long_outage_the_player_is_called_back(world):
    await world.start_match(pace="live")
    await world.wait(seconds=245)
    pings = world.notified(world.alice)
    await world.restart(hours=3)
    await world.wait(seconds=5)
    assert world.notified(world.alice) == pings + 1


async def test_after_a_long_outage_a_slow_board_shows_its_new_deadline(world):
    await world.start_match(pace="slow")
    await world.restart(hours=30)
    await world.wait(minutes=1)
    shown = int(re.search(r"<t:(\d+):R>", world.board(world.thread).content)[1])
    assert await world.sql("SELECT CAST(deadline AS INT) FROM games") == [(shown,)]


async def test_a_reconnection_gives_back_only_the_time_that_it_took(world):
    await world.start_match()
    await world.wait(minutes=69)
    before = await seconds_left(world)
    async with shard_dropped(world):
        await world.wait(seconds=3)
    await world.wait(seconds=1)
    assert 2 < await seconds_left(world) - (before - 4) < 5


async def test_a_collapse_before_the_clocks_are_put_right_loses_no_time(world):
    await world.start_match(game="quantum", pace="live")
    await world.play_match(world.thread, "a1-b1 a1-b1")
    async with shard_dropped(world):
        await world.wait(minutes=10)
        await world.play_match(world.thread, "a1")
    await world.wait(minutes=4)
    assert await world.sql(RESULT) == [(None, 0)]
    await world.wait(minutes=2)
    assert await world.sql(RESULT) == [("timed-out", 0)]


async def test_a_clock_waits_for_its_call_back_behind_other_work(world, monkeypatch):
    await live_match(world)
    await world.wait(seconds=245)
    take = queue.take
    async with shard_dropped(world):
        await world.wait(minutes=40)
        monkeypatch.setattr(queue, "take", lambda *_, **__: asyncio.sleep(0, []))
    await world.wait(minutes=2)
    monkeypatch.setattr(queue, "take", take)
    await world.wait(seconds=58)
    assert await world.sql(RESULT) == [(None, 0)]


async def test_a_call_back_that_is_refused_costs_nobody_the_match(world):
    await live_match(world)
    world.deny(world.channel, view_channel=True)
    await world.restart(hours=1)
    await world.wait(minutes=6)
    assert await world.sql(RESULT) == [(None, 0)]


async def test_moving_a_match_gains_no_time(world):
    mover = await live_match(world)
    other = world.server.create_text_channel("other")
    await world.wait(seconds=200)
    before = await world.sql("SELECT deadline FROM games")
    world.deny(world.channel, mover.id, view_channel=True)
    await mover.click(answer(await mover.slash(other, "games")), label="Resume")
    assert world.to_move(other.threads[0]) is mover
    assert await world.sql("SELECT deadline FROM games") == before


async def test_a_turn_first_shown_in_a_new_place_gets_its_whole_time(world):
    x = await play_into_an_outage(world, status=404, code=10003)
    await world.wait(minutes=4)
    world.backend.faults.clear()
    world.backend.delete_channel(world.thread.id)
    await x.click(answer(await x.slash(world.channel, "games")), label="Resume")
    assert seconds_shown(world) == 300


async def test_dailies_that_close_together_share_their_look_at_the_channel(world, monkeypatch):
    for number in range(12):
        await begin(world, world.add_member(f"member{number}"))
    fetch = world.bot.fetch_channel

    async def fetch_slowly(channel_id):
        """The simulator answers at once, which may be before a second game has asked."""
        await asyncio.sleep(0.5)
        return await fetch(channel_id)

    monkeypatch.setattr(world.bot, "fetch_channel", fetch_slowly)
    await world.wait(hours=13, seconds=2)
    assert await world.sql("SELECT DISTINCT ending FROM games") == [("timed-out",)]
    assert sum(r.path == f"/channels/{world.channel.id}" for r in world.env.http_requests) < 12


async def test_a_delivery_that_waits_its_turn_does_not_fail_the_one_before(world, monkeypatch):
    await live_match(world)
    ((game_id,),) = await world.sql("SELECT id FROM games")
    game, view, waiting = await games.load(world.services, game_id), showing.view, []

    async def view_as_another_begins(*arguments):
        monkeypatch.setattr(showing, "view", view)
        waiting.append(asyncio.create_task(boards.deliver(world.bot, game, game.board)))
        return await view(*arguments)

    monkeypatch.setattr(showing, "view", view_as_another_begins)
    outcomes = await asyncio.gather(
        boards.deliver(world.bot, game, game.board), return_exceptions=True
    )
    assert outcomes + await asyncio.gather(*waiting) == [None, None]


async def test_a_clock_stopped_as_its_board_is_sent_starts_when_it_arrives(world, monkeypatch):
    record_shown = showing.record_shown

    async def stop_and_record(services, view, *arguments, **options):
        async with services.db.transaction() as sql:
            await clocks.stop(services, sql, view.game.id, services.now())
        await record_shown(services, view, *arguments, **options)

    await live_match(world)
    await world.wait(seconds=12)
    monkeypatch.setattr(showing, "record_shown", stop_and_record)
    await world.play_match(world.thread, "b2")
    await world.wait(seconds=1)
    assert await world.sql("SELECT stopped_at FROM games") == [(None,)]


@pytest.mark.parametrize("path", ["*", "/channels/*"])
async def test_cloudflares_block_is_an_outage_and_no_refusal(world, path):
    mover = await live_match(world)
    await world.wait(seconds=250)
    world.env.inject_error("*", path, status=403, code=40333, times=None)
    await world.wait(minutes=10)
    assert await world.sql(RESULT) == [(None, 0)]
    world.backend.faults.clear()
    await world.wait(seconds=125 if path != "*" else 15)
    assert await world.sql(RESULT) == [(None, 0)]
    assert world.pinged(world.board(world.thread)) == [mover.id]


async def test_a_short_restart_writes_one_outage_and_no_slow_game(world):
    await world.start_match(pace="day")
    await begin(world, world.carol)
    await world.wait(minutes=2)
    before = await world.sql("SELECT * FROM games")
    await world.restart(minutes=5)
    await world.wait(minutes=1)
    assert await world.sql("SELECT * FROM games") == before
    assert await world.sql("SELECT count(*) FROM outages WHERE until - since >= 300") == [(1,)]
    shown = private(await world.alice.slash(world.channel, "games"))
    (stored, _), _ = await world.sql("SELECT deadline, id FROM games ORDER BY rowid")
    assert 300 <= int(re.search(r"<t:(\d+):R>", shown)[1]) - stored <= 300 + 120


async def test_an_outage_is_kept_until_every_game_has_had_its_time(world):
    long_ones = "SELECT count(*) FROM outages WHERE until - since >= 600"
    await world.start_match(pace="slow")
    await world.restart(minutes=10)
    await world.wait(days=1, hours=1)
    await world.restart()
    assert await world.sql(long_ones) == [(1,)]
    await world.play_match(world.thread, "e5")
    await world.wait(days=1, hours=1)
    assert await world.sql(long_ones) == [(0,)]


async def test_a_crowd_of_boards_to_redraw_holds_up_no_live_match(world, monkeypatch):
    for _ in range(12):
        await world.start_match(world.add_member("x"), world.add_member("o"), pace="slow")
    monkeypatch.setitem(DELIVERIES, GameJob.REDRAW, lambda *_: world.bot.wait_for("nothing"))
    await world.restart(hours=1)
    await live_match(world)
    await world.wait(seconds=302)
    assert await world.sql("SELECT ending FROM games WHERE pace = 'live'") == [("timed-out",)]
    assert await world.sql("SELECT count(*) FROM jobs WHERE kind = 'redraw'") == [(10,)]

"""Clocks, when it is Discord or the bot that keeps a player waiting."""

import asyncio
import re
from contextlib import asynccontextmanager
from datetime import timedelta
from unittest.mock import patch

import pytest
from simcord.backend import serializers

from bot.chat.delivery import threads
from bot.play import outbox
from tests.end_to_end.dailies import begin, board_text, play, play_on
from tests.end_to_end.world import answer, private, tap_id

RESULT = "SELECT ending, (SELECT count(*) FROM rating_changes) FROM games"


@asynccontextmanager
async def api_failing(world, paths=("*",)):
    for path in paths:
        world.env.inject_error("*", path, status=503, times=None)
    yield
    world.backend.faults.clear()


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


async def live_match(world, game="ultimate"):
    """Rated, and past the point at which running out of time would abort it."""
    await world.start_match(side="random", pace="live", game=game)
    await world.play_match(world.thread, "e5 d4" if game == "ultimate" else "a1-b1 c1-c3")
    return world.to_move(world.thread)


def seconds_shown(world):
    shown = re.search(r"<t:(\d+):R>", world.board(world.thread).content)
    return int(shown[1]) - world.env.now().timestamp()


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
    for path in ("/webhooks/*", "/channels/*"):
        world.env.inject_error("*", path, times=None, **error)
    await o.click(board, label="d4")
    return x


@pytest.mark.parametrize("minutes", [0, 7, 90])
async def test_a_turn_that_discord_could_not_show_gets_its_whole_time_later(world, minutes):
    x = await play_into_an_outage(world, status=503)
    await world.wait(minutes=minutes)
    world.backend.faults.clear()
    for _ in range(125):
        if not world.live_boards(world.thread):
            await world.wait(seconds=1)
    assert world.to_move(world.thread) is x
    assert world.pinged(world.board(world.thread)) == [x.id]
    await world.wait(seconds=298)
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


async def test_a_result_and_its_summary_catch_up_after_a_long_outage(world):
    await live_match(world)
    asked = await world.bob.slash(world.thread, "resign")
    async with api_failing(world):
        await world.confirm(world.bob, asked)
        calls = len(world.env.http_requests)
        await world.wait(hours=1)
        assert sum(r.path != "/users/@me" for r in world.env.http_requests[calls:]) < 10
    await world.wait(seconds=11)
    (board,) = world.live_boards(world.thread)
    assert "bob resigned" in board.content
    assert "by resignation" in world.posts(world.channel)[0].content


async def test_a_summary_too_old_to_edit_just_now_is_edited_later(world):
    await live_match(world)
    summary = world.posts(world.channel)[0]
    world.env.inject_error("PATCH", f"*/{summary.id}", status=429, code=30046, times=2)
    await world.confirm(world.bob, await world.bob.slash(world.thread, "resign"))
    await world.wait(minutes=2)
    assert "by resignation" in world.reread(summary).content


async def test_a_summary_that_stays_too_old_to_edit_is_tried_ever_more_rarely(world):
    await live_match(world)
    path = f"/channels/{world.channel.id}/messages/{world.posts(world.channel)[0].id}"
    world.env.inject_error("PATCH", path, status=429, code=30046, times=None)
    await world.confirm(world.bob, await world.bob.slash(world.thread, "resign"))
    await world.wait(days=1)
    assert sum(request.path == path for request in world.env.http_requests) < 16


async def test_an_old_board_that_could_not_be_removed_goes_unaided(world):
    await world.alice.slash(world.channel, "ultimate")
    world.env.inject_error("DELETE", "*", times=2)
    await world.alice.slash(world.thread, "move", at="e5")
    assert len(world.live_boards(world.thread)) == 2
    await world.wait(seconds=20)
    (board,) = world.live_boards(world.thread)
    assert len(world.position(board).moves) == 2


async def test_a_challenge_that_was_never_posted_blocks_no_other(world):
    await world.alice.slash(world.channel, "challenge", opponent=world.bob)
    (posted,) = world.posts(world.channel)
    world.backend.delete_message(world.channel.id, posted.id)
    async with world.services.db.transaction() as sql:  # As a kill just before the post leaves it.
        await sql.run("UPDATE challenges SET message_id = NULL")
        await sql.run(
            "REPLACE INTO notices (kind, subject, revision, created_at, due_at)"
            " SELECT 'challenge', id, -1, created_at, created_at FROM challenges"
        )
    await world.restart()
    assert not (await world.alice.slash(world.channel, "challenge", opponent=world.bob)).ephemeral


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
    ((before,),) = await world.sql("SELECT deadline FROM games")
    await world.wait(minutes=69)
    async with shard_dropped(world):
        await world.wait(seconds=3)
    await world.wait(seconds=1)
    ((after,),) = await world.sql("SELECT deadline FROM games")
    assert 2 < after - before < 5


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


@pytest.fixture
def set_clock(world):
    """Moves the bot's wall clock alone, as a bad time server does."""
    true_now = world.services.now

    def set_error(**error):
        world.services.now = lambda: true_now() + timedelta(**error)

    return set_error


@pytest.mark.parametrize("days", [30, -30])
@pytest.mark.parametrize("moves_meanwhile", ["", "b2"])
async def test_deadlines_recover_with_the_clock(world, set_clock, days, moves_meanwhile):
    await live_match(world)
    await world.wait(minutes=1)
    set_clock(days=days)
    await world.wait(seconds=30)
    await world.play_match(world.thread, moves_meanwhile)
    await world.wait(seconds=30)
    set_clock()
    await world.wait(seconds=15)
    expected = 300 - 45 if moves_meanwhile else 300 - 135
    left = seconds_shown(world)
    assert expected <= left <= expected + 45
    await world.wait(seconds=left + 3)
    assert await world.sql(RESULT) == [("timed-out", 2)]


@pytest.mark.parametrize("error", [{"days": 30}, {"seconds": 200}])
async def test_a_move_made_just_as_the_clock_goes_back_keeps_its_turn(world, set_clock, error):
    set_clock(**error)
    await live_match(world)
    await world.wait(seconds=12)
    set_clock()
    await world.play_match(world.thread, "b2")
    await world.wait(seconds=298)
    assert await world.sql(RESULT) == [(None, 0)]
    await world.wait(seconds=20)
    assert await world.sql(RESULT) == [("timed-out", 2)]


@pytest.mark.parametrize(("days", "minutes", "stray"), [(30, 1, 0), (-30, 1, 0), (30, 40, 1)])
async def test_announcements_recover_with_the_clock(world, set_clock, days, minutes, stray):
    await world.manager.slash(world.channel, "settings announce", channel=world.channel)
    await world.wait_until("2026-03-03T12:00Z")
    set_clock(days=days)
    world.gateway_event("courier_wake")
    await world.wait(minutes=minutes)
    set_clock()
    await world.wait(days=2)
    dates = [post.content.splitlines()[0] for post in world.posts(world.channel)]
    assert len(dates) == 3 + stray
    assert [date for date in dates if "March" in date] == [
        f"## Daily, {day} March 2026" for day in (3, 4, 5)
    ]


async def test_an_announcement_says_when_an_outage_has_left_yesterday_unfinished(world):
    await world.manager.slash(world.channel, "settings announce", channel=world.channel)
    await begin(world, world.alice)
    await world.restart(hours=12)
    await world.wait(days=1, hours=10)
    assert ["still open" in post.content for post in world.posts(world.channel)] == [True, False]


async def test_a_thread_is_not_archived_before_its_last_board_is_shown(world):
    await live_match(world)
    asked = await world.bob.slash(world.thread, "resign")
    async with api_failing(world, ["/channels/*/messages*"]):
        await world.confirm(world.bob, asked)
        await world.wait(minutes=61)
    archiving = ("PATCH", f"/channels/{world.thread.id}")
    assert archiving not in [(call.method, call.path) for call in world.env.http_requests]
    await world.wait(hours=1)
    assert archiving in [(call.method, call.path) for call in world.env.http_requests]


async def test_a_freeze_of_seconds_over_a_deadline_is_no_loss(world):
    await live_match(world)
    await world.wait(seconds=292)
    world.backend.clock.advance(13)
    await world.wait(seconds=30)
    assert await world.sql(RESULT) == [(None, 0)]


async def test_a_clock_waits_for_its_call_back_behind_other_work(world, monkeypatch):
    await live_match(world)
    await world.wait(seconds=245)
    take = outbox.take
    async with shard_dropped(world):
        await world.wait(minutes=40)
        monkeypatch.setattr(outbox, "take", lambda *_: asyncio.sleep(0, []))
    await world.wait(minutes=2)
    monkeypatch.setattr(outbox, "take", take)
    await world.wait(seconds=58)
    assert await world.sql(RESULT) == [(None, 0)]


async def test_a_call_back_that_is_refused_leaves_no_clock_stopped(world):
    await live_match(world)
    world.deny(world.channel, view_channel=True)
    await world.restart(hours=1)
    await world.wait(minutes=6)
    assert await world.sql(RESULT) == [("timed-out", 2)]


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


async def test_dailies_that_close_together_share_their_look_at_the_channel(world):
    for number in range(12):
        await begin(world, world.add_member(f"member{number}"))
    await world.wait(hours=13, seconds=2)
    assert await world.sql("SELECT DISTINCT ending FROM games") == [("timed-out",)]
    assert sum(r.path == f"/channels/{world.channel.id}" for r in world.env.http_requests) < 12


async def test_a_summary_in_an_archived_thread_catches_up(world):
    await world.play_in_place()
    await world.start_match(pace="live")
    summary = world.posts(world.channel)[0]
    world.env.inject_error("PATCH", f"*/{summary.id}", status=400, code=50083)
    with patch.object(threads, "set_archived") as set_archived:
        await world.wait(minutes=6)
    assert set_archived.call_args.kwargs == {"archived": False}
    assert "aborted" in world.reread(summary).content

"""Posts that Discord could not take at first are put right unaided."""

from unittest.mock import patch

from bot.chat.delivery import threads
from tests.simulated.dailies import begin
from tests.simulated.outages import api_failing, live_match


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


async def test_a_summary_in_an_archived_thread_catches_up(world):
    await world.play_in_place()
    await world.start_match(pace="live")
    summary = world.posts(world.channel)[0]
    await world.play_match(world.channel, "e5")
    world.env.inject_error("PATCH", f"*/{summary.id}", status=400, code=50083)
    with patch.object(threads, "set_archived") as set_archived:
        await world.wait(minutes=6)
    assert set_archived.call_args.kwargs == {"archived": False}
    assert "aborted" in world.reread(summary).content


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
            "REPLACE INTO jobs (kind, lane, subject, revision, owed_from, due_at)"
            " SELECT 'challenge', 'posts', id, -1, created_at, created_at FROM challenges"
        )
    await world.restart()
    assert not (await world.alice.slash(world.channel, "challenge", opponent=world.bob)).ephemeral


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

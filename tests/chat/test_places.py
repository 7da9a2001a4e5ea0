"""Threads, playing in place, permissions, restarts, and getting a game back."""

from unittest.mock import patch

import discord
import pytest
from simcord.backend.errors import BackendError
from simcord.http import router

from bot.chat import permissions
from bot.chat.delivery import boards
from bot.chat.delivery.timing import Timing
from bot.rules import Square
from tests.simulated.dailies import play_on
from tests.simulated.world import answer, labels, private, tap_id, text_of

E5 = Square.parse("e5")


async def play_three_moves(world, channel, member=None):
    member = member or world.alice
    for typed in (True, False, True):
        move = world.position(world.board(channel)).legal_moves[0]
        if typed:
            await member.slash(channel, "move", at=str(move))
        else:
            await world.tap_move(member, world.board(channel), move)
    assert len(world.position(world.board(channel)).moves) == 6


async def test_a_direct_message_game_is_one_message(world):
    user = world.alice.user
    await user.slash("ultimate")
    await user.slash("move", at="e5")
    board = world.board(user.dm_channel)
    await world.tap_move(user, board, world.position(board).legal_moves[0])
    (board,) = world.posts(user.dm_channel)
    assert len(world.position(board).moves) == 4


async def test_voice_chat_and_existing_threads_play_in_place(world):
    voice = world.server.create_voice_channel("lounge")
    world.backend.create_thread(world.channel.id, "chatter", world.bob.id)
    for channel in (voice, world.thread):
        await world.alice.slash(channel, "ultimate")
        await play_three_moves(world, channel)
        assert len(world.posts(channel)) == 1
    assert (voice.threads, len(world.channel.threads)) == ([], 1)


async def test_a_missing_thread_permission_is_named_and_play_goes_on(world):
    world.deny(world.channel, create_public_threads=True)
    await world.alice.slash(world.channel, "ultimate")
    assert "**Create Public Threads**" in world.board(world.channel).content
    await play_three_moves(world, world.channel)
    assert len(world.posts(world.channel)) == 1


async def test_a_member_who_cannot_write_in_threads_plays_in_place(world):
    world.deny(world.channel, world.alice.id, send_messages_in_threads=True)
    await world.alice.slash(world.channel, "ultimate")
    assert (world.channel.threads, len(world.live_boards(world.channel))) == ([], 1)


@pytest.mark.parametrize(
    ("status", "code", "cause"),
    [(400, 160006, "limit on threads"), (400, 50024, "wouldn't open"), (500, 0, "wouldn't open")],
)
async def test_a_refused_thread_leaves_one_message(world, status, code, cause):
    world.env.inject_error("POST", "*/threads", status=status, code=code, times=None)
    await world.alice.slash(world.channel, "ultimate")
    (board,) = world.posts(world.channel)
    assert cause in board.content
    await play_three_moves(world, world.channel)


@pytest.mark.parametrize(
    ("flag", "name"), [("attach_files", "Attach Files"), ("send_messages", "Send Messages")]
)
async def test_a_permission_needed_to_play_is_named(world, flag, name):
    world.deny(world.channel, **{flag: True})
    assert f"**{name}**" in private(await world.alice.slash(world.channel, "ultimate"))
    assert await world.sql("SELECT id FROM games") == []


async def test_losing_attach_files_mid_game_goes_on_in_words(world):
    await world.alice.slash(world.channel, "ultimate")
    world.deny(world.channel, attach_files=True)
    await world.alice.slash(world.thread, "move", at="e5")
    (board,) = world.posts(world.thread)
    assert "**Attach Files**" in board.content
    assert not board.attachments
    assert labels(board)


async def test_a_finished_thread_is_archived_after_an_hour(world):
    # The simulator wrongly wants Manage Channels for this.
    world.grant(permissions.EVERYTHING | discord.Permissions(manage_channels=True))
    await world.alice.slash(world.channel, "ultimate")
    thread = world.backend.channels[world.thread.id]
    await world.confirm(world.alice, await world.alice.slash(world.thread, "resign"))
    await world.wait(minutes=30)
    await world.alice.click(world.board(world.thread), label="Play again")
    await world.wait(minutes=45)
    await world.confirm(world.alice, await world.alice.slash(world.thread, "resign"))
    await world.wait(minutes=59)
    assert not thread.thread_metadata.archived
    await world.wait(minutes=2)
    assert thread.thread_metadata.archived


async def test_archiving_is_tried_once(world):
    await world.alice.slash(world.channel, "ultimate")
    await world.confirm(world.alice, await world.alice.slash(world.thread, "resign"))
    await world.wait(hours=9)
    tries = [r for r in world.env.http_requests if r.path == f"/channels/{world.thread.id}"]
    assert len(tries) == 1


async def test_an_idle_game_expires_unrecorded_after_seven_days(world):
    await world.alice.slash(world.channel, "ultimate")
    await world.wait(days=1)
    await world.alice.slash(world.thread, "move", at="e5")
    await world.wait(days=6, hours=23)
    assert "Your turn" in world.board(world.thread).content
    await world.wait(hours=2)
    assert "expired" in world.board(world.thread).content
    assert "expired" in world.posts(world.channel)[0].content
    assert "No finished games" in private(await world.alice.slash(world.channel, "stats"))


async def test_old_buttons_work_after_a_long_outage(world):
    await world.alice.slash(world.channel, "ultimate")
    await world.restart(days=30)
    await world.tap_move(world.alice, world.board(world.thread), E5)
    assert len(world.position(world.board(world.thread)).moves) == 2


@pytest.mark.logs_errors
async def test_an_owed_reply_is_played_on_restart(world, monkeypatch):
    await world.alice.slash(world.channel, "ultimate", level="hard")
    with monkeypatch.context() as broken:
        broken.setattr("bot.ai.choose", None)
        await world.tap_move(world.alice, world.board(world.thread), E5)
    assert "thinking" in world.board(world.thread).content

    await world.restart()
    (board,) = world.posts(world.thread)
    assert len(world.position(board).moves) == 2
    assert "Your turn" in board.content


@pytest.mark.parametrize(
    "failing", ["/interactions/*", "*/threads", "*/thread-members/*", "/channels/*/messages"]
)
async def test_a_start_cut_short_at_any_call_is_finished_on_restart(world, failing):
    await world.die_at(failing, lambda: world.send_command(world.alice, world.channel, "ultimate"))
    await world.restart()
    assert (len(world.posts(world.channel)), len(world.channel.threads)) == (1, 1)
    assert len(world.posts(world.thread)) == 1
    await play_three_moves(world, world.thread)


async def test_games_lists_turns_with_links(world):
    assert "no games" in private(await world.alice.slash(world.channel, "games"))
    await world.alice.slash(world.channel, "quantum")
    board = world.board(world.thread)
    await world.start_match(world.bob, world.alice)
    first, second = private(await world.alice.slash(world.channel, "games")).splitlines()[1:]
    assert all(words in first for words in ("Quantum 3×3", "your turn", board.jump_url))
    assert all(words in second for words in ("against bob", "their turn", "time runs out"))


async def resume(world, channel, member=None):
    member = member or world.alice
    return await member.click(answer(await member.slash(channel, "games")), label="Resume")


@pytest.mark.parametrize("fate", ["deleted", "locked"])
async def test_resume_gives_a_game_a_new_thread(world, fate):
    await world.alice.slash(world.channel, "ultimate")
    await world.alice.slash(world.thread, "move", at="e5")
    old = world.thread
    position = world.position(world.board(old))
    if fate == "deleted":
        world.backend.delete_channel(old.id)
    else:
        world.backend.edit_channel(old.id, {}, thread_metadata={"locked": True, "archived": True})

    link = private(await resume(world, world.channel))
    assert world.thread.id != old.id
    assert world.board(world.thread).jump_url in link
    assert world.position(world.board(world.thread)) == position
    await world.tap_move(world.alice, world.board(world.thread), position.legal_moves[0])
    assert len(world.position(world.board(world.thread)).moves) == 4


@pytest.mark.parametrize("fate", ["deleted", "locked"])
async def test_the_outbox_does_not_take_a_moved_game_back(world, fate, monkeypatch):
    async def outbox_gets_there_first(reply, update, *_, **__):
        await boards.deliver(reply.client, update.game, update.game.board)

    monkeypatch.setattr(boards, "answer", outbox_gets_there_first)
    await world.alice.slash(world.channel, "ultimate")
    old = world.thread
    if fate == "deleted":
        world.backend.delete_channel(old.id)
    else:
        world.backend.edit_channel(old.id, {}, thread_metadata={"locked": True})

    await resume(world, world.channel)
    assert world.thread.id != old.id
    assert world.position(world.board(world.thread)).record == "ultimate"
    # The simulator ignores them, but Discord would answer a repeat with the old summary.
    summaries = f"/channels/{world.channel.id}/messages"
    sent = [r for r in world.env.http_requests if (r.method, r.path) == ("POST", summaries)]
    assert len({request.json["nonce"] for request in sent}) == len(sent) == 2


async def test_resume_posts_again_in_an_archived_thread(world):
    await world.alice.slash(world.channel, "ultimate")
    old = world.board(world.thread)
    world.backend.edit_channel(world.thread.id, {}, thread_metadata={"archived": True})
    await resume(world, world.channel)
    (board,) = world.posts(world.thread)
    assert board.id != old.id
    assert len(world.channel.threads) == 1


async def test_resume_brings_a_game_out_of_a_channel_that_shut_the_bot_out(world):
    await world.alice.slash(world.channel, "ultimate")
    world.deny(world.channel, send_messages_in_threads=True)
    await resume(world, other := world.server.create_text_channel("other"))
    await play_three_moves(world, other.threads[0])


async def test_a_match_moves_only_where_the_opponent_can_follow(world):
    await world.start_match()
    world.backend.delete_channel(world.thread.id)
    hidden = world.server.create_text_channel("hidden")
    world.deny(hidden, world.bob.id, view_channel=True)
    assert "can't see this channel" in private(await resume(world, hidden))
    in_private = await world.alice.user.click(
        answer(await world.alice.user.slash("games")), label="Resume"
    )
    assert "in its server" in private(in_private)

    await resume(world, world.channel, world.bob)
    assert world.pinged(world.board(world.thread)) == [world.alice.id]
    await world.play_match(world.thread, "e5 d4")


async def test_a_deleted_board_comes_back_with_board(world):
    await world.alice.slash(world.channel, "ultimate")
    world.backend.delete_message(world.thread.id, world.board(world.thread).id)
    await world.alice.slash(world.thread, "board")
    await play_three_moves(world, world.thread)


async def test_a_board_that_outlived_its_replacement_is_removed_when_tapped(world):
    await world.alice.slash(world.channel, "ultimate")
    old = world.board(world.thread)
    world.env.inject_error("DELETE", "*")
    await world.alice.slash(world.thread, "move", at="e5")
    refused = await world.force_tap(world.alice, old, tap_id(old, "a1–c3"))
    assert "earlier position" in text_of(answer(refused))
    assert len(world.live_boards(world.thread)) == 1


async def test_commands_are_synced_only_when_they_change(world):
    def syncs():
        return sum(r.method == "PUT" and "commands" in r.path for r in world.env.http_requests)

    await world.restart()
    assert syncs() == 1
    async with world.services.db.transaction() as sql:
        await sql.run("UPDATE meta SET value = 'another release' WHERE key = 'commands'")
    await world.restart()
    assert syncs() == 2


async def test_resume_moves_a_match_that_its_player_can_no_longer_see(world):
    await world.start_match()
    other = world.server.create_text_channel("other")
    world.deny(world.channel, world.alice.id, view_channel=True)
    listed = await world.alice.slash(other, "games")
    resumed = await world.alice.click(answer(listed), label="Resume")
    assert str(other.threads[-1].id) in private(resumed)


async def test_a_game_never_takes_over_the_thread_of_one_like_it(world):
    await world.alice.slash(world.channel, "ultimate")
    world.env.inject_error("POST", "/interactions/*", status=503)
    await world.alice.slash(world.channel, "ultimate")
    await world.wait(seconds=15)
    assert len(world.channel.threads) == 2


async def test_buttons_are_no_way_to_write_in_a_read_only_channel(world):
    news = world.server.create_text_channel("news")
    world.deny(news, world.alice.id, send_messages=True)
    await world.manager.slash(world.channel, "settings announce", channel=news)
    await world.wait(hours=22)
    (post,) = world.posts(news)
    board = await play_on(
        world, world.alice, answer(await world.alice.click(post, label="Play the Ultimate Daily"))
    )
    assert "can't post" in private(await world.alice.click(board, label="Share"))
    assert "can't post" in private(await world.force_tap(world.alice, post, "1:new:ultimate:easy"))
    await world.manager.slash(world.channel, "settings announce-off")
    await world.wait(days=2)
    assert "Replay" in private(await world.alice.click(board, label="Replay"))
    assert len(world.posts(news)) == 1


async def test_a_thread_that_was_made_though_its_call_failed_is_used(world):
    dispatch, made = router.dispatch, []

    def act_then_fail(backend, method, path, **request):
        if path.endswith("/threads") and made:
            raise BackendError(400, 160004, "A thread has already been created for this message")
        response = dispatch(backend, method, path, **request)
        if path.endswith("/threads"):
            made.append(response)
            raise TimeoutError
        return response

    with patch.object(router, "dispatch", act_then_fail):
        await world.alice.slash(world.channel, "ultimate")
    await play_three_moves(world, world.thread)


async def test_limited_uploads_get_the_board_in_words(world):
    await world.alice.slash(world.channel, "ultimate")
    world.env.inject_error("POST", "/interactions/*", status=403, code=400001)
    await world.alice.slash(world.thread, "move", at="e5")
    (board,) = world.posts(world.thread)
    assert all(words in board.content for words in ("limited uploads", "X in e5"))
    assert labels(board)


@pytest.mark.parametrize("at_once", [True, False])
async def test_a_button_that_starts_a_game_starts_one_when_tapped_twice(world, at_once):
    lesson = answer(await world.alice.slash(world.channel, "learn"))
    taps = []
    for _ in range(2):
        taps.append(world.send_tap(world.alice, lesson, "1:new:ultimate:easy"))
        if not at_once:
            await world.env.settle()
    await world.env.settle()
    assert sum("already begun" in text_of(answer(tap)) for tap in taps) == 1
    assert len(world.channel.threads) == 1


async def test_commands_added_without_the_bot_play_by_token_and_give_the_invite_link(world):
    world.backend.emit("GUILD_DELETE", {"id": str(world.server.id)})
    refusal = private(await world.manager.slash(world.channel, "settings show"))
    assert permissions.invite_link(world.bot.application_id) in refusal
    await world.start_match(side="random")
    await world.play_match(world.channel, "e5 d4")
    assert "unrated" in world.board(world.channel).content
    assert [r.path for r in world.env.http_requests if r.path.startswith("/channels")] == []


async def test_the_bot_keeps_no_channels_roles_or_threads(world):
    await world.alice.slash(world.channel, "ultimate")
    world.server.create_role("New")
    await world.restart()
    await world.alice.slash(world.channel, "quantum")
    (server,) = world.bot.guilds
    assert (*server.channels, *server.roles, *server.threads) == ()


@pytest.mark.parametrize(("upload_seconds", "calls"), [(0.4, 1), (4, 2)])
async def test_a_tap_is_deferred_first_only_after_slow_uploads(
    world, monkeypatch, upload_seconds, calls
):
    await world.alice.slash(world.channel, "ultimate")
    monkeypatch.setattr(Timing, "upload_seconds", upload_seconds)
    before = len(world.env.http_requests)
    await world.alice.click(world.board(world.thread), label="a1–c3")
    assert len(world.env.http_requests) - before == calls

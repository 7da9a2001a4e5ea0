"""Where only Alice's account has the app, on a simulated clock. The loopback has the harsh side."""

import discord
import pytest
from simcord import interactions

from tests.chat.test_pings import tap_moves
from tests.simulated.world import answer, labels, private, tap_id

ENDING = "SELECT ending FROM games"


@pytest.fixture
async def chat(world, monkeypatch):
    """A channel about which the bot must make no call with its own token."""
    chat, payload_for = world.server.create_text_channel("foreign"), interactions.base_payload

    def as_installed_to_an_account(backend, **parts):
        record, payload = payload_for(backend, **parts)
        if parts["channel_id"] == chat.id:
            payload["authorizing_integration_owners"] = {"1": str(world.alice.id)}
            held = discord.Permissions(int(payload["member"]["permissions"]))
            held.use_external_apps = parts["user_id"] != world.carol.id
            payload["member"]["permissions"] = str(held.value)
        return record, payload

    monkeypatch.setattr(interactions, "base_payload", as_installed_to_an_account)
    yield chat
    assert [r.path for r in world.env.http_requests if str(chat.id) in r.path] == []


async def start_match(world, chat, moves="e5 d4", **options):
    offered = await world.alice.slash(chat, "challenge", opponent=world.bob, **options)
    await world.bob.click(offered.response, label="Accept")
    await tap_moves(world, chat, moves)
    return world.to_move(chat)


async def test_a_match_is_one_unrated_message_that_outlives_tokens_and_restarts(world, chat):
    await start_match(world, chat)
    for move in ("b2", "e4"):
        await world.restart(hours=2)
        waiting = world.bob if world.to_move(chat) is world.alice else world.alice
        await tap_moves(world, chat, move)
        (board,) = world.posts(chat)
        assert world.pinged(board) == [waiting.id]
    assert "a day a move · unrated" in board.content
    await world.confirm(waiting, await waiting.click(board, label="Resign"))
    (board,) = world.posts(chat)
    assert "resigned" in board.content
    assert await world.sql("SELECT * FROM ratings") == []


async def test_a_turn_that_was_told_can_be_lost_on_time(world, chat):
    mover = await start_match(world, chat, pace="hour")
    await world.wait(minutes=2)
    (board,) = world.posts(chat)
    assert world.pinged(board) == [mover.id]
    await world.wait(hours=1)
    assert await world.sql(ENDING) == [("timed-out",)]
    assert "is over" in private(await mover.click(board, label="b2"))
    assert "ran out of time" in world.board(chat).content
    assert len(world.posts(chat)) == 1


async def test_a_token_that_is_still_alive_shows_a_loss_on_time(world, chat):
    await start_match(world, chat, pace="live")
    await world.wait(minutes=5, seconds=1)
    (board,) = world.posts(chat)
    assert "ran out of time" in board.content


@pytest.mark.parametrize("why", ["restart before the ping", "deadline in an outage", "dead token"])
async def test_a_turn_that_could_not_be_told_waits_for_a_tap(world, chat, why):
    mover = await start_match(world, chat, pace="live")
    waiting = world.bob if mover is world.alice else world.alice
    if why == "dead token":
        world.env.inject_error("POST", "/webhooks/*", status=404, code=10015)
    elif why == "deadline in an outage":
        await world.wait(minutes=2)
        await world.restart(hours=1)
    else:
        await world.restart()
    await world.wait(days=2)
    assert await world.sql(ENDING) == [(None,)]

    assert "not your turn" in private(await waiting.click(world.board(chat), label="b2"))
    (board,) = world.posts(chat)
    assert world.pinged(board) == [mover.id]
    await world.wait(seconds=55)
    assert await world.sql(ENDING) == [(None,)]
    await world.wait(minutes=5)
    assert await world.sql(ENDING) == [("timed-out",)]


async def test_a_match_that_nobody_comes_back_to_is_aborted_after_a_week(world, chat):
    await start_match(world, chat, pace="live")
    await world.restart(days=30)
    for _ in range(5):
        await world.restart(days=1)
        assert await world.sql(ENDING) == [(None,)]
    await world.restart(days=1)
    assert await world.sql(ENDING) == [("aborted",)]


async def test_a_first_board_that_was_lost_comes_with_another_tap_on_accept(world, chat):
    offered = answer(await world.alice.slash(chat, "challenge"))
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await world.bob.click(offered, label="Accept")
    await world.restart(hours=1)
    assert world.live_boards(chat) == []
    await world.bob.click(offered, label="Accept")
    assert "Your turn" in world.board(chat).content


async def test_typed_moves_and_talk_leave_one_board_at_the_bottom(world, chat):
    mover = await start_match(world, chat)
    await mover.slash(chat, "move", at="b2")
    await world.carol.send(chat, "nice")
    await tap_moves(world, chat, "e4")
    (board,) = world.posts(chat)
    assert chat.history()[-1].id == board.id
    assert world.position(board).record == "ultimate e5 d4 b2 e4"


async def test_a_second_tap_on_accept_leaves_the_board(world, chat):
    offered = answer(await world.alice.slash(chat, "challenge"))
    await world.bob.click(offered, label="Accept")
    late = await world.force_tap(world.carol, offered, tap_id(offered, "Accept"))
    assert "already been accepted" in private(late)
    assert world.board(chat).id == offered.id


async def test_an_expired_challenge_is_mended_by_a_tap(world, chat):
    offered = answer(await world.alice.slash(chat, "challenge", pace="blitz"))
    await world.wait(hours=1)
    assert "has expired" in private(await world.bob.click(offered, label="Accept"))
    assert labels(world.reread(offered)) == ["Play the computer", "Look anywhere"]


async def test_a_rematch_is_played_on_its_own_message(world, chat):
    mover = await start_match(world, chat)
    await world.confirm(mover, await mover.slash(chat, "resign"))
    asked = answer(await world.alice.click(world.board(chat), label="Rematch"))
    await world.bob.click(asked, label="Accept")
    assert world.board(chat).id == asked.id
    assert "unrated" in world.board(chat).content


async def test_games_links_to_a_match_and_brings_a_computer_game_along(world, chat):
    await start_match(world, chat)
    await world.alice.slash(chat, "ultimate")
    listed = answer(await world.alice.slash(world.channel, "games"))
    refused = private(await world.alice.click(listed, label="Resume 1"))
    assert f"/channels/{world.server.id}/{chat.id}/" in refused
    await world.alice.click(listed, label="Resume 2")
    assert "medium computer" in world.board(world.thread).content


async def test_a_reply_that_a_restart_interrupted_comes_with_the_next_tap(
    world, chat, searches_ready
):
    board = answer(await world.alice.slash(chat, "ultimate", level="hard", side="O"))
    assert "thinking" in board.content
    await world.restart(minutes=20)
    await world.alice.click(board, label=labels(board)[0])
    assert "Your turn" in world.board(chat).content
    assert len(world.posts(chat)) == 1


async def test_nothing_is_kept_for_a_server_that_has_not_added_the_bot(world, chat):
    world.backend.get_member(world.server.id, world.alice.id).nick = "Secret nickname"
    attempt = answer(await world.alice.slash(chat, "daily"))
    await world.confirm(world.alice, await world.alice.click(attempt, label="Resign"))
    assert await world.sql("SELECT * FROM entries") == []
    assert await world.sql("SELECT server_id, name FROM members") == [(0, "alice")]
    assert "add me" in private(await world.alice.slash(chat, "leaderboard"))
    assert "add me" in private(await world.manager.slash(chat, "settings threads", enabled=False))
    assert await world.sql("SELECT * FROM servers") == []


async def test_matches_in_other_chats_are_not_shown_to_a_third_person(world, chat):
    mover = await start_match(world, chat)
    await world.confirm(mover, await mover.slash(chat, "resign"))
    for member, is_shown in ((world.bob, True), (world.carol, False)):
        told = private(await member.slash(chat, "stats", player=world.alice))
        assert ("Ultimate" in told) is is_shown
        told = private(await member.slash(world.channel, "history", player=world.alice))
        assert ("against bob" in told) is is_shown
    assert "against bob" in private(await world.carol.slash(chat, "history", player=world.alice))


async def test_help_gives_both_links(world):
    told = private(await world.alice.slash(world.channel, "help"))
    assert "integration_type=1" in told
    assert "permissions=309237763072" in told


@pytest.mark.real_languages
async def test_a_board_is_in_the_servers_language_unless_only_its_player_may_see_it(world, chat):
    world.members_locale, world.servers_locale = "de", "fr"
    assert "Abandonner" in labels(answer(await world.alice.slash(chat, "ultimate")))
    assert "Aufgeben" in labels(answer(await world.carol.slash(chat, "ultimate")))

"""A match is quiet while both players are there, and calls back one who is not."""

import pytest

from bot.chat.delivery.messenger import Messenger
from bot.game.model.outages import Everywhere
from tests import games
from tests.simulated.outages import seconds_shown
from tests.simulated.world import private, tap_id


async def tap_moves(world, channel, moves, seconds_each=0):
    for move in moves.split():
        await world.wait(seconds=seconds_each)
        board = world.board(channel)
        await world.tap_move(world.to_move(channel), board, world.position(board).parse(move))


def pings(world):
    return world.notified(world.alice), world.notified(world.bob)


async def talk(world, channel, lines):
    for _ in range(lines):
        await world.carol.send(channel, "nice")


async def test_a_brisk_match_is_one_message_and_pings_nobody(world):
    await world.start_match(pace="live")
    board, before = world.board(world.thread), pings(world)
    calls = len(world.env.http_requests)
    await tap_moves(world, world.thread, games.ULTIMATE_X_WINS.partition(" ")[2], seconds_each=4)
    await world.wait(minutes=2)
    assert [post.id for post in world.posts(world.thread)] == [board.id]
    assert "alice won as X" in world.reread(board).content
    assert pings(world) == before
    in_thread = f"/channels/{world.thread.id}"
    assert [r for r in world.env.http_requests[calls:] if r.path.startswith(in_thread)] == []


async def test_someone_who_walks_away_is_pinged_once_and_reminded_once(world):
    await world.start_match(pace="hour")
    await tap_moves(world, world.thread, "e5 d4")
    seen = []
    for minutes in (0.9, 0.2, 46, 2, 10):
        await world.wait(minutes=minutes)
        seen.append(world.notified(world.alice))
        assert len(world.posts(world.thread)) == 1
    assert seen == [0, 1, 1, 2, 2]


async def test_a_player_who_has_long_been_away_is_pinged_with_the_move(world):
    await world.start_match()
    await tap_moves(world, world.thread, "e5")
    await tap_moves(world, world.thread, "d4", seconds_each=3600)
    (board,) = world.posts(world.thread)
    assert world.pinged(board) == [world.alice.id]
    await world.wait(hours=1)
    assert world.notified(world.alice) == 1


async def test_half_a_move_shows_that_its_player_is_there(world):
    await world.start_match(game="quantum")
    await world.alice.click(world.board(world.thread), label="b2")
    await world.wait(minutes=5)
    assert world.notified(world.alice) == 0


@pytest.mark.parametrize(
    ("side", "pace", "seconds"), [("X", "live", 61), ("O", "live", 61), ("O", "blitz", 5)]
)
async def test_a_challenger_is_told_that_the_match_has_begun(world, side, pace, seconds):
    offered = await world.alice.slash(world.channel, "challenge", side=side, pace=pace)
    await world.wait(seconds=seconds)
    await world.bob.click(offered.response, label="Accept")
    assert world.pinged(world.board(world.thread)) == [world.alice.id]


async def test_the_end_is_told_to_a_player_who_has_left(world):
    await world.start_match()
    await tap_moves(world, world.thread, "e5 d4")
    await world.wait(hours=1)
    await world.confirm(world.alice, await world.alice.slash(world.thread, "resign"))
    (board,) = world.posts(world.thread)
    assert world.pinged(board) == [world.bob.id]


@pytest.mark.parametrize(("lines", "comes_down"), [(3, False), (4, True)])
async def test_a_board_that_talk_has_buried_comes_down_with_no_ping(world, lines, comes_down):
    await world.start_match()
    first, before = world.board(world.thread), pings(world)
    await talk(world, world.thread, lines)
    await tap_moves(world, world.thread, "e5 d4 b2")
    (board,) = world.posts(world.thread)
    assert (board.id != first.id) is comes_down
    assert pings(world) == before
    history = [r for r in world.env.http_requests if r.method == "GET" and "messages" in r.path]
    assert len(history) == 1


async def test_two_matches_in_one_channel_do_not_chase_each_other_down(world):
    await world.play_in_place()
    await world.start_match()
    first = world.board(world.channel)
    await world.start_match(world.carol, world.bob)
    await world.tap_move(world.alice, first, world.position(first).parse("e5"))
    assert world.live_boards(world.channel)[0].id == first.id


async def test_a_restart_neither_loses_nor_repeats_a_ping(world):
    await world.start_match()
    await tap_moves(world, world.thread, "e5 d4")
    await world.restart(seconds=20)
    await world.wait(seconds=45)
    assert world.notified(world.alice) == 1
    board = world.board(world.thread)
    await world.die_at(
        "/channels/*/messages", lambda: world.send_tap(world.alice, board, tap_id(board, "b2"))
    )
    told = world.notified(world.bob)
    assert world.pinged(world.posts(world.thread)[-1]) == [world.bob.id]
    await world.restart()
    await world.wait(minutes=2)
    assert world.notified(world.bob) == told
    assert len(world.posts(world.thread)) == 1


async def test_an_outage_while_a_ping_is_on_its_way_still_stops_the_clock(world, monkeypatch):
    await world.start_match(pace="live")
    await tap_moves(world, world.thread, "e5 d4")
    delete = Messenger.delete

    async def delete_during_an_outage(*arguments):
        monkeypatch.setattr(Messenger, "delete", delete)
        world.services.outages.begin(Everywhere.API_FAILING, world.env.now())
        world.backend.clock.advance(3600)
        world.services.outages.end(Everywhere.API_FAILING, world.env.now())
        await delete(*arguments)

    monkeypatch.setattr(Messenger, "delete", delete_during_an_outage)
    await world.wait(seconds=61)
    await world.wait(seconds=5)
    assert await world.sql("SELECT ending FROM games") == [(None,)]
    assert seconds_shown(world) > 200


async def test_a_reminder_of_the_first_release_still_brings_the_board_back(world):
    await world.start_match()
    old, ((game_id,),) = world.board(world.thread), await world.sql("SELECT id FROM games")
    await world.force_tap(world.alice, old, f"1:reminded:{game_id}:1772452800")
    (board,) = world.posts(world.thread)
    assert board.id != old.id


async def test_blitz_runs_out_on_time_and_has_no_reminder(world):
    await world.start_match(pace="blitz")
    await tap_moves(world, world.thread, "e5 d4", seconds_each=10)
    before = pings(world)
    await world.wait(seconds=29.5)
    assert "Your turn" in world.board(world.thread).content
    await world.wait(seconds=1.5)
    assert "alice ran out of time" in world.board(world.thread).content
    assert pings(world) == before


async def test_a_blitz_clock_starts_when_its_board_has_arrived(world, monkeypatch):
    await world.start_match(pace="blitz")
    await tap_moves(world, world.thread, "e5")
    world.slow_down("/interactions/*", seconds=2, monkeypatch=monkeypatch)
    await tap_moves(world, world.thread, "d4")
    assert await world.sql("SELECT deadline FROM games") == [(world.env.now().timestamp() + 30,)]


async def test_a_blitz_player_who_is_called_back_has_a_whole_turn(world):
    await world.start_match(pace="blitz")
    await tap_moves(world, world.thread, "e5 d4")
    await world.wait(seconds=25)
    await world.restart(minutes=5)
    await world.wait(seconds=1)
    assert world.pinged(world.board(world.thread)) == [world.alice.id]
    assert 28 <= seconds_shown(world) <= 30


async def test_a_blitz_board_that_comes_hours_late_comes_with_a_ping(world):
    await world.start_match(pace="blitz")
    await tap_moves(world, world.thread, "e5")
    world.env.inject_error("POST", "/interactions/*", status=500, times=None)
    await tap_moves(world, world.thread, "d4")
    world.backend.faults.clear()
    (old,), pings = world.posts(world.thread), world.notified(world.alice)
    await world.restart(hours=3)
    await world.wait(seconds=1)
    (board,) = world.posts(world.thread)  # Catching up may have edited it since its ping.
    assert board.id != old.id
    assert (world.notified(world.alice), seconds_shown(world)) == (pings + 1, 29)


async def test_the_waiting_player_cannot_move_a_blitz_board(world):
    await world.start_match(pace="blitz")
    board = world.board(world.thread)
    assert "Your turn" in private(await world.bob.slash(world.thread, "board"))
    listed = await world.bob.slash(world.thread, "games")
    await world.bob.click(listed.response, label="Resume")
    assert [post.id for post in world.posts(world.thread)] == [board.id]


async def test_a_ping_that_the_bot_may_not_send_stops_the_clock_until_a_tap(world):
    await world.start_match(pace="live")
    await tap_moves(world, world.thread, "e5 d4")
    world.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await world.wait(minutes=10)
    assert await world.sql("SELECT ending FROM games") == [(None,)]
    await world.bob.click(world.board(world.thread), label="b2")
    assert world.pinged(world.board(world.thread)) == [world.alice.id]
    await world.wait(minutes=6)
    assert await world.sql("SELECT ending FROM games") == [("timed-out",)]


async def test_a_match_that_waits_a_week_for_a_tap_is_aborted(world):
    await world.start_match(pace="live")
    await tap_moves(world, world.thread, "e5 d4")
    world.deny(world.channel, view_channel=True)
    await world.wait(days=8)
    assert await world.sql("SELECT ending FROM games") == [("aborted",)]


async def test_half_a_move_whose_answer_failed_is_shown_by_its_notice(world):
    await world.start_match(game="quantum")
    world.env.inject_error("POST", "/interactions/*", status=500, times=None)
    await world.alice.click(world.board(world.thread), label="b2")
    await world.wait(seconds=11)
    assert "second square" in world.board(world.thread).content


async def test_right_clicking_a_member_challenges_them(world):
    offered = await world.alice.context_menu(world.channel, "Challenge", world.bob)
    assert world.pinged(offered.response.message) == [world.bob.id]
    await world.bob.click(offered.response, label="Accept")
    assert "a day a move · rated" in world.board(world.thread).content
    refused = await world.alice.context_menu(world.channel, "Challenge", world.alice)
    assert "can't challenge yourself" in private(refused)


@pytest.mark.parametrize(("others", "comes_down"), [(3, False), (4, True)])
async def test_other_games_boards_bury_a_board_as_talk_does(world, others, comes_down):
    await world.play_in_place()
    await world.start_match()
    first = world.board(world.channel)
    for number in range(others):
        await world.add_member(f"player{number}").slash(world.channel, "ultimate")
    await world.tap_move(world.alice, first, world.position(first).parse("e5"))
    boards = world.live_boards(world.channel)
    assert (len(boards), boards[0].id != first.id) == (others + 1, comes_down)


def follow_ups(world):
    return [r for r in world.env.http_requests if r.method == "POST" and "/webhooks/" in r.path]


@pytest.mark.parametrize("is_refused", [False, True])
async def test_a_tapped_board_is_replaced_by_a_follow_up_only_as_a_last_resort(world, is_refused):
    await world.start_match()
    await tap_moves(world, world.thread, "e5")
    old, before = world.board(world.thread), len(follow_ups(world))
    if is_refused:
        world.env.inject_error("POST", "/channels/*", status=403, code=50001, times=None)
    await tap_moves(world, world.thread, "d4", seconds_each=3600)
    (board,) = world.posts(world.thread)
    assert (board.id != old.id, world.pinged(board)) == (True, [world.alice.id])
    assert len(follow_ups(world)) - before == is_refused

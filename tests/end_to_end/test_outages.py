"""Clocks, when it is Discord or the bot that keeps a player waiting."""

import re

from tests.end_to_end.dailies import begin
from tests.end_to_end.world import private

RESULT = "SELECT ending, (SELECT count(*) FROM rating_changes) FROM games"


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


async def test_a_turn_that_discord_could_not_show_gets_its_whole_time_later(world):
    x = await play_into_an_outage(world, status=503)
    await world.wait(minutes=7)
    world.backend.faults.clear()
    await world.wait(minutes=8)
    assert world.to_move(world.thread) is x
    await world.wait(minutes=2)
    assert await world.sql(RESULT) == [("timed-out", 2)]


async def test_a_turn_that_discord_refused_to_show_is_aborted_and_not_lost(world):
    await play_into_an_outage(world, status=404, code=10003)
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
    ((before,),) = await world.sql("SELECT deadline FROM games")
    await world.wait(minutes=69)
    world.gateway_event("shard_disconnect", 0)
    await world.let_run()
    await world.wait(seconds=3)
    world.gateway_event("shard_resumed", 0)
    await world.let_run()
    await world.wait(seconds=1)
    ((after,),) = await world.sql("SELECT deadline FROM games")
    assert 2 < after - before < 5


async def test_a_dailys_deadline_holds_while_the_sweep_is_paused(world):
    position = world.position(await begin(world, world.alice))
    world.gateway_event("shard_disconnect", 1)
    await world.wait(hours=14)
    late = await world.alice.slash(world.channel, "move", at=str(position.legal_moves[0]))
    assert "over" in private(late)
    assert await world.sql("SELECT record, score FROM games") == [(position.record, 0)]


async def test_a_collapse_before_the_clocks_are_put_right_loses_no_time(world):
    await world.start_match(game="quantum", pace="live")
    await world.play_match(world.thread, "a1-b1 a1-b1")
    world.gateway_event("shard_disconnect", 1)
    await world.wait(minutes=10)
    await world.play_match(world.thread, "a1")
    world.gateway_event("shard_resumed", 1)
    await world.wait(minutes=4)
    assert await world.sql(RESULT) == [(None, 0)]
    await world.wait(minutes=2)
    assert await world.sql(RESULT) == [("timed-out", 0)]

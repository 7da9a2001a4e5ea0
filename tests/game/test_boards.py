"""What the core offers any mode: a board for each side, and one load."""

from dataclasses import replace
from datetime import timedelta
from unittest.mock import patch

import discord
import pytest

from bot.features.matches.model.match import Match
from bot.game import clocks, games, round, showing
from bot.game.model.clock import Pace
from bot.game.model.location import Board, Location
from bot.game.model.seat import Player
from bot.game.store import games as stored_games
from bot.rules import Side, Square, Ultimate
from tests.simulated.world import tap_id

pytestmark = pytest.mark.real_languages


@pytest.fixture
async def apart(world):
    """A live match of Alice's here and Bob's in another server. Returns his channel and him."""
    server, channel = world.add_server("Away")
    bob = server.add_member(world.bob.user)
    await world.env.settle()
    now = world.env.now()
    places = {Side.X: (world.server, world.channel), Side.O: (server, channel)}
    game = Match(
        id="abc",
        server_id=world.server.id,
        seats=(Player(world.alice.id, "alice"), Player(bob.id, "bob")),
        position=Ultimate.start(),
        boards=tuple(
            replace(Board.at(Location(where.id, chat.id)), side=side)
            for side, (where, chat) in places.items()
        ),
        started_at=now,
        changed_at=now,
        pace=Pace.LIVE,
    ).with_fresh_clock(now)
    async with world.services.db.transaction() as sql:
        await round.begin_shown_by(sql, game, None)
    await world.wait(seconds=1)
    return channel, bob


async def test_a_move_on_one_board_is_shown_on_both(world, apart):
    channel, bob = apart
    await world.tap_move(world.alice, world.board(world.channel), Square.parse("e5"))
    await world.wait(seconds=1)
    await bob.slash(channel, "move", at="d4")
    await world.wait(seconds=1)
    for chat in (world.channel, channel):
        (board,) = world.live_boards(chat)
        assert world.position(board).record == "ultimate e5 d4"
    assert await world.sql("SELECT kind FROM jobs WHERE kind = 'board'") == []


async def test_each_player_is_pinged_only_on_their_own_board(world, apart):
    channel, bob = apart
    await world.alice.slash(world.channel, "move", at="e5")
    await world.wait(minutes=2)
    assert world.pinged(world.board(channel)) == [bob.id]
    assert (world.notified(bob), world.notified(world.alice)) == (1, 0)


async def test_each_board_is_in_its_players_language(world, apart):
    channel, bob = apart
    await bob.slash(channel, "preferences", language="de")
    await world.alice.slash(world.channel, "move", at="e5")
    await world.wait(seconds=1)
    assert "Your turn" in world.board(world.channel).content
    assert "am Zug" in world.board(channel).content


@pytest.mark.parametrize(("whose", "gain"), [("mover", 100), ("other", 0)])
async def test_only_an_outage_where_the_mover_plays_adds_time(world, apart, whose, gain):
    server_id = world.server.id if whose == "mover" else apart[1].guild.id
    before = (await games.load(world.services, "abc")).clock.deadline
    world.gateway_event("guild_unavailable", discord.Object(server_id))
    await world.wait(seconds=100)
    world.gateway_event("guild_available", discord.Object(server_id))
    await world.env.settle()
    after = (await games.load(world.services, "abc")).clock.deadline
    assert after - before == timedelta(seconds=gain)


@pytest.mark.parametrize(("subject", "is_stopped"), [("abc X", True), ("abc O", False)])
async def test_only_the_movers_failing_board_stops_the_clock(world, apart, subject, is_stopped):
    async with world.services.db.transaction() as sql:
        await clocks.stop(world.services, sql, subject, world.env.now())
    assert await world.sql("SELECT stopped_at NOT NULL FROM games") == [(is_stopped,)]


@pytest.mark.parametrize("opponent", ["computer", "member"])
async def test_a_tap_loads_its_game_once(world, opponent):
    if opponent == "member":
        await world.start_match()
    else:
        await world.alice.slash(world.channel, "ultimate", level="easy")
    for label in ("d4–f6", "e5"):
        board = world.board(world.thread)
        with patch.object(stored_games, "_read", wraps=stored_games._read) as loads:
            await world.force_tap(world.alice, board, tap_id(board, label))
        assert loads.call_count == 1
    assert world.position(world.board(world.thread)).moves


async def test_a_game_that_has_changed_is_read_again(world):
    await world.start_match()
    ((game_id,),) = await world.sql("SELECT id FROM games")
    held = await games.load(world.services, game_id)
    await world.play_match(world.thread, "e5")
    assert (await games.latest(world.services, held)).position.record == "ultimate e5"

    stale = await games.load(world.services, game_id)
    await showing.save(world.services, stale, replace(stale.board, message_id=7))
    moved, _ = await round.move(world.services, stale, world.bob.id, "d4")
    assert (await games.latest(world.services, moved)).board.message_id == 7


async def test_moving_a_match_that_has_just_ended_gives_it_no_clock(world):
    await world.start_match()
    await world.play_match(world.thread, "e5 d4")
    ((game_id,),) = await world.sql("SELECT id FROM games")
    game = await games.load(world.services, game_id)
    await round.resign(world.services, game, world.bob.id)
    here = Board.at(Location(world.server.id, world.channel.id))
    await showing.relocate(world.services, game, here, Player(world.alice.id, "alice"))
    assert await world.sql("SELECT ending, deadline FROM games") == [("resigned", None)]


@pytest.mark.parametrize(("struck", "gain"), [("first", 600), ("second", 0)])
async def test_a_daily_opened_elsewhere_is_owed_only_its_own_outages(world, struck, gain):
    server, channel = world.add_server("Away")
    alice = server.add_member(world.alice.user)
    await world.alice.slash(world.channel, "daily")
    ((game_id, deadline),) = await world.sql("SELECT id, deadline FROM games")
    out = discord.Object(world.server.id if struck == "first" else server.id)
    for _ in range(2):
        world.gateway_event("guild_unavailable", out)
        await world.wait(minutes=5)
        world.gateway_event("guild_available", out)
        await alice.slash(channel, "daily")
    game = await games.load(world.services, game_id)
    assert game.clock.deadline.timestamp() - deadline == gain

"""Nobody gains points or sides in an arena by not playing, and everyone is told what happens."""

import pytest

from tests import games
from tests.features.tournaments.test_tournaments import (
    A_REAL_GAME,
    channel_of,
    create,
    play,
    play_then_resign,
    podiums,
    resign,
    under_way,
)
from tests.simulated.dailies import change
from tests.simulated.world import answer, labels, private

MOVES = {"ultimate": A_REAL_GAME, "quantum": games.QUANTUM_CYCLE.split()[1:5]}
"""The fewest that make a game count in full."""


async def points(world):
    query = "SELECT name, 2 * wins + draws FROM entrants JOIN members USING (player_id)"
    return dict(await world.sql(query))


async def paused(world):
    query = "SELECT name FROM entrants JOIN members USING (player_id) WHERE absence = 'paused'"
    return [name for (name,) in await world.sql(query)]


async def standings(world, member=None, channel=None):
    asked = (member or world.carol).slash(channel or world.channel, "tournament standings")
    return private(await asked)


@pytest.mark.parametrize("game", MOVES)
async def test_a_draw_that_is_agreed_early_scores_nothing(world, game):
    await create(world, world.alice, world.bob, game=game)
    for moves, each in ((MOVES[game][:2], 0), (MOVES[game][:-1], 0), (MOVES[game], 1)):
        thread = await play(world, world.alice, moves)
        await world.alice.click(world.board(thread), label="Offer draw")
        assert ("scores nothing" in world.board(thread).content) is (each == 0)
        await world.bob.click(world.board(thread), label="Accept draw")
        assert ("scores nothing" in world.board(thread).content) is (each == 0)
        assert await points(world) == {"alice": each, "bob": each}
        await world.wait(seconds=11)


@pytest.mark.parametrize("game", MOVES)
@pytest.mark.parametrize("how", ["resigning", "running out of time"])
async def test_giving_up_early_pauses_and_pays_an_opponent_once(world, game, how):
    message = await create(world, world.alice, world.bob, game=game, pace="blitz")
    for is_first in (True, False, False):
        thread = await play(world, world.bob, MOVES[game][:2])
        if world.to_move(thread) is world.alice:
            await play(world, world.bob, MOVES[game][2:3])
        if how == "resigning":
            asked = await world.bob.slash(thread, "resign")
            assert "it also pauses you" in private(asked)
            await world.confirm(world.bob, asked)
        else:
            await world.wait(seconds=31)
        assert ("adds no points" in world.board(thread).content) is not is_first
        assert (await points(world), await paused(world)) == ({"alice": 2, "bob": 0}, ["bob"])
        await world.bob.click(message, label="Join")
        await world.wait(seconds=11)
    await play(world, world.bob, MOVES[game])
    await resign(world, world.bob)
    assert (await points(world), await paused(world)) == ({"alice": 4, "bob": 0}, [])


async def test_an_early_win_scores_against_each_opponent_and_for_each_of_a_pair(world):
    message = await create(world, world.alice, world.bob)
    await resign(world, world.bob)
    for joiner, loser in ((world.bob, world.alice), (world.carol, world.carol)):
        await joiner.click(message, label="Join")
        await world.wait(seconds=11)
        await resign(world, loser)
    assert await points(world) == {"alice": 2, "bob": 4, "carol": 0}


async def test_sitting_out_a_first_move_is_a_walkover_and_uses_up_that_side(world):
    message = await create(world, world.alice, world.bob, world.carol, pace="blitz")
    x = world.to_move(world.thread)
    o = world.bob if x is world.alice else world.alice
    await world.play_match(world.thread, "e5")
    await world.wait(seconds=31)
    assert await points(world) == {x.user.name: 2, o.user.name: 0, "carol": 0}
    sides = dict(await world.sql("SELECT player_id, extra_xs FROM entrants"))
    assert (sides[x.id], sides[o.id], await paused(world)) == (1, -1, [o.user.name])
    assert "Join" in labels(world.reread(message))


@pytest.mark.parametrize("waiting", [[], ["carol"]])
async def test_the_last_board_offers_ten_seconds_to_leave(world, waiting):
    await create(world, world.alice, world.bob, *(getattr(world, name) for name in waiting))
    thread = await channel_of(world, world.alice)
    await play_then_resign(world, world.bob)
    await world.wait(seconds=9.5)
    assert await under_way(world) == []
    assert "You've left" in private(await world.alice.click(world.board(thread), label="Leave"))
    await world.wait(seconds=1)
    assert await under_way(world) == [{world.bob.id, world.carol.id}] * len(waiting)


@pytest.mark.parametrize("command", ["disqualify", "remove"])
async def test_someone_who_is_put_out_stays_out_until_reinstated(world, command):
    message = await create(world, world.alice, world.bob)
    await resign(world, world.bob)
    await change(world, command, player=world.alice)
    await world.alice.slash(world.channel, "daily")
    assert "taken you out" in private(await world.alice.click(message, label="Join"))
    await world.wait(seconds=4)
    assert "alice" not in world.reread(message).content
    await change(world, "reinstate", player=world.alice)
    await world.wait(seconds=4)
    assert "`#1` alice · **2**" in world.reread(message).content
    assert "You're in" in private(await world.alice.click(message, label="Join"))

    await change(world, command, player=world.alice)
    await world.wait(minutes=15)
    assert "Nobody in the standings has a point" in podiums(world)[0].content
    await change(world, "reinstate", player=world.alice)
    await world.wait(seconds=4)
    assert "alice · **2** (1 won, 0 drawn, 0 lost) 🥇" in world.reread(message).content

    await change(world, command, player=world.alice)
    await world.confirm(world.alice, await world.alice.slash(world.channel, "forget"))
    assert "taken you out" in private(await world.alice.click(await create(world), label="Join"))


async def test_a_disqualification_from_one_daily_leaves_tournaments_open(world):
    await change(world, "disqualify", player=world.alice, date="today")
    assert "alice" in world.reread(await create(world, world.alice)).content


async def test_standings_show_the_running_one_or_else_the_last_that_was_played(world):
    world.given_names = "First Second"
    await create(world, world.alice, world.bob, name="First")
    await resign(world, world.bob)
    await world.wait(minutes=15)
    await create(world, world.carol, name="Second")
    assert "## Second" in await standings(world)
    await world.manager.slash(world.channel, "tournament cancel")
    assert "## First" in await standings(world)


async def test_standings_are_kept_from_those_who_cannot_see_its_channel(world):
    await create(world, world.alice)
    lobby = world.server.create_text_channel("lobby")
    world.deny(world.channel, world.carol.id, view_channel=True)
    assert "alice" in await standings(world, world.bob, lobby)
    assert "a channel that you can't see" in await standings(world, world.carol, lobby)


async def test_the_players_of_a_cancelled_tournament_are_told_once(world):
    message = await create(world, world.alice, world.bob, world.carol)
    await world.carol.click(message, label="Leave")
    thread = world.thread
    await world.manager.slash(world.channel, "tournament cancel")
    await world.restart(seconds=5)
    await world.wait(minutes=1)
    (told,) = (post for post in world.posts(world.channel) if "is cancelled" in post.content)
    assert set(world.pinged(told)) == {world.alice.id, world.bob.id}
    assert "Cancelled" in answer(await world.bob.click(told, label="Standings")).content
    await resign(world, world.bob)
    assert "was cancelled, so this game counts for nothing" in world.board(thread).content


async def test_a_crowd_is_told_in_as_many_messages_as_its_pings_need(world):
    crowd = [world.add_member("someone") for _ in range(130)]
    await create(world, *crowd, wait=5)
    await world.manager.slash(world.channel, "tournament cancel")
    pinged = [each for post in world.posts(world.channel) for each in world.pinged(post)]
    assert sorted(pinged) == [each.id for each in crowd]

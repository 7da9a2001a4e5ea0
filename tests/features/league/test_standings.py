"""Medals, advice on joining a board, and what /stats counts."""

from tests.simulated.dailies import begin, board_text, play, strongly
from tests.simulated.world import private

MEDALS = set("🥇🥈🥉")


async def resign_daily(world, member):
    await world.confirm(member, await member.click(await begin(world, member), label="Resign"))


async def test_nobody_gets_a_medal_for_nothing(world):
    await world.manager.slash(world.channel, "settings announce", channel=world.channel)
    for member in (world.alice, world.bob):
        await resign_daily(world, member)
    for board in ("today", "week", "all-time"):
        shown = await board_text(world, world.alice, board)
        assert "bob" in shown
        assert not MEDALS & set(shown)
    await play(world, world.carol, strongly)
    assert MEDALS & set(await board_text(world, world.alice)) == {"🥇"}

    await world.wait(days=1)
    announcement = world.posts(world.channel)[-1].content
    assert "3 members played" in announcement
    (podium,) = (line for line in announcement.splitlines() if line.startswith("`#"))
    assert "carol" in podium


async def test_advice_on_joining_is_given_only_where_it_would_work(world):
    async def is_advised(member, board):
        return "to join" in await board_text(world, member, board)

    for board in ("today", "week", "month", "all-time", "streaks", "ultimate"):
        assert await is_advised(world.alice, board)
    assert not await is_advised(world.alice, "yesterday")

    await resign_daily(world, world.alice)
    assert not await is_advised(world.alice, "streaks")

    await begin(world, world.carol)
    await world.confirm(world.carol, await world.carol.slash(world.channel, "forget"))
    await world.manager.slash(world.channel, "settings disqualify", player=world.bob)
    for board in ("today", "week", "streaks"):
        assert not await is_advised(world.bob, board)
        assert await board_text(world, world.bob, board) == await board_text(
            world, world.carol, board
        )
    assert await is_advised(world.bob, "ultimate")


async def beat(world, winner, loser):
    await world.start_match(winner, loser)
    await world.play_match(world.thread, "e5 d4")
    await world.confirm(loser, await loser.slash(world.thread, "resign"))


async def test_stats_name_the_winner_and_say_where_they_count(world):
    await beat(world, world.alice, world.bob)
    await beat(world, world.alice, world.carol)
    head_to_head = "Ultimate: alice won 1, you won 0, 0 drawn"
    shown = private(await world.bob.slash(world.channel, "stats", player=world.alice))
    assert head_to_head in shown
    assert "this server only" in shown

    own = private(await world.alice.user.slash("stats"))
    assert "Members: 2 won" in own
    assert "every server" in own
    theirs = private(await world.bob.user.slash("stats", player=world.alice.user))
    assert head_to_head in theirs
    assert "Members" not in theirs

    server, channel = world.add_server("Abroad")
    abroad = private(await server.add_member(world.alice.user).slash(channel, "stats"))
    assert "No finished games" in abroad
    assert "this server only" in abroad

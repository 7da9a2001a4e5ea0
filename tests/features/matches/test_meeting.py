"""Open challenges that meet, blocks, and challenges that are declined again and again."""

import pytest

from tests.simulated.world import answer, labels, private


async def challenge(world, member, **terms):
    return await member.slash(world.channel, "challenge", **terms)


@pytest.mark.parametrize(
    ("first", "second", "meet"),
    [
        ({}, {}, True),
        ({"side": "X"}, {"side": "O"}, True),
        ({"anywhere": True}, {"anywhere": True}, True),
        ({"side": "X"}, {"side": "X"}, False),
        ({"side": "X"}, {}, False),
        ({"pace": "live"}, {}, False),
        ({"size": 4}, {"size": 3}, False),
        ({"games": 2}, {}, False),
    ],
)
async def test_open_challenges_meet_if_their_terms_agree(world, first, second, meet):
    await challenge(world, world.alice, **first)
    await challenge(world, world.bob, **second)
    assert (len(world.channel.threads), len(world.posts(world.channel))) == (meet, 2 - meet)
    if meet:
        assert {"alice", "bob"} <= set(world.board(world.thread).content.split())


async def test_one_that_expires_offers_the_computer_and_to_look_anywhere(world):
    posted = answer(await challenge(world, world.alice, game="quantum", pace="live"))
    await world.wait(minutes=11)
    expired = world.reread(posted)
    assert "\n" not in expired.content
    await world.alice.click(expired, label="Look anywhere")
    assert "here or anywhere" in world.posts(world.channel)[-1].content
    await world.alice.click(expired, label="Play the computer")
    assert "Quantum 3×3** · alice (X) vs the easy" in world.board(world.thread).content


async def test_a_block_is_silent_and_outlives_the_blocked_members_forget(world):
    await world.alice.slash(world.channel, "block", player=world.bob)
    await world.confirm(world.bob, await world.bob.slash(world.channel, "forget"))
    direct = answer(await challenge(world, world.bob, opponent=world.alice))
    assert (direct.flags.ephemeral, world.notified(world.alice)) == (False, 0)
    posted = answer(await challenge(world, world.alice))
    assert "for someone else" in private(await world.bob.click(posted, label="Accept"))
    await challenge(world, world.bob)
    assert world.channel.threads == []
    assert "bob" not in private(await world.alice.slash(world.channel, "block"))


async def test_blocks_are_listed_and_undone(world):
    assert "nobody" in private(await world.alice.slash(world.channel, "block"))
    assert "yourself" in private(
        await world.alice.slash(world.channel, "block", player=world.alice)
    )
    for other in (world.bob, world.carol):
        await world.alice.slash(world.channel, "block", player=other)
    assert "blocked them" in private(await challenge(world, world.alice, opponent=world.bob))
    listed = answer(await world.alice.slash(world.channel, "block"))
    await world.alice.click(listed, label="Unblock 1")
    listed = world.reread(listed)
    assert ("bob" in listed.content, labels(listed)) == (False, ["Unblock"])
    await challenge(world, world.bob, opponent=world.alice)
    assert world.notified(world.alice) == 1


async def test_an_arena_never_pairs_them(world):
    await world.alice.slash(world.channel, "block", player=world.bob)
    arena = answer(
        await world.manager.slash(world.channel, "tournament create", wait=0, pace="hour")
    )
    for member in (world.alice, world.bob):
        await member.click(world.reread(arena), label="Join")
    await world.wait(seconds=30)
    assert world.channel.threads == []
    await world.carol.click(world.reread(arena), label="Join")
    await world.wait(seconds=30)
    assert "carol" in world.board(world.thread).content


async def test_three_declines_stop_the_pings_for_a_week(world):
    async def pester(**then):
        posted = answer(await challenge(world, world.alice, opponent=world.bob))
        await world.bob.click(posted, label="Decline")
        await world.wait(**then)

    for _time in range(3):
        await pester(days=2)
    await world.confirm(world.alice, await world.alice.slash(world.channel, "forget"))
    await pester(days=7)
    assert world.notified(world.bob) == 3
    await pester(days=1)
    assert world.notified(world.bob) == 4

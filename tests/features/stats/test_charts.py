"""The charts of /stats, and results by side."""

import re

from tests.simulated.world import answer, controls, private


async def rated_loss(world, loser):
    """Returns the side that they had."""
    await world.start_match(side="random")
    side = "X" if world.to_move(world.thread) is loser else "O"
    await world.play_match(world.thread, "e5 d4")
    await world.confirm(loser, await loser.slash(world.thread, "resign"))
    await world.wait(days=1)
    return side


async def test_a_rating_is_charted_over_time_and_results_are_split_by_side(world):
    lost_as = [await rated_loss(world, world.bob) for _ in range(3)]
    puzzle = answer(await world.bob.slash(world.channel, "puzzle"))
    await world.confirm(world.bob, await world.bob.click(puzzle, label="Give up"))
    stats = answer(await world.alice.slash(world.channel, "stats", player=world.bob))
    for side in set(lost_as):
        assert f"As {side}: 0 won, 0 drawn, {lost_as.count(side)} lost" in stats.content
    now = re.search(r"rating (\d+)", stats.content)[1]
    alt = stats.attachments[0].description
    assert f"Ultimate rating. It goes from 1500 on 2 Mar 2026 to {now} on 4 Mar 2026." in alt

    await world.choose(world.alice, stats, "Ultimate puzzle rating")
    stats = world.reread(stats)
    assert "## bob" in stats.content
    assert "from 1000 on 5 Mar" in stats.attachments[0].description
    assert [each.label for each in controls(stats)[0].options] == ["Ultimate rating"]

    other, channel = world.add_server("Other")
    visitor = other.add_member(world.alice.user)
    forged = f"1:chart:{world.bob.id}:matches:ultimate"
    there = answer(await visitor.slash(channel, "stats"))
    shown = await world.force_tap(visitor, there, forged)
    assert "Ultimate rating" not in answer(shown).attachments[0].description
    assert "puzzle rating" in private(shown)

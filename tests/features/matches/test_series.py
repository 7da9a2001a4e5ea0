"""Series, the running score of rematches, and taking a move back."""

import pytest

from tests.simulated.world import answer, labels, private


def board(world):
    return world.board(world.thread)


async def lose(world, loser):
    await world.play_match(world.thread, "e5 d4")
    await world.confirm(loser, await loser.slash(world.thread, "resign"))


async def go_on(world):
    for member in (world.alice, world.bob):
        await member.click(board(world), label="Next game")


async def test_sides_alternate_once_both_tap_and_it_ends_when_decided(world):
    await world.start_match(games=4)
    await lose(world, world.bob)
    assert "Game 1 of 4: alice **1** · bob **0**" in board(world).content
    assert "isn't your game" in private(await world.carol.click(board(world), label="Next game"))
    for _twice in range(2):
        await world.alice.click(board(world), label="Next game")
    assert "alice wants another game" in board(world).content
    await world.bob.click(board(world), label="Next game")
    assert world.to_move(world.thread) is world.bob
    await lose(world, world.bob)
    await go_on(world)
    assert world.to_move(world.thread) is world.alice
    await lose(world, world.bob)
    assert "**The series is over:** alice **3** · bob **0**" in board(world).content
    assert (labels(board(world))[0], len(world.channel.threads)) == ("Rematch", 1)


async def test_a_draw_is_half_a_point(world):
    await world.start_match(games=2)
    await world.play_match(world.thread, "e5 d4")
    await world.alice.click(board(world), label="Offer draw")
    await world.bob.click(board(world), label="Accept draw")
    await go_on(world)
    await lose(world, world.alice)
    assert "over:** bob **1½** · alice **½**" in board(world).content


@pytest.mark.parametrize("outage", [0, 60])
async def test_the_time_to_go_on_runs_out_but_not_in_an_outage(world, outage):
    await world.start_match(games=2, pace="live")
    await lose(world, world.bob)
    await world.restart(minutes=outage)
    await world.wait(minutes=9)
    assert "Next game" in labels(board(world))
    await world.wait(minutes=2)
    assert "The series is over" in board(world).content


async def test_rematches_keep_a_running_score(world):
    await world.start_match()
    for loser in (world.bob, world.bob):
        await lose(world, loser)
        offer = answer(await world.alice.click(board(world), label="Rematch"))
        await world.bob.click(offer, label="Accept")
    assert "So far: alice **2** · bob **0**" in board(world).content


@pytest.mark.parametrize(("played", "left"), [("e5 d4 a1", "e5 d4"), ("e5 d4 a1 b2", "e5 d4")])
async def test_a_move_is_taken_back_if_the_opponent_allows(world, played, left):
    await world.start_match()
    await world.play_match(world.thread, played)
    await world.alice.click(board(world), label="Take back")
    assert "stands" in private(await world.alice.click(board(world), label="Allow take back"))
    await world.bob.click(board(world), label="Allow take back")
    assert world.position(board(world)).record == f"ultimate {left}"
    assert world.to_move(world.thread) is world.alice


async def test_a_move_declines_it_and_a_rated_match_has_none(world):
    await world.start_match()
    await world.play_match(world.thread, "e5")
    assert "haven't moved" in private(await world.bob.click(board(world), label="Take back"))
    await world.alice.click(board(world), label="Take back")
    await world.play_match(world.thread, "d4")
    assert "Allow take back" not in labels(board(world))
    await world.start_match(side="random")
    await world.play_match(world.thread, "e5")
    assert "Take back" not in labels(board(world))

"""/play, and where each of its buttons leads."""

import pytest

from tests import games
from tests.simulated.dailies import scored
from tests.simulated.world import answer, controls, labels, private


async def lobby(world, member):
    shown = answer(await member.slash(world.channel, "play"))
    assert shown.flags.ephemeral
    return shown


@pytest.mark.parametrize(
    ("label", "variant", "words"),
    [
        ("Ultimate Daily", "ultimate", "Daily, 2 March"),
        ("Quantum Daily", "quantum4", "Quantum Daily"),
        ("Ultimate: easy", "ultimate", "easy computer"),
        ("Quantum: easy", "quantum3", "easy computer"),
        ("Ultimate puzzle", "ultimate", "Find the win"),
    ],
)
async def test_a_board_is_one_tap_away(world, label, variant, words):
    await world.play_in_place()
    await world.alice.click(await lobby(world, world.alice), label=label)
    (board,) = [m for m in world.channel.history(viewer=world.alice) if m.attachments]
    assert world.position(board).variant == variant
    assert words in board.content


async def test_only_the_turns_that_wait_for_this_member_are_listed(world):
    await world.start_match()
    assert "Waiting for you" not in (await lobby(world, world.bob)).content
    shown = await lobby(world, world.alice)
    assert "bob" in shown.content
    assert labels(shown)[0] == "Resume"


async def test_a_finished_daily_shows_its_score(world):
    await scored(world, world.alice, 110)
    assert "**Ultimate Daily** · ✅ 110 points" in (await lobby(world, world.alice)).content
    assert "✅" not in (await lobby(world, world.bob)).content


async def test_the_computer_rises_with_the_member(world, script):
    await world.play_in_place()
    await world.alice.slash(world.channel, "ultimate", level="easy")
    for move in script(games.ULTIMATE_X_WINS)[::2]:
        await world.alice.slash(world.channel, "move", at=str(move))
    assert {"Ultimate: casual", "Quantum: easy"} <= set(labels(await lobby(world, world.alice)))


async def test_a_friend_is_picked_from_the_members(world):
    shown = await lobby(world, world.alice)
    await world.alice.click(shown, label="Play a friend")
    shown = world.reread(shown)
    await world.alice.select(shown, [world.bob], custom_id=controls(shown)[0].custom_id)
    (challenge,) = world.posts(world.channel)
    assert world.pinged(challenge) == [world.bob.id]
    assert "Decline" in labels(challenge)


async def test_anyone_can_be_challenged(world):
    shown = await lobby(world, world.alice)
    await world.alice.click(shown, label="Play a friend")
    await world.alice.click(world.reread(shown), label="Let anyone accept")
    (challenge,) = world.posts(world.channel)
    await world.carol.click(challenge, label="Accept")
    assert "carol" in world.board(world.thread).content


async def test_help_leads_with_it(world):
    helped = await world.alice.slash(world.channel, "help")
    assert private(helped).index("`/play`") < private(helped).index("`/ultimate`")
    assert labels(answer(helped))[:2] == ["Play", "Learn"]
    await world.alice.click(answer(helped), label="Play")
    assert "What will you play?" in world.reread(answer(helped)).content

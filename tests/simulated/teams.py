"""Playing team games in tests."""

from tests.simulated.world import answer, private

ROUND_SECONDS = 300


async def begin(world, member=None, **options):
    return answer(await (member or world.alice).slash(world.channel, "team", **options))


def board(world):
    return world.board(world.channel)


def moves(world):
    return [*map(str, world.position(board(world)).moves)]


async def vote(world, member, move):
    return private(await member.slash(world.channel, "move", at=str(move)))


async def play_round(world, move, *members):
    for member in members or [world.alice]:
        assert "You voted" in await vote(world, member, move)
    await world.wait(seconds=ROUND_SECONDS + 1)

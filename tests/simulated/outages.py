"""A match with its clock running, and a Discord that fails around it."""

import re
from contextlib import asynccontextmanager

from bot.game import games

RESULT = "SELECT ending, (SELECT count(*) FROM rating_changes) FROM games"


@asynccontextmanager
async def api_failing(world, paths=("*",)):
    for path in paths:
        world.env.inject_error("*", path, status=503, times=None)
    yield
    world.backend.faults.clear()


async def live_match(world, game="ultimate"):
    """Rated, and past the point at which running out of time would abort it."""
    await world.start_match(side="random", pace="live", game=game)
    await world.play_match(world.thread, "e5 d4" if game == "ultimate" else "a1-b1 c1-c3")
    return world.to_move(world.thread)


def seconds_shown(world):
    shown = re.search(r"<t:(\d+):R>", world.board(world.thread).content)
    return int(shown[1]) - world.env.now().timestamp()


async def seconds_left(world):
    """On the clock of the only game, which may be more than its board shows."""
    ((game_id,),) = await world.sql("SELECT id FROM games")
    game = await games.load(world.services, game_id)
    return game.clock.time_left(world.env.now()).total_seconds()

"""Where a tournament's games go when Discord will make no more threads."""

import discord
import pytest
from simcord.http import router

from bot.chat import permissions

THREADS = """SELECT channel_id FROM games JOIN boards ON game_id = id
    WHERE ending IS NULL ORDER BY games.rowid"""


@pytest.fixture
async def members(world):
    """Four, in two games with a thread each."""
    # The simulator wrongly wants Manage Channels to rename the bot's own thread.
    world.grant(permissions.EVERYTHING | discord.Permissions(manage_channels=True))
    members = [world.alice, world.bob, world.carol, world.add_member("dave")]
    options = {"wait": 1, "minutes": 60, "pace": "hour"}
    created = await world.manager.slash(world.channel, "tournament create", **options)
    for member in members:
        await member.click(created.response, label="Join")
    await world.wait(seconds=65)
    return members


@pytest.fixture
def limited(members, monkeypatch):
    dispatch = router.dispatch

    def refuse_threads(backend, method, path, **request):
        if path.endswith("/threads"):
            raise discord.RateLimited(280)
        return dispatch(backend, method, path, **request)

    monkeypatch.setattr(router, "dispatch", refuse_threads)


def playing_in(world, members, thread):
    return [m for m in members if f"{m.user.name} (" in world.board(thread).content]


async def finish(world, members, thread):
    """After enough moves for the result to be an ordinary one."""
    for _ in range(10):
        board = world.board(thread)
        mover = next(m for m in members if f"Your turn, {m.mention}" in board.content)
        await mover.slash(thread, "move", at=str(world.position(board).legal_moves[0]))
    await world.confirm(mover, await mover.slash(thread, "resign"))


@pytest.mark.real_languages  # The interpreter would change the name that the bot compares.
async def test_new_games_take_the_idle_threads_one_each(world, members, limited):
    threads = world.channel.threads
    for _ in range(3):
        for thread in threads:
            await finish(world, members, thread)
        await world.wait(seconds=20)
        assert sorted(await world.sql(THREADS)) == [(thread.id,) for thread in threads]
    assert world.live_boards(world.channel) == []
    for thread in threads:
        stored, players = world.backend.channels[thread.id], playing_in(world, members, thread)
        assert stored.name == "Ultimate · an hour a move · unrated · tournament"
        assert set(world.pinged(world.board(thread))) == {player.id for player in players}
        assert {player.id for player in players} <= set(stored.thread_members)
    renamings = [r for r in world.env.http_requests if r.method == "PATCH" and "name" in r.json]
    assert len(renamings) == len(threads)


@pytest.mark.parametrize("fate", ["locked", "deleted", "not renamed"])
async def test_a_thread_that_is_busy_or_unfit_is_never_taken(world, members, limited, fate):
    busy, idle = world.channel.threads
    await finish(world, members, idle)
    if fate == "deleted":
        world.backend.delete_channel(idle.id)
    elif fate == "locked":
        world.backend.edit_channel(idle.id, {}, thread_metadata={"locked": True})
    else:
        world.env.inject_error("PATCH", f"/channels/{idle.id}", status=403, code=50013)
    await world.wait(seconds=20)
    assert await world.sql(THREADS) == [(busy.id,), (world.channel.id,)]

from datetime import timedelta

import pytest

from bot.features.privacy.play import forgetting, purging
from bot.game import servers
from bot.game.model.outages import OnShard
from tests.simulated.dailies import begin, board_text, change, play
from tests.simulated.world import private

MONTH = timedelta(days=30)


async def gone(world):
    return await world.as_the_bot(purging.gone_for, MONTH)


async def purge(world, listed):
    shares = []
    erased = await world.as_the_bot(purging.erase, listed, shares.append)
    await world.as_the_bot(
        forgetting.overwrite_erased,
    )
    assert shares == sorted(shares)
    return erased


async def test_a_server_is_erased_and_its_members_keep_what_they_have_elsewhere(world):
    zelda = world.add_member("zelda-only-here")
    server, channel = world.add_server("Away")
    alice_away = server.add_member(world.alice.user)
    await play(world, zelda)
    await play(world, world.alice)
    await begin(world, alice_away, channel)
    await world.start_match(world.alice, zelda, side="random")
    await change(world, "timezone", zone="Berlin")
    await change(world, "ban", player=world.carol)
    arena = (await world.manager.slash(world.channel, "tournament create")).response.message
    await world.bob.click(arena, label="Join")
    before = await board_text(world, alice_away, "all-time", channel)

    await world.as_the_bot(servers.leave, world.server.id)
    await world.wait(days=29)
    assert await gone(world) == []
    await world.wait(days=2)
    assert await purge(world, await gone(world)) == 1

    stored = b"".join(file.read_bytes() for file in world.database.parent.glob("*.db*"))
    for erased in (world.server, world.channel, zelda, world.bob, world.carol):
        assert erased.id.to_bytes(8) not in stored
        assert str(erased.id).encode() not in stored
    assert b"zelda" not in stored
    assert await world.sql("PRAGMA foreign_key_check") == []
    assert "alice" in before
    assert await board_text(world, alice_away, "all-time", channel) == before
    assert "Daily" in private(await alice_away.slash(channel, "history"))
    assert await gone(world) == []


async def test_a_server_that_left_while_the_bot_was_away_is_dated_from_the_next_start(world):
    await world.as_the_bot(servers.note_listed, OnShard(0, 1), [])
    left_at = world.env.now()
    await world.wait(days=20)
    await world.as_the_bot(servers.note_listed, OnShard(0, 1), [])
    await world.wait(days=11)
    (listed,) = await gone(world)
    assert listed.id == world.server.id
    assert abs(listed.left_at - left_at) < timedelta(seconds=1)


@pytest.mark.parametrize("sign_of_life", ["invited back", "a game"])
async def test_a_server_that_is_in_use_is_left(world, sign_of_life):
    await world.as_the_bot(servers.leave, world.server.id)
    await world.wait(days=31)
    listed = await gone(world)
    assert len(listed) == 1
    if sign_of_life == "invited back":
        await world.restart(seconds=1)
        assert await purge(world, listed) == 0
    else:
        await begin(world, world.alice)
    assert await gone(world) == []

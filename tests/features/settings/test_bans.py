"""Bans by a server's managers, and by the host."""

from bot.game import bans
from tests.simulated.dailies import begin, board_text, change, scored
from tests.simulated.world import answer, labels, private

ENDINGS = "SELECT kind, ending, iif(winner = 'X', x_id, iif(winner = 'O', o_id, NULL)) FROM games"


async def ban_everywhere(world, banned):
    await world.as_the_bot(bans.ban_everywhere, banned.id)
    await world.wait(seconds=1)


async def match_under_way(world, x, o):
    await world.start_match(x, o)
    for mover, move in ((x, "e5"), (o, "d4"), (x, "b2")):
        await mover.slash(world.thread, "move", at=move)


async def help_for(member, channel):
    return private(await member.slash(channel, "help"))


def elsewhere(world, member):
    server, channel = world.add_server("Away")
    return server.add_member(member.user), channel


async def test_a_member_is_kept_out_of_one_server_until_reinstated(world):
    await scored(world, world.alice, 120)
    board = await begin(world, world.alice)
    assert "can no longer use" in private(await change(world, "ban", player=world.alice))
    await world.restart(minutes=1)
    assert "managers have banned you" in await help_for(world.alice, world.channel)
    assert "managers have banned you" in private(await world.alice.click(board, label="Share"))
    assert "**Play**" in await help_for(*elsewhere(world, world.alice))
    challenged = await world.bob.slash(world.channel, "challenge", opponent=world.alice)
    assert "can't be challenged" in private(challenged)
    assert "alice" not in await board_text(world, world.bob)
    assert f"{world.alice.mention} · banned" in private(await change(world, "reinstate"))

    await change(world, "reinstate", player=world.alice)
    assert "**Play**" in await help_for(world.alice, world.channel)
    assert "alice" in await board_text(world, world.bob)


async def test_their_opponents_win_there_and_nothing_else_is_touched(world):
    await match_under_way(world, world.alice, world.bob)
    thread = world.thread
    await world.alice.slash(world.channel, "ultimate")
    await begin(world, world.alice)
    waiting = answer(await world.alice.slash(world.channel, "challenge"))
    away, channel = elsewhere(world, world.alice)
    await away.slash(channel, "quantum")
    waiting_away = answer(await away.slash(channel, "challenge"))

    await change(world, "ban", player=world.alice)
    await world.wait(seconds=11)
    assert [row[1:] for row in await world.sql(f"{ENDINGS} ORDER BY rowid")] == [
        ("resigned", world.bob.id),
        ("aborted", None),
        (None, None),
        (None, None),
    ]
    assert "bob won" in world.board(thread).content
    assert labels(world.reread(waiting)) == []
    assert labels(world.reread(waiting_away)) != []


async def test_a_manager_wins_nothing_by_banning_their_opponent(world):
    await match_under_way(world, world.alice, world.manager)
    await change(world, "ban", player=world.alice)
    await world.wait(seconds=1)
    assert [row[1:] for row in await world.sql(ENDINGS)] == [("aborted", None)]


async def test_no_manager_or_bot_can_be_banned(world):
    for target in (world.manager, world.add_manager(world.server)):
        assert "can't be banned" in private(await change(world, "ban", player=target))
    assert "a bot" in private(await change(world, "ban", player=world.bot_member))
    assert await world.sql("SELECT * FROM bans") == []


async def test_forget_works_for_the_banned_and_lifts_nothing(world):
    await begin(world, world.alice)
    await change(world, "ban", player=world.alice)
    await ban_everywhere(world, world.alice)
    asked = await world.alice.slash(world.channel, "forget")
    assert "banned" not in private(await world.alice.click(answer(asked), label="Cancel"))
    asked = await world.alice.slash(world.channel, "forget")
    assert "erased" in private(await world.confirm(world.alice, asked))
    await world.restart(minutes=1)
    stored = b"".join(file.read_bytes() for file in world.database.parent.glob("*.db*"))
    assert world.alice.id.to_bytes(8) not in stored
    assert "host has banned you" in await help_for(world.alice, world.channel)

    assert await bans.lift_everywhere(world.services, world.alice.id)
    await bans.reload(world.services)
    assert "managers have banned you" in await help_for(world.alice, world.channel)
    await change(world, "reinstate", player=world.alice)
    assert "**Play**" in await help_for(world.alice, world.channel)


async def test_the_hosts_ban_ends_a_members_matches_and_reminder_everywhere(world):
    await match_under_way(world, world.alice, world.bob)
    await world.alice.slash(world.channel, "preferences", reminder=True)
    await ban_everywhere(world, world.alice)
    assert [row[1:] for row in await world.sql(ENDINGS)] == [("resigned", world.bob.id)]
    assert await world.sql("SELECT * FROM daily_reminders") == []
    assert await world.sql("SELECT * FROM servers WHERE server_id = ?", world.alice.id) == []
    assert "host has banned you" in await help_for(*elsewhere(world, world.alice))
    await change(world, "ban", player=world.alice)
    await change(world, "reinstate", player=world.alice)
    assert "host has banned you" in await help_for(world.alice, world.channel)


async def test_a_banned_server_falls_silent_and_nobody_there_loses(world):
    await match_under_way(world, world.alice, world.bob)
    await change(world, "announce")
    await ban_everywhere(world, world.server)
    assert [row[1:] for row in await world.sql(ENDINGS)] == [("aborted", None)]
    assert "turned it off in this server" in await help_for(world.carol, world.channel)
    assert "**Play**" in await help_for(*elsewhere(world, world.carol))
    posted = len(world.posts(world.channel))
    await world.wait(days=2)
    assert len(world.posts(world.channel)) == posted

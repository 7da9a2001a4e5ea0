"""Tournaments on a simulated clock. `make faults` has a crowded one against the real process."""

import pytest

from tests import games
from tests.simulated.world import answer, labels, private, tap_id

SUMS = "SELECT player_id, 2 * wins + draws, absence NOT NULL FROM entrants"
A_REAL_GAME = games.ULTIMATE_X_WINS.split()[1:11]


async def create(world, *members, **options):
    options = {"wait": 0, "minutes": 15, "pace": "hour"} | options
    message = answer(await world.manager.slash(world.channel, "tournament create", **options))
    for member in members:
        assert "You're in" in private(await member.click(message, label="Join"))
    await world.wait(seconds=4)
    return message


async def under_way(world):
    query = "SELECT x_id, o_id FROM games WHERE ending IS NULL ORDER BY rowid"
    return [set(row) for row in await world.sql(query)]


async def channel_of(world, member):
    query = """
        SELECT channel_id FROM games JOIN boards ON game_id = id
        WHERE ending IS NULL AND ? IN (x_id, o_id)"""
    ((channel_id,),) = await world.sql(query, member.id)
    return next(c for c in (world.channel, *world.channel.threads) if c.id == channel_id)


async def resign(world, member):
    await world.confirm(member, await member.slash(await channel_of(world, member), "resign"))


async def play_then_resign(world, member):
    """Late enough to be an ordinary loss."""
    await play(world, member, A_REAL_GAME)
    await resign(world, member)


async def play(world, member, moves):
    channel = await channel_of(world, member)
    for move in moves:
        mover = next(
            each
            for each in (world.alice, world.bob, world.carol, member)
            if f"Your turn, {each.mention}" in world.board(channel).content
        )
        await mover.slash(channel, "move", at=move)
    return channel


def podiums(world):
    return [post for post in world.posts(world.channel) if "is over" in post.content]


async def test_an_arena_from_its_creation_to_its_podium(world):
    message = await create(world, world.alice, world.bob, wait=5)
    assert "**Starts" in world.reread(message).content
    assert await under_way(world) == []
    await world.wait(minutes=5)
    board = world.board(world.thread)
    assert set(world.pinged(board)) == {world.alice.id, world.bob.id}
    assert "an hour a move · unrated · tournament" in board.content

    await play_then_resign(world, world.bob)
    await world.wait(minutes=16)
    first, second = await world.sql("SELECT x_id, o_id FROM games ORDER BY rowid")
    assert second == first[::-1]
    assert "No more pairings" in world.reread(message).content
    assert "has ended" in private(
        await world.force_tap(world.carol, message, tap_id(message, "Join"))
    )
    assert podiums(world) == []

    await resign(world, world.bob)
    await world.restart(minutes=1)
    await world.wait(seconds=4)
    (podium,) = podiums(world)
    assert podium.content.splitlines()[1] == "`#1` alice · **4** (2 won, 0 drawn, 0 lost) 🥇"
    assert await under_way(world) == []
    assert labels(world.reread(message)) == ["Standings"]
    assert "__bob__ · **0**" in private(
        await world.bob.slash(world.channel, "tournament standings")
    )
    assert "Members: 2 won" in private(await world.alice.slash(world.channel, "stats"))


async def test_resume_takes_a_pairing_out_of_its_locked_thread(world):
    await create(world, world.alice, world.bob)
    old = world.thread
    mover = world.to_move(old)
    world.backend.edit_channel(old.id, {}, thread_metadata={"locked": True})
    await mover.click(answer(await mover.slash(world.channel, "games")), label="Resume")
    assert world.thread.id != old.id
    assert world.to_move(world.thread) is mover


async def test_only_a_manager_creates_or_cancels_and_there_is_one_at_a_time(world):
    assert "had no tournament" in private(
        await world.bob.slash(world.channel, "tournament standings")
    )
    assert "Manage Server" in private(await world.bob.slash(world.channel, "tournament create"))
    message = await create(world, world.alice, world.bob)
    assert "already has" in private(await world.manager.slash(world.channel, "tournament create"))
    assert "Manage Server" in private(await world.bob.slash(world.channel, "tournament cancel"))
    await world.manager.slash(world.channel, "tournament cancel")
    await resign(world, world.bob)
    await world.wait(minutes=20)
    assert "Cancelled" in world.reread(message).content
    assert (await under_way(world), podiums(world)) == ([], [])
    assert [points for _, points, _ in await world.sql(SUMS)] == [0, 0]
    assert "Join" in labels(await create(world))


async def test_a_no_show_is_paused_and_their_opponent_goes_on(world):
    message = await create(world, world.alice, world.bob, world.carol, pace="blitz")
    thread = world.thread
    x = world.to_move(thread)
    o = world.bob if x is world.alice else world.alice
    await world.play_match(thread, "e5")
    await world.wait(seconds=31)
    assert f"{o.user.name} is paused" in world.board(thread).content
    await world.wait(seconds=10)
    assert await under_way(world) == [{x.id, world.carol.id}]
    assert (
        f"{o.user.name} · **0** (0 won, 0 drawn, 1 lost) · paused" in world.reread(message).content
    )

    own = answer(await o.click(world.board(thread), label="Standings"))
    await o.click(own, label="Join")
    assert await world.sql(f"{SUMS} WHERE absence NOT NULL") == []


async def test_two_who_have_just_played_wait_a_moment_for_others(world):
    dave = world.add_member("dave")
    await create(world, world.alice, world.bob, world.carol, dave)
    await play_then_resign(world, world.bob)
    await world.wait(seconds=5)
    await play_then_resign(world, dave)
    await world.wait(seconds=9)
    assert await under_way(world) == []
    await world.wait(seconds=2)
    assert await under_way(world) == [{world.alice.id, world.carol.id}, {world.bob.id, dave.id}]
    await play_then_resign(world, dave)
    await world.wait(seconds=19)
    assert len(await under_way(world)) == 2


async def test_leaving_lets_the_game_count_and_ends_the_pairings(world):
    message = await create(world, world.alice, world.bob)
    assert "haven't joined" in private(await world.carol.click(message, label="Leave"))
    await world.alice.click(message, label="Leave")
    await play_then_resign(world, world.bob)
    await world.wait(seconds=11)
    assert await under_way(world) == []
    assert await world.sql(SUMS) == [(world.alice.id, 2, 1), (world.bob.id, 0, 0)]


@pytest.mark.parametrize("how", ["forget", "remove"])
async def test_someone_who_is_erased_or_removed_leaves_the_standings(world, how):
    message = await create(world, world.alice, world.bob)
    if how == "forget":
        await world.confirm(world.bob, await world.bob.slash(world.channel, "forget"))
        assert await world.sql("SELECT player_id FROM entrants") == [(world.alice.id,)]
    else:
        await world.manager.slash(world.channel, "settings remove", player=world.bob)
        await resign(world, world.bob)
    await world.wait(seconds=10)
    assert "alice · **2**" in world.reread(message).content
    assert "bob" not in world.reread(message).content
    assert await under_way(world) == []


async def test_a_lone_entrant_wins_nothing(world):
    await create(world, world.alice)
    await world.wait(minutes=15)
    (podium,) = podiums(world)
    assert "no winner" in podium.content


async def test_it_starts_late_after_an_outage_and_ends_on_time(world):
    await create(world, world.alice, world.bob, wait=5)
    await world.restart(minutes=15)
    await world.wait(seconds=1)
    assert len(await under_way(world)) == 1
    await world.wait(minutes=5)
    await resign(world, world.bob)
    assert len(podiums(world)) == 1


async def test_a_deleted_message_comes_back_and_a_deleted_channel_cancels(world):
    message = await create(world, world.alice, wait=5)
    world.backend.delete_message(world.channel.id, message.id)
    await world.wait(minutes=5)
    (again,) = (post for post in world.posts(world.channel) if "has started" not in post.content)
    await world.bob.click(again, label="Join")
    world.backend.delete_channel(world.thread.id)
    world.backend.delete_channel(world.channel.id)
    await world.wait(hours=2)
    assert await world.sql("SELECT stage FROM tournaments") == [("cancelled",)]
    assert await world.sql("SELECT ending FROM games") == [("aborted",)]


async def test_losing_a_permission_holds_up_neither_the_end_nor_the_podium(world):
    world.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await create(world, world.alice, world.bob, pace="live")
    await world.wait(minutes=16)
    assert await world.sql("SELECT stage FROM tournaments") == [("finished",)]
    assert await world.sql("SELECT ending FROM games") == [("aborted",)]
    world.backend.faults.clear()
    await world.wait(minutes=10)
    assert len(podiums(world)) == 1


async def test_standings_too_old_to_edit_are_posted_anew(world):
    message = await create(world, world.alice, wait=100)
    world.env.inject_error("PATCH", f"*/messages/{message.id}", status=429, code=30046, times=None)
    await world.bob.click(message, label="Join")
    await world.wait(seconds=4)
    (again,) = world.posts(world.channel)
    assert "bob" in again.content


async def test_a_cancelled_tournaments_game_is_finished_before_the_next_one_pairs(world):
    await create(world, world.alice, world.bob)
    await world.manager.slash(world.channel, "tournament cancel")
    await create(world, world.alice, world.carol)
    assert await under_way(world) == [{world.alice.id, world.bob.id}]
    await resign(world, world.bob)
    assert await under_way(world) == [{world.alice.id, world.carol.id}]


async def test_without_threads_games_are_played_in_place(world):
    await world.play_in_place()
    await create(world, world.alice, world.bob, size=4)
    assert "Quantum 4×4" in world.board(world.channel).content
    assert world.channel.threads == []


@pytest.mark.parametrize("call", ["/channels/*/threads", "/channels/*/messages"])
async def test_a_crash_while_a_game_opens_leaves_one_thread_and_one_board(world, call):
    message = await create(world, world.alice)
    await world.die_at(call, lambda: world.send_tap(world.bob, message, tap_id(message, "Join")))
    await world.restart(seconds=5)
    await world.wait(seconds=20)
    (thread,) = world.channel.threads
    assert len(world.posts(thread)) == 1
    assert (world.notified(world.alice), world.notified(world.bob)) == (1, 1)


async def test_its_name_stays_text_and_its_size_is_limited(world, monkeypatch):
    monkeypatch.setattr("bot.features.tournaments.play.entering.ENTRANTS", 1)
    world.given_names = "everyone https"
    message = await create(world, world.alice, name="@everyone **[x](https://a.b)**\n# <@1>")
    heading = world.reread(message).content.splitlines()[0].replace("\u200b", "|")
    assert heading == r"## @|everyone \*\*\[x\](https:|//a.|b)\*\*\# <|@|1\>"
    assert "is full" in private(await world.bob.click(message, label="Join"))
    assert "You're in" in private(await world.alice.click(message, label="Join"))


@pytest.mark.parametrize("ending", ["finished", "cancelled"])
async def test_one_that_ended_after_a_restored_backup_crowns_nobody_again(world, ending):
    message = await create(world, world.alice, world.bob)
    backup = world.back_up()
    if ending == "cancelled":
        await world.manager.slash(world.channel, "tournament cancel")
    await world.wait(minutes=16 if ending == "finished" else 5)
    await play_then_resign(world, world.bob)
    await world.wait(minutes=5)
    posted, standings = len(world.posts(world.channel)), world.reread(message).content
    assert len(podiums(world)) == (ending == "finished")

    await world.restore(backup)
    await world.wait(days=1)
    assert len(world.posts(world.channel)) == posted
    assert world.reread(message).content == standings
    assert await world.sql("SELECT ending FROM games") == [("aborted",)]
    await create(world, world.carol)


async def test_one_that_is_still_running_goes_on_after_a_restore(world):
    await create(world, world.alice, world.bob, wait=5)
    await world.restore(world.back_up())
    await world.wait(minutes=21)
    await play_then_resign(world, world.bob)
    await world.wait(minutes=1)
    assert len(podiums(world)) == 1

import sqlite3
from contextlib import closing

from bot.game.store import writing
from tests.simulated.dailies import begin, board_text, play
from tests.simulated.world import answer, labels, private


def in_the_files(world):
    return b"".join(file.read_bytes() for file in world.database.parent.glob("*.db*"))


async def forget(world, member):
    return private(await world.confirm(member, await member.slash(world.channel, "forget")))


async def test_forget_erases_a_member_and_leaves_their_opponents_games_whole(world):
    zelda = world.add_member("zelda-the-forgotten")
    await play(world, zelda)
    await zelda.slash(world.channel, "quantum")
    solo = world.thread
    await zelda.slash(solo, "move", at="a1 b2")
    await world.start_match(zelda, world.bob, side="random")
    for move in ("e5", "d4"):
        mover = zelda if zelda.mention in world.board(world.thread).content else world.bob
        await mover.slash(world.thread, "move", at=move)
    pending = answer(await world.carol.slash(world.channel, "challenge", opponent=zelda))

    assert "erased" in await forget(world, zelda)
    await world.wait(minutes=1)

    stored = in_the_files(world)
    assert b"zelda" not in stored
    assert zelda.id.to_bytes(8) not in stored
    assert await world.sql("SELECT record, ending FROM games") == [("ultimate e5 d4", "resigned")]
    assert "resigned" in world.board(solo).content
    assert "bob won" in world.board(world.thread).content
    assert labels(world.reread(pending)) == []
    assert "Nobody is" in await board_text(world, world.bob)
    assert "Members: 1 won" in private(await world.bob.slash(world.channel, "stats"))
    assert "Someone resigned" in private(await world.bob.slash(world.channel, "review"))
    assert "erased" in private(await world.bob.click(world.board(world.thread), label="Rematch"))
    assert "No finished games" in private(await zelda.slash(world.channel, "stats"))


async def test_forget_needs_confirming(world):
    await begin(world, world.alice)
    await world.alice.click(
        answer(await world.alice.slash(world.channel, "forget")), label="Cancel"
    )
    assert await world.sql("SELECT ending FROM games") == [(None,)]


async def test_forget_gives_no_second_attempt_and_lifts_no_disqualification(world):
    await begin(world, world.alice)
    await world.manager.slash(world.channel, "settings disqualify", player=world.alice)
    await forget(world, world.alice)
    assert "one attempt a day" in private(await world.alice.slash(world.channel, "daily"))
    await world.restart(days=1, hours=2)
    assert await world.sql("SELECT * FROM spent_attempts") == []
    assert "disqualified" in (await play(world, world.alice)).content


async def test_neither_id_nor_name_is_left_in_the_files(world):
    await world.start_match(side="random")
    await world.play_match(world.thread, "e5 d4")
    await world.alice.slash(world.channel, "daily")
    await world.carol.slash(world.channel, "challenge", opponent=world.alice)
    await world.confirm(world.alice, await world.alice.slash(world.channel, "forget"))
    stored = in_the_files(world)
    assert world.bob.id.to_bytes(8) in stored
    assert world.alice.id.to_bytes(8) not in stored
    assert b"alice" not in stored


async def test_an_erasure_during_a_backup_is_finished_afterwards(world):
    await begin(world, world.alice)
    with closing(sqlite3.connect(world.database)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM members").fetchall()
        assert "erased" in await forget(world, world.alice)
        await world.wait(seconds=70)
    assert b"alice" in in_the_files(world)
    await world.wait(minutes=1)
    assert b"alice" not in in_the_files(world)


async def test_forget_erases_a_long_history_a_few_games_at_a_time(world, monkeypatch):
    monkeypatch.setattr(writing, "_ERASED_AT_ONCE", 2)
    zelda = world.add_member("zelda-the-forgotten")
    await play(world, zelda)
    for _ in range(3):
        await zelda.slash(world.channel, "quantum")
        await world.confirm(zelda, await zelda.slash(world.thread, "resign"))
    await world.start_match(zelda, world.bob, side="random")
    for move in ("e5", "d4"):
        mover = zelda if zelda.mention in world.board(world.thread).content else world.bob
        await mover.slash(world.thread, "move", at=move)
    await world.confirm(zelda, await zelda.slash(world.thread, "resign"))
    await world.wait(days=8)

    assert "erased" in await forget(world, zelda)
    assert zelda.id.to_bytes(8) not in in_the_files(world)
    assert await world.sql("SELECT record FROM games") == [("ultimate e5 d4",)]

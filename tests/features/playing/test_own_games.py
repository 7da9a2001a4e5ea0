"""Private practice, the next level, and /history."""

import re

import pytest

from tests import games
from tests.simulated.world import answer, labels, private, tap_id


async def resigned_game(world, member, channel=None, **options):
    """Played in place, with one move, since a game with none is aborted."""
    channel = channel or world.channel
    await member.slash(channel, "ultimate", level="easy", **options)
    await member.slash(channel, "move", at="e5")
    return answer(await world.confirm(member, await member.slash(channel, "resign")))


async def won_game(world, script, **options):
    await world.alice.slash(world.channel, "ultimate", **options)
    for move in script(games.ULTIMATE_X_WINS)[::2]:
        last = await world.alice.slash(world.channel, "move", at=str(move))
    return answer(last)


@pytest.mark.parametrize("how", ["option", "setting"])
@pytest.mark.parametrize("game", ["ultimate", "quantum"])
async def test_a_private_game_leaves_nothing_in_the_channel(world, game, how):
    if how == "setting":
        await world.manager.slash(world.channel, "settings private-practice", enabled=True)
    started = await world.alice.slash(
        world.channel, game, level="hard", side="O", private=how == "option"
    )
    board = world.reread(started.response.message)
    assert (started.followups, board.flags.ephemeral) == ([], True)
    assert "hard computer" in board.content
    await world.tap_move(world.alice, board, world.position(board).legal_moves[0])
    assert len(world.position(world.reread(board)).moves) >= 3
    assert "no game going" in private(await world.bob.slash(world.channel, "board"))

    asked = await world.alice.slash(world.channel, "resign")
    await world.confirm(world.alice, asked)
    final = world.reread(answer(asked))
    assert answer(await world.alice.click(final, label="Replay")).flags.ephemeral
    review = tap_id(final, "Review")
    assert "is private" in private(await world.force_tap(world.bob, final, review))
    await world.alice.click(final, label="Play again")
    assert "Your turn" in world.reread(final).content
    await world.wait(seconds=30)
    assert (world.posts(world.channel), world.channel.threads) == ([], [])


async def test_a_private_game_needs_no_permission_and_counts_towards_the_limit(world):
    world.deny(world.channel, send_messages=True)
    for _ in range(20):
        await world.alice.slash(world.channel, "quantum", level="easy", private=True)
    refused = await world.alice.slash(world.channel, "quantum", private=True)
    assert "20 games going" in private(refused)


async def test_play_again_follows_a_setting_made_since(world):
    await world.play_in_place()
    await resigned_game(world, world.alice)
    await world.manager.slash(world.channel, "settings private-practice", enabled=True)
    again = await world.alice.click(world.board(world.channel), label="Play again")
    assert "Your turn" in private(again)


async def test_a_win_offers_the_next_level_and_stats_show_the_highest(world, script):
    await world.play_in_place()
    assert "Try" not in " ".join(labels(await won_game(world, script, level="master")))
    final = await won_game(world, script, level="easy")
    assert "highest level beaten: **master**" in private(
        await world.alice.slash(world.channel, "stats")
    )
    await world.alice.click(final, label="Try casual")
    assert "casual computer" in world.board(world.channel).content
    assert labels(world.reread(final)) == ["Review", "Replay"]


async def test_a_loss_or_a_helped_win_beats_no_level(world, script):
    await world.play_in_place()
    await resigned_game(world, world.alice)
    assert labels(world.board(world.channel)) == ["Play again", "Learn", "Review", "Replay"]
    await won_game(world, script, level="easy")
    async with world.services.db.transaction() as sql:
        await sql.run("UPDATE games SET assisted = 1 WHERE winner = 'X' AND x_id NOT NULL")
    assert "beaten" not in private(await world.alice.slash(world.channel, "stats"))


async def test_history_reaches_every_game_and_its_review(world):
    await world.play_in_place()
    await resigned_game(world, world.alice)
    ((oldest,),) = await world.sql("SELECT id FROM games")
    async with world.services.db.transaction() as sql:
        await sql.run("CREATE TEMP TABLE copy AS SELECT * FROM games")
        for number in range(55):
            await sql.run("UPDATE copy SET id = ?, changed_at = changed_at + 1", (f"{number:x}",))
            await sql.run("INSERT INTO games SELECT * FROM copy")
            await sql.run(
                "INSERT INTO boards SELECT ?, '', 0, 0, NULL, 0, NULL, 0, NULL, 0, 0",
                (f"{number:x}",),
            )

    page, reviews = answer(await world.alice.slash(world.channel, "history")), []
    while True:
        page = world.reread(page)
        reviews += [tap_id(page, label) for label in labels(page) if label.startswith("Review")]
        if "Next" not in labels(page):
            break
        await world.alice.click(page, label="Next")
    assert "**alice** · 56 finished games · page 7 of 7" in page.content
    assert [tap.split(":")[2] for tap in reviews] == [*(f"{n:x}" for n in range(55)[::-1]), oldest]
    assert "**Review**" in private(await world.alice.click(page, label="Review 56"))


async def test_history_hides_what_is_private_secret_or_from_elsewhere(world):
    async def seen_by(member):
        told = private(await member.slash(world.channel, "history", player=world.alice))
        return re.findall(r"lost: (\w+)", told)

    await world.play_in_place()
    await resigned_game(world, world.alice)
    await resigned_game(world, world.alice, private=True)
    other, elsewhere = world.add_server("Other")
    await resigned_game(world, other.add_member(world.alice.user), elsewhere, private=True)
    async with world.services.db.transaction() as sql:
        await sql.run("UPDATE games SET private = 0 WHERE server_id = ?", (other.id,))
    await world.alice.slash(world.channel, "daily")
    await world.confirm(world.alice, await world.alice.slash(world.channel, "resign"))

    assert await seen_by(world.alice) == ["Daily", *["Ultimate"] * 3]
    await world.wait_until("2026-03-03T12:59:00+00:00")
    assert await seen_by(world.bob) == ["Ultimate"]
    await world.wait(minutes=2)
    assert await seen_by(world.bob) == ["Daily", "Ultimate"]


async def match_in(world, channel):
    """Alice's and Carol's, which Carol resigns. Returns its last board."""
    offered = await world.alice.slash(channel, "challenge", opponent=world.carol, side="X")
    await world.carol.click(offered.response, label="Accept")
    thread = channel.threads[-1]
    await world.play_match(thread, "e5 d4")
    await world.confirm(world.carol, await world.carol.slash(thread, "resign"))
    return world.board(thread)


async def test_a_game_in_another_channel_is_reached_only_by_its_players(world):
    staff = world.server.create_text_channel("staff")
    world.deny(staff, world.bob.id, view_channel=True)
    board = await match_in(world, staff)
    await match_in(world, world.channel)

    async def history(member, channel):
        return answer(await member.slash(channel, "history", player=world.alice))

    page = await history(world.bob, world.channel)
    assert "1 finished game" in page.content
    assert "1 finished game" in (await history(world.bob, world.thread)).content
    assert "1 finished game" in (await history(world.manager, staff)).content
    assert "2 finished games" in (await history(world.carol, world.channel)).content
    assert "**Review**" in private(await world.bob.click(page, label="Review 1"))
    assert "**Review**" in private(await world.manager.click(board, label="Review"))

    hidden = tap_id(board, "Review").split(":")[2]
    assert "another channel" in private(
        await world.bob.slash(world.channel, "review", match=hidden)
    )
    for tap in [
        "review:{}:3",
        "replay:{}:3",
        "review-page:{}:0:end:2",
        "from-here:{}:1",
        "graph:{}:3",
        "board:{}:words",
    ]:
        told = private(await world.force_tap(world.bob, page, f"1:{tap.format(hidden)}"))
        assert "another channel" in told, tap


async def test_a_replay_is_not_posted_outside_the_games_own_channel(world):
    await match_in(world, world.server.create_text_channel("staff"))
    page = answer(await world.alice.slash(world.channel, "review"))
    assert "**Replay**" in private(await world.alice.click(page, label="Replay"))
    assert world.posts(world.channel) == []


async def test_help_is_marked_wherever_a_game_is_listed_and_the_warning_is_true(world):
    await world.alice.slash(world.channel, "ultimate")
    await world.alice.slash(world.thread, "move", at="e5")
    await world.take_help(world.alice, world.board(world.thread))
    asked = await world.alice.slash(world.thread, "resign")
    assert "assisted, so it counts in no statistic" in private(asked)
    await world.confirm(world.alice, asked)
    for member in (world.alice, world.bob):
        told = private(await member.slash(world.channel, "history", player=world.alice))
        assert "lost: Ultimate against the medium computer · assisted" in told
    (suggested,) = await world.alice.autocomplete(world.channel, "review", "match", "")
    assert suggested["name"].endswith("· assisted")
    assert "· assisted" in private(await world.alice.slash(world.channel, "review"))
    assert "No finished games" in private(await world.alice.slash(world.channel, "stats"))

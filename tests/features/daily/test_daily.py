from datetime import date, datetime

import pytest

from bot import ai
from bot.rules import Ultimate, read_record
from tests.simulated import dailies
from tests.simulated.dailies import begin, board_text, play, play_on, score_of, strongly
from tests.simulated.world import answer, labels, private


def abroad(world):
    """Alice in a second server."""
    server, channel = world.add_server("Abroad")
    return server.add_member(world.alice.user), channel, world.add_manager(server)


async def test_the_daily_is_private_tapped_or_typed(world):
    board = await begin(world, world.alice)
    assert world.position(board) == ai.daily_opening(date(2026, 3, 2))
    assert labels(board)[-3:] == ["Rules", "Learn", "Resign"]
    board = await play_on(world, world.alice, board, moves=1)
    assert not {"Hint", "Undo"} & set(labels(board))
    typed = await world.alice.slash(
        world.channel, "move", at=str(world.position(board).legal_moves[0])
    )
    assert "Your turn" in private(typed)
    assert len(world.position(answer(typed)).moves) == 8
    assert "Your turn" in private(await world.alice.slash(world.channel, "board"))
    assert world.channel.history(viewer=world.bob) == []
    assert "no game going" in private(await world.bob.slash(world.channel, "board"))


async def test_an_old_board_answers_with_the_current_position(world):
    old = await begin(world, world.alice)
    await world.wait(minutes=16)  # No token reaches it now.
    new = await play_on(world, world.alice, await begin(world, world.alice), moves=2)
    position = world.position(new)
    await world.alice.click(old, label=labels(old)[0])
    assert world.position(world.reread(old)) == position
    assert "earlier position" in world.reread(old).content
    assert world.is_deleted(new)


async def test_the_end_shows_score_rank_streak_and_the_next_daily(world):
    won = await play(world, world.alice, strongly)
    marks = world.position(won).mark_count(world.position(won).outcome.winner)
    midnight = int(datetime.fromisoformat("2026-03-03T00:00Z").timestamp())
    for words in (
        f"Score: **{140 - marks}**",
        f"{marks} marks",
        "Rank **1** of 1",
        "**1 day**",
        f"<t:{midnight}:R>",
    ):
        assert words in won.content
    again = await begin(world, world.alice)
    assert (again.content, labels(again)) == (won.content, ["Share", "Review", "Replay"])

    await world.alice.click(again, label="Share")
    (shared,) = world.posts(world.channel)
    assert f"alice won in {marks} marks: {140 - marks} points" in shared.content
    assert not shared.attachments
    assert "already shared" in private(await world.alice.click(again, label="Share"))
    assert "Your turn" in private(await world.bob.click(shared, label="Play the Daily"))


async def test_everyone_gets_the_same_replies_across_servers_and_restarts(world):
    first = world.position(await play(world, world.bob))
    alice, channel, _ = abroad(world)
    board = await play_on(world, alice, await begin(world, alice, channel), moves=3)
    await world.restart(minutes=5)
    assert world.position(await play_on(world, alice, board)) == first


async def test_replies_depend_on_this_bots_secret(world):
    first = world.position(await play(world, world.alice))
    async with world.services.db.transaction() as sql:
        await sql.run("UPDATE meta SET value = '00' WHERE key = 'secret'")
    await world.restart()
    assert world.position(await play(world, world.bob)) != first


async def test_an_upgrade_cannot_alter_a_day_already_begun(world, monkeypatch):
    first = world.position(await play(world, world.alice))
    monkeypatch.setattr(ai, "daily_opening", lambda *_: read_record("ultimate e5 e4 e2 e6"))
    monkeypatch.setattr(ai, "daily_version", lambda _: ai.MEDIUM_VERSION + 1)
    assert world.position(await play(world, world.bob)) == first


async def test_one_attempt_across_the_whole_bot(world):
    in_private = answer(await world.alice.user.slash("daily"))
    in_private = await play_on(world, world.alice.user, in_private, moves=2)
    here = await begin(world, world.alice)
    assert world.position(here) == world.position(in_private)
    score = score_of(world, await play_on(world, world.alice, here))

    alice, channel, manager = abroad(world)
    assert "Nobody is" in await board_text(world, manager, channel=channel)
    assert "Rank **1** of 1" in (await begin(world, alice, channel)).content
    await begin(world, alice, channel)
    for member, where in ((world.bob, world.channel), (manager, channel)):
        assert f"alice · **{score}** (1 day)" in await board_text(world, member, "all-time", where)
    assert await world.sql("SELECT count(*) FROM games") == [(1,)]


async def test_two_simultaneous_dailies_make_one_attempt(world):
    for _ in range(2):
        world.send_command(world.alice, world.channel, "daily")
    await world.env.settle()
    (board,) = world.channel.history(viewer=world.alice)
    assert "Resign" in labels(board)
    assert await world.sql("SELECT count(*) FROM games") == [(1,)]


async def test_a_game_across_midnight_counts_for_the_day_it_began(world):
    await world.wait_until("2026-03-02T23:50Z")
    await play_on(world, world.alice, await begin(world, world.alice), moves=2)
    await world.wait_until("2026-03-03T00:59Z")
    resumed = await begin(world, world.alice)
    assert "2 March" in resumed.content
    await play_on(world, world.alice, resumed)
    assert "alice" in await board_text(world, world.bob, "yesterday")
    assert "alice" not in await board_text(world, world.bob, "today")
    assert "3 March" in (await begin(world, world.alice)).content


async def test_an_attempt_scores_nothing_an_hour_past_midnight(world):
    board = await begin(world, world.alice)
    await world.wait(hours=13, seconds=1)
    await world.alice.click(world.reread(board), label=labels(board)[0])
    assert "ran out of time" in world.reread(board).content
    assert "alice · **0**" in await board_text(world, world.bob, "yesterday")


async def test_resigning_scores_nothing_and_ends_the_streak(world):
    await play(world, world.alice)
    await world.wait(days=1)
    assert "alice · **1 day**" in await board_text(world, world.bob, "streaks")
    await begin(world, world.alice)
    resigned = await world.confirm(world.alice, await world.alice.slash(world.channel, "resign"))
    assert all(words in private(resigned) for words in ("Score: **0**", "Streak: **0 days**"))
    assert "Nobody is" in await board_text(world, world.bob, "streaks")
    assert world.posts(world.channel)[0].content.startswith("### Daily")


@pytest.mark.parametrize(
    ("zone", "begun", "day", "closes"),
    [
        ("Berlin", "2026-03-28T22:59Z", "28 March", "2026-03-29T00:00Z"),
        ("Berlin", "2026-03-28T23:00Z", "29 March", "2026-03-29T23:00Z"),
        ("Berlin", "2026-10-24T22:00Z", "25 October", "2026-10-26T00:00Z"),
        ("New York", "2026-03-08T05:00Z", "8 March", "2026-03-09T05:00Z"),
        ("Santiago", "2026-09-05T12:00Z", "5 September", "2026-09-06T05:00Z"),
    ],
)
async def test_the_day_follows_daylight_saving(world, zone, begun, day, closes):
    await world.manager.slash(world.channel, "settings timezone", zone=zone)
    await world.restart(seconds=(datetime.fromisoformat(begun) - world.env.now()).total_seconds())
    board = await begin(world, world.alice)
    assert day in board.content
    assert f"<t:{int(datetime.fromisoformat(closes).timestamp())}:R>" in board.content


async def test_changing_the_zone_gives_no_second_attempt_and_loses_nothing(world):
    first = await play(world, world.alice)
    await world.manager.slash(world.channel, "settings timezone", zone="Kiritimati")
    assert "3 March" in (await play(world, world.alice)).content
    await world.manager.slash(world.channel, "settings timezone", zone="UTC")
    assert world.position(await begin(world, world.alice)) == world.position(first)
    await world.wait(days=1)
    assert "Share" in labels(await begin(world, world.alice))
    assert "(2 days)" in await board_text(world, world.alice, "all-time")


async def test_a_direct_message_uses_the_zone_of_the_last_daily(world):
    await world.manager.slash(world.channel, "settings timezone", zone="Tokyo")
    await play(world, world.alice)
    await world.wait_until("2026-03-02T15:00Z")
    assert "3 March" in private(await world.alice.user.slash("daily"))
    assert "2 March" in private(await world.bob.user.slash("daily"))


async def test_several_players_over_several_days_in_two_zones(world):
    server, channel = world.add_server("Auckland")
    await world.add_manager(server).slash(channel, "settings timezone", zone="auckland")
    dave = server.add_member(world.env.create_user("dave"))
    await world.restart(days=5)  # Saturday 7 March, which is Sunday in Auckland.
    scores = {"alice": [], "bob": [], "dave": []}
    for day in range(3):
        scores["alice"].append(score_of(world, await play(world, world.alice, strongly)))
        scores["dave"].append(score_of(world, await play(world, dave, strongly, channel)))
        if day != 1:
            scores["bob"].append(
                score_of(world, await play(world, world.bob, dailies.at_random(day)))
            )
        if day != 2:
            await world.wait(days=1)

    alice, bob, abroad_scores = scores.values()
    assert f"`#1` alice · **{alice[2]}** (1 day)" in await board_text(world, world.carol, "week")
    assert f"alice · **{alice[1]}**" in await board_text(world, world.carol, "yesterday")
    month = await board_text(world, world.carol, "month")
    assert f"alice · **{sum(alice)}** (3 days)" in month
    assert f"bob · **{sum(bob)}** (2 days)" in month
    assert "dave" not in month
    assert f"**{sum(abroad_scores[1:])}** (2 days)" in await board_text(
        world, dave, "week", channel
    )
    streaks = await board_text(world, world.carol, "streaks")
    assert "`#1` alice · **3 days**" in streaks
    assert "`#2` bob · **1 day**" in streaks

    stats = await world.alice.slash(world.channel, "stats")
    assert f"Streak: 3 days (longest 3) · 3 played · best score {max(alice)}" in private(stats)
    assert answer(stats).attachments[0].filename == "scores.png"
    await world.restart(days=2)
    assert "Nobody is" in await board_text(world, world.carol, "streaks")
    assert "Streak: 0 days (longest 3)" in private(await world.alice.slash(world.channel, "stats"))


async def test_the_leaderboard_shares_ranks_pages_and_shows_the_caller(world):
    members = [world.add_member(f"member{number:02}") for number in range(12)]
    for member in members[:2]:
        await play(world, member, strongly)
    for member in members[2:]:
        await world.confirm(member, await member.click(await begin(world, member), label="Resign"))

    shown = answer(await members[-1].slash(world.channel, "leaderboard"))
    ranks = [line.split()[0] for line in shown.content.splitlines()[1:-2]]
    assert ranks == ["`#1`"] * 2 + ["`#3`"] * 8 + ["…", "`#3`"]
    assert "__member11__" in shown.content

    others = await members[0].click(shown, label="Next")
    assert private(others).splitlines()[1].startswith("`#1` __member00__")
    assert world.reread(shown).content == shown.content
    await members[-1].click(shown, label="Next")
    assert "page 2 of 2" in world.reread(shown).content
    await world.choose(members[-1], world.reread(shown), "All time")
    assert "All time" in world.reread(shown).content


async def test_games_resumes_a_daily(world):
    await begin(world, world.alice)
    listing = await world.alice.slash(world.channel, "games")
    resumed = await world.alice.click(answer(listing), label="Resume")
    assert "Your turn" in private(resumed)
    assert isinstance(world.position(answer(resumed)), Ultimate)


async def test_a_shared_result_leads_to_the_moves_once_the_date_is_over(world):
    await world.alice.click(await play(world, world.alice), label="Share")
    shared = world.posts(world.channel)[-1]
    assert "stay private" in private(await world.bob.click(shared, label="Review"))
    await world.wait(hours=25)
    review = world.reread(answer(await world.bob.click(shared, label="Review")))
    assert "```ultimate" in private(await world.bob.click(review, label="Replay"))


async def test_an_attempt_that_ends_after_midnight_points_to_the_new_day(world):
    board = await begin(world, world.alice)
    await world.wait(hours=12, minutes=30)
    assert "A new Daily is open" in (await play_on(world, world.alice, board)).content


async def test_a_result_cannot_be_shared_in_a_server_that_is_on_another_date(world):
    alice, channel, manager = abroad(world)
    await manager.slash(channel, "settings timezone", zone="Pacific/Kiritimati")
    await begin(world, world.alice)
    await begin(world, alice, channel)
    result = answer(await world.confirm(alice, await alice.slash(channel, "resign")))
    assert "where you began it" in private(await alice.click(result, label="Share"))


async def test_the_days_announcement_is_not_posted_again_after_a_restore(world):
    await world.manager.slash(world.channel, "settings announce", hour=15)
    backup, before = world.back_up(), len(world.posts(world.channel))
    await world.wait(hours=4)
    await world.restore(backup)
    assert len(world.posts(world.channel)) == before + 1
    await world.wait(days=1)
    assert len(world.posts(world.channel)) == before + 2

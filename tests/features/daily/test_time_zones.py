"""The Daily across servers with different zones, and across a change of zone."""

from datetime import datetime

import pytest

from tests.simulated.dailies import begin, board_text, change, exported, play_on, ranks, scored
from tests.simulated.world import answer, private


@pytest.fixture
async def honolulu(world):
    """Alice has opened 2 March there, and then in Berlin, where it closes 11 hours sooner."""
    server, channel = world.add_server("Honolulu")
    await world.add_manager(server).slash(channel, "settings timezone", zone="Honolulu")
    await change(world, "timezone", zone="Berlin")
    there = server.add_member(world.alice.user)
    await begin(world, there, channel)
    await begin(world, world.alice)
    await scored(world, world.bob, 110)
    return there, channel


@pytest.mark.parametrize(
    ("finished", "leader"), [("2026-03-02T23:59Z", "alice"), ("2026-03-03T10:30Z", "bob")]
)
async def test_a_result_counts_in_a_server_only_if_it_ended_by_its_deadline(
    world, honolulu, finished, leader
):
    await world.wait_until(finished)
    await scored(world, world.alice, 125)
    assert ranks(await board_text(world, world.bob, "yesterday"))[0] == ("1", leader)
    assert (await exported(world))[0]["name"] == leader
    there, channel = honolulu
    assert ranks(await board_text(world, there, "week", channel)) == [("1", "alice")]


@pytest.mark.parametrize(("down_from", "leader"), [("02T23:30", "alice"), ("03T00:40", "bob")])
async def test_an_outage_moves_that_deadline_unless_it_had_passed(
    world, honolulu, down_from, leader
):
    await world.wait_until(f"2026-03-{down_from}Z")
    await world.restart(hours=3)
    await world.wait(minutes=1)
    await scored(world, world.alice, 125)
    assert ranks(await board_text(world, world.bob, "yesterday"))[0] == ("1", leader)


async def test_a_player_is_told_of_the_earlier_deadline_and_that_they_missed_it(world, honolulu):
    berlins = f"<t:{int(datetime.fromisoformat('2026-03-03T00:00Z').timestamp())}:R>"
    board = await begin(world, world.alice)
    assert f"This server's Daily closes {berlins}" in board.content
    await world.wait(minutes=16)  # Or the next board would take this one's place.
    assert "This server's Daily" not in (await begin(world, *honolulu)).content
    await world.wait_until("2026-03-03T00:30Z")
    board = await play_on(world, world.alice, board)
    for told in (board.content, private(await world.alice.click(board, label="Share"))):
        assert "wasn't played within this server's date" in told


async def test_an_attempt_that_is_open_only_elsewhere_holds_up_no_announcement(world, honolulu):
    await change(world, "announce", channel=world.channel)
    await world.wait_until("2026-03-03T08:01Z")
    assert "still open" not in world.posts(world.channel)[-1].content


async def play_at_eight(world, *days):
    for day in days:
        await world.wait_until(f"2026-03-{day:02}T20:00Z")
        await scored(world, world.alice, 110)


@pytest.mark.parametrize("zone", ["Auckland", "Tokyo"])
async def test_a_date_that_a_change_of_zone_skips_or_cuts_short_ends_no_streak(world, zone):
    async def streaks():
        stats = private(await world.alice.slash(world.channel, "stats"))
        return stats.splitlines()[2].split(" · ")[0], await board_text(world, world.bob, "streaks")

    await play_at_eight(world, 2, 3)
    await world.wait_until("2026-03-04T12:00Z")
    await change(world, "timezone", zone=zone)
    await world.wait_until("2026-03-04T19:00Z")
    own, board = await streaks()
    assert (own, "alice · **2 days**" in board) == ("Streak: 2 days (longest 2)", True)
    await play_at_eight(world, 4)
    assert "Streak: **3 days**" in (await begin(world, world.alice)).content
    await change(world, "announce", channel=world.channel, hour=2)
    await play_at_eight(world, 5)
    assert "This server's streak: **3 days**" in world.posts(world.channel)[-1].content
    own, board = await streaks()
    assert (own, "alice · **4 days**" in board) == ("Streak: 4 days (longest 4)", True)
    await play_at_eight(world, 7)
    assert (await streaks())[0] == "Streak: 1 day (longest 4)"


async def test_a_change_that_lengthens_a_date_or_is_made_elsewhere_excuses_nothing(world):
    server, channel = world.add_server("Other")
    await server.add_member(world.alice.user).slash(channel, "ultimate")
    await play_at_eight(world, 2)
    await world.wait_until("2026-03-03T12:00Z")
    await change(world, "timezone", zone="New York")
    await world.add_manager(server).slash(channel, "settings timezone", zone="Auckland")
    await play_at_eight(world, 4)
    assert "Streak: **1 day**" in (await begin(world, world.alice)).content


@pytest.mark.parametrize("how", ["command", "button", "button after stopping"])
async def test_a_daily_in_the_reminders_dm_counts_in_its_server(world, how):
    world.backend.get_member(world.server.id, world.alice.id).nick = "ally"
    await change(world, "timezone", zone="Los Angeles")
    await world.alice.slash(world.channel, "ultimate")
    await world.alice.slash(world.channel, "preferences", reminder=True)
    await world.wait_until("2026-03-03T04:01Z")
    user = world.alice.user
    (reminder,) = user.dm_channel.history()
    if how == "button after stopping":
        await user.click(reminder, label="Stop reminders")
    begun = (
        user.slash("daily") if how == "command" else user.click(reminder, label="Play the Daily")
    )
    board = answer(await begun)
    assert "2 March" in board.content
    await world.confirm(user, await user.click(board, label="Resign"))
    assert ranks(await board_text(world, world.bob)) == [("1", "ally")]


async def test_someone_who_has_left_a_server_is_not_entered_there_from_a_dm(world):
    await world.alice.slash(world.channel, "preferences", reminder=True)
    world.server.remove_member(world.alice)
    assert "Your turn" in private(await world.alice.user.slash("daily"))
    assert await world.sql("SELECT * FROM entries") == []

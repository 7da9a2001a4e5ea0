"""Tournaments to come: the call, Ready, repeats, the list, and who is told what."""

import shutil
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import datetime, timedelta
from itertools import product
from pathlib import Path
from zoneinfo import ZoneInfo

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.features.tournaments.posts import news
from tests.features.tournaments.test_tournaments import (
    create,
    play,
    play_then_resign,
    podiums,
    resign,
    under_way,
)
from tests.simulated.world import answer, controls, labels, private, tap_id, text_of

BERLIN = ZoneInfo("Europe/Berlin")


async def plan(world, starts, **options):
    options = {"starts": starts, "pace": "hour", "minutes": 15} | options
    return answer(await world.manager.slash(world.channel, "tournament create", **options))


def message_of(world):
    """That of the newest tournament which can be joined."""
    return [each for each in world.posts(world.channel) if "Leave" in labels(each)][-1]


def saying(world, words):
    return [post for post in world.posts(world.channel) if words in post.content]


async def test_entrants_are_called_once_and_paired_only_when_ready(world):
    first = await plan(world, "14:00")
    assert "`Mon 2026-03-02 14:00 (UTC)`" in first.content
    for member in (world.alice, world.bob):
        assert "to tap **Ready**" in private(await member.click(first, label="Join"))
    await world.wait_until("2026-03-02 13:49:50Z")
    assert world.notified(world.alice) == 0
    await world.wait(seconds=20)
    called = message_of(world)
    assert world.is_deleted(first)
    assert set(world.pinged(called)) == {world.alice.id, world.bob.id}
    assert "bob · not ready" in called.content
    await world.alice.click(called, label="Ready")
    await world.carol.click(called, label="Join")
    await world.restart(minutes=2)
    await world.wait_until("2026-03-02 14:00:05Z")
    assert await under_way(world) == [{world.alice.id, world.carol.id}]
    assert world.notified(world.bob) == 1

    (start,) = saying(world, "has started")
    await world.bob.click(start, label="Ready")
    await world.alice.click(world.reread(called), label="Leave")
    await play_then_resign(world, world.carol)
    await world.wait(seconds=11)
    assert await under_way(world) == [{world.bob.id, world.carol.id}]
    assert "0 lost) · has left" in world.reread(called).content


async def test_a_crash_in_the_call_pings_nobody_twice(world, monkeypatch):
    monkeypatch.setattr(news, "_MOST_PINGS", 1)
    message = await plan(world, "13:00")
    members = world.alice, world.bob, world.carol
    for member in members:
        await member.click(message, label="Join")
    await world.wait_until("2026-03-02 12:49:59Z")
    world.backend.clock.advance(2)
    await world.die_at(
        "/channels/*/messages", lambda: world.send_tap(world.bob, message, tap_id(message, "Join"))
    )
    await world.restart(minutes=6)
    await world.wait(seconds=30)
    assert [world.notified(member) for member in members] == [1, 1, 1]
    assert len(saying(world, "Starts")) == 1


async def test_someone_who_is_paused_is_told_with_the_way_back(world):
    await create(world, world.alice, world.bob, pace="blitz")
    absent = world.to_move(world.thread)
    await world.wait(seconds=35)
    (told,) = saying(world, "you are paused")
    assert world.pinged(told) == [absent.id]
    await world.wait(seconds=30)
    assert await under_way(world) == []
    await absent.click(told, label="Ready")
    assert len(await under_way(world)) == 1


async def test_ten_can_be_to_come_but_none_at_the_same_time(world):
    await plan(world, "Friday 19:00", repeat="weekly", minutes=60)
    for starts, options in [("2026-05-01 19:45", {}), ("18:50", {"repeat": "daily"})]:
        assert "already has one at that time" in text_of(await plan(world, starts, **options))
    assert "Join" in labels(await plan(world, "Friday 19:00", format="league"))
    assert "come round again" in text_of(await plan(world, "9am", repeat="daily", minutes=1441))
    assert "not both" in text_of(await plan(world, "9am", wait=5))
    for hour in range(10, 18):
        await world.wait(seconds=30)
        assert "Join" in labels(await plan(world, f"tomorrow {hour}:00"))
    assert "10 tournaments to come" in text_of(await plan(world, "tomorrow 22:00"))
    assert "Join" in labels(await create(world))


async def test_a_series_pauses_after_three_with_no_entrants_until_it_is_resumed(world):
    await plan(world, "13:00", repeat="daily")
    await world.wait(days=2)
    await world.alice.click(message_of(world), label="Join")
    await world.wait(days=9)
    assert len(podiums(world)) == 6
    (last,) = saying(world, "paused until a manager")
    assert "every day · paused" in private(await world.bob.slash(world.channel, "tournament list"))
    assert "Manage Server" in private(await world.bob.click(last, label="Resume"))
    assert "resumed" in private(await world.manager.click(last, label="Resume"))
    assert "no longer paused" in private(await world.manager.click(last, label="Resume"))
    await world.wait(seconds=15)
    assert "2026-03-13 13:00" in message_of(world).content
    await world.manager.slash(world.channel, "tournament cancel")
    await world.wait(days=3)
    assert len(podiums(world)) == 6


async def test_a_repeat_keeps_its_time_after_a_day_that_skips_it(world):
    await world.manager.slash(world.channel, "settings timezone", zone="Berlin")
    await plan(world, "2026-03-28 02:30", repeat="daily")
    await world.restart(days=25)
    await world.wait(days=3)
    rows = await world.sql("SELECT starts_at FROM tournaments")
    times = [f"{datetime.fromtimestamp(at, BERLIN):%d %H:%M}" for (at,) in rows]
    assert times == ["28 02:30", "29 03:30", "30 02:30"]


async def test_the_list_and_names_choose_among_several(world):
    world.given_names = "Cup Night Été t"
    await create(world, world.alice, world.bob, name="Cup")
    await world.wait(minutes=15)
    await play_then_resign(world, world.bob)
    for starts, name in (("Friday 19:00", "Night"), ("Thursday 19:00", "Été")):
        await plan(world, starts, name=name)
    listing = answer(await world.carol.slash(world.channel, "tournament list"))
    assert [line.split("**")[1] for line in listing.content.splitlines()[1:]] == [
        *("Été", "Night", "Cup")
    ]
    table = await world.choose(world.carol, listing, "Cup · 2026-03-02 12:00")
    assert "alice · **2**" in private(table)
    assert "Cup" in private(await world.carol.slash(world.channel, "tournament standings"))
    assert "Été" in private(
        await world.carol.slash(world.channel, "tournament standings", name=" ete")
    )
    assert "no tournament of that name" in private(
        await world.manager.slash(world.channel, "tournament cancel", name="Cup")
    )
    asked = answer(await world.manager.slash(world.channel, "tournament cancel"))
    assert len(controls(asked)[0].options) == 2
    await world.choose(world.manager, asked, "Night · 2026-03-06 19:00")
    assert await world.sql("SELECT name FROM tournaments WHERE stage = 'open'") == [("Été",)]


@pytest.mark.parametrize("by_default", [False, True])
async def test_one_in_a_hidden_channel_is_not_listed_or_named_in_the_announcement(
    world, by_default
):
    world.given_names = "Secret Open"
    hidden = world.server.create_text_channel("staff")
    if by_default:
        view = discord.Permissions(view_channel=True).value
        world.backend.guilds[world.server.id].roles[world.server.id].permissions &= ~view
        allowed = product((hidden, world.channel), (world.manager, world.carol))
        for channel, member in [*allowed, (world.channel, world.bob)]:
            world.backend.set_overwrite(
                channel.id, Overwrite(member.id, OverwriteType.MEMBER, view, 0)
            )
    else:
        world.deny(hidden, world.bob.id, view_channel=True)
    await world.manager.slash(world.channel, "settings announce", channel=world.channel)
    await world.manager.slash(hidden, "tournament create", starts="tomorrow 18:00", name="Secret")
    await plan(world, "tomorrow 20:00", name="Open")
    await plan(world, "Friday 20:00")
    for member, sees in ((world.bob, False), (world.carol, True)):
        assert ("Secret" in private(await member.slash(world.channel, "tournament list"))) is sees
    await world.wait_until("2026-03-03 09:01Z")
    today = [line for line in world.posts(world.channel)[-1].content.splitlines() if "🏆" in line]
    assert [line.split("**")[1] for line in today] == ["Ultimate arena", "Open"]


async def test_the_first_suggestion_says_what_was_understood(world):
    await world.manager.slash(world.channel, "settings timezone", zone="Berlin")
    choices = await world.manager.autocomplete(
        world.channel, "tournament create", "starts", "fri 8"
    )
    assert [each["name"] for each in choices] == [
        *("Fri 2026-03-06 08:00 (Europe/Berlin)", "Fri 2026-03-06 20:00 (Europe/Berlin)")
    ]
    assert "<t:1772823600:F>" in (await plan(world, choices[1]["value"])).content


async def test_spectators_are_shown_the_leaders_game_and_the_podium_replays_a_win(world):
    dave, erin = world.add_member("dave"), world.add_member("erin")
    message = await create(world, world.alice, world.bob)
    await play_then_resign(world, world.bob)
    won = world.position(world.board(world.thread))
    for member in (world.carol, dave):
        await member.click(world.reread(message), label="Join")
    await world.wait(seconds=25)
    listed = [line for line in world.reread(message).content.splitlines() if "[Watch]" in line]
    assert len(listed) == 2
    assert "alice" in listed[0]
    thread = await play(world, world.alice, ["a1"])
    assert f"/{world.server.id}/{thread.id}>" in listed[0]
    for seen in (
        await erin.slash(world.channel, "board"),
        await erin.click(world.reread(message), label="Watch"),
    ):
        assert "alice" in private(seen)
        assert world.position(answer(seen)).record == "ultimate a1"
    assert f"<#{thread.id}>" in private(await world.alice.slash(world.channel, "board"))

    await world.wait(minutes=15)
    await resign(world, world.bob)
    await resign(world, dave)
    (podium,) = podiums(world)
    assert podium.attachments[0].filename == "replay.gif"
    assert won.record.encode() in world.picture(podium)
    assert "1 tournament won" in private(await world.alice.slash(world.channel, "stats"))
    assert "🏆" not in private(await world.bob.slash(world.channel, "stats"))
    await world.manager.slash(world.channel, "settings remove", player=world.alice)
    assert "🏆" not in private(await world.alice.slash(world.channel, "stats"))


async def test_eight_weeks_across_a_change_of_clocks_with_a_restart_and_an_outage(world):
    await world.manager.slash(world.channel, "settings timezone", zone="Berlin")
    await plan(world, "Friday 19:00", repeat="weekly")
    wins, fridays = Counter(), [datetime(2026, 3, 6, 19, tzinfo=BERLIN)]
    fridays += [fridays[0] + timedelta(weeks=week) for week in range(1, 8)]
    for week, start in enumerate(fridays):
        members = winner, loser = (world.alice, world.bob)[:: -1 if week % 3 == 1 else 1]
        assert f"<t:{int(start.timestamp())}:F>" in message_of(world).content
        for member in members:
            await member.click(message_of(world), label="Join")
        pings = [world.notified(member) for member in members]
        await world.wait_until(str(start - timedelta(minutes=12)))
        if week == 2:
            await world.wait(minutes=3)
            await world.restart(seconds=20)
        if week == 4:
            await world.restart(minutes=17)
        await world.wait(minutes=3)
        assert [world.notified(member) - 1 for member in members] == pings
        for member in members:
            await member.click(message_of(world), label="Ready")
        await world.wait_until(str(start + timedelta(minutes=16)))
        await play_then_resign(world, loser)
        wins[winner] += 1
        await world.wait(minutes=1)
        assert f"{winner.user.name} · **2** (1 won" in podiums(world)[-1].content

    assert [len(saying(world, each)) for each in ("is over", "has started", "Finished")] == [8] * 3
    assert len(saying(world, "**Starts")) == 1
    assert len(await world.sql("SELECT 1 FROM games")) == 8
    for member, count in wins.items():
        assert f"{count} tournaments won" in private(await member.slash(world.channel, "stats"))


async def test_a_restore_loses_no_series_and_posts_its_next_message_once(world):
    await plan(world, "13:00", repeat="daily")
    backup = world.back_up()
    await world.wait(hours=27)
    await world.restore(backup)
    await world.wait(hours=1)
    assert [len(saying(world, each)) for each in ("is over", "**Starts")] == [2, 1]
    assert "You're in" in private(await world.bob.click(message_of(world), label="Join"))

    backup = world.back_up()
    await world.bob.click(message_of(world), label="Leave")
    await world.manager.slash(world.channel, "tournament cancel")
    await world.restore(backup)
    assert await world.sql("SELECT 1 FROM tournaments WHERE stage = 'open'") == []


async def test_cancelling_during_the_last_game_stops_the_next_too(world):
    await create(world, world.alice, world.bob, repeat="daily")
    await world.wait(minutes=16)
    asked = answer(await world.manager.slash(world.channel, "tournament cancel"))
    await world.choose(world.manager, asked, controls(asked)[0].options[0].label)
    assert await world.sql("SELECT stage FROM tournaments") == [("cancelled",)] * 2


@pytest.mark.real_languages
@pytest.mark.parametrize("hours_down", [0, 3])
async def test_an_arena_of_the_last_release_finishes_after_the_upgrade(world, hours_down):
    await world.stop()
    shutil.copy(Path(__file__).parents[2] / "released" / "schema-6.sqlite", world.database)
    with closing(sqlite3.connect(world.database)) as old, old:
        old.execute("DELETE FROM games WHERE tournament_id IS NULL AND ending IS NULL")
        old.execute("UPDATE tournaments SET channel_id = ?", (world.channel.id,))
        old.execute("UPDATE games SET channel_id = ?1, home_id = ?1", (world.channel.id,))
        old.execute("UPDATE servers SET announce_channel_id = NULL")
        old.execute("DELETE FROM server_languages")
        old.execute("DELETE FROM member_languages")
        x, o = world.alice.id, world.bob.id
        old.execute("UPDATE games SET x_id = ?, o_id = ? WHERE tournament_id NOT NULL", (x, o))
        old.executemany("UPDATE entrants SET player_id = ? WHERE rowid = ?", [(x, 1), (o, 2)])
    world.backend.clock.advance(3600 * hours_down)
    await world.start()
    await world.wait(seconds=30)
    await resign(world, world.bob)
    await world.wait(hours=2)
    (podium,) = podiums(world)
    assert "alice · **2** (1 won, 0 drawn, 0 lost) 🥇" in podium.content
    assert saying(world, "has started") == []

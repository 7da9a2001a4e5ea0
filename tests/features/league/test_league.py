"""Tie-breaks, past tables, titles, removal and the export. `make month` checks them at scale."""

import csv
import re

import discord
import pytest

from tests.simulated.dailies import (
    begin,
    board_text,
    change,
    exported,
    play_on,
    ranks,
    scored,
)
from tests.simulated.world import answer, private, text_of


async def resign_after(world, member, moves):
    await play_on(world, member, await begin(world, member), moves=moves)
    await world.confirm(member, await member.slash(world.channel, "resign"))


async def test_equal_scores_are_ordered_by_the_play_and_say_how(world):
    for member, moves in ((world.alice, 1), (world.bob, 3), (world.carol, 1)):
        await resign_after(world, member, moves)
    for board in ("today", "week"):
        shown = await board_text(world, world.manager, board)
        assert ranks(shown) == [("1", "bob"), ("2", "alice"), ("2", "carol")]
        assert "bob · **0**" in shown
        assert "held out" not in shown


async def test_a_tie_break_is_shown_among_those_who_scored(world):
    await scored(world, world.alice, 110)
    await play_on(world, world.bob, await begin(world, world.bob), moves=8)
    await scored(world, world.bob, 110)
    shown = await board_text(world, world.manager)
    assert ranks(shown) == [("1", "alice"), ("2", "bob")]
    assert re.search(r"bob · \*\*110\*\* · boards 0.[1-9]", shown)


async def test_any_past_table_can_be_called_up_in_private(world):
    await scored(world, world.alice, 120)
    await world.restart(days=8)
    await scored(world, world.bob, 110)

    async def table(**options):
        return private(await world.bob.slash(world.channel, "leaderboard", private=True, **options))

    assert ranks(await table(board="last-week")) == [("1", "alice")]
    assert "Last week · from Monday 2 March" in await table(board="week", date="4 Mar")
    assert ranks(await table(date="2 March 2026")) == [("1", "alice")]
    assert ranks(await table(date="March 2026")) == [("1", "alice"), ("2", "bob")]
    assert "Nobody is on this board." in await table(board="last-month")
    assert "`2026-02-03` or `2026-03-02`" in await table(date="02/03/2026")
    assert "hasn't come" in await table(date="2026-03-11")
    assert "has no dates" in await table(board="streaks", date="today")
    assert "more than one day" in await table(board="week", date="March")
    assert world.posts(world.channel) == []


async def test_a_weeks_podium_is_named_once_and_its_title_can_be_corrected(world):
    await scored(world, world.alice, 120)
    await scored(world, world.bob, 110)
    assert "title" not in private(await world.alice.slash(world.channel, "stats"))
    await world.wait(days=6)
    await change(world, "announce", channel=world.channel)
    await world.restart(days=1, hours=13)  # All of Monday is missed.
    await world.wait(days=2)
    tuesday, wednesday = world.posts(world.channel)
    assert "Champions of the week from Monday 2 March 2026" in tuesday.content
    assert ranks(tuesday.content) == [("1", "alice"), ("2", "bob")]
    assert "Champions" not in wednesday.content
    assert "**1 weekly title**" in private(await world.alice.slash(world.channel, "stats"))

    await change(world, "disqualify", player=world.alice, date="2026-03-02")
    assert "weekly title" not in private(await world.alice.slash(world.channel, "stats"))
    assert "**1 weekly title**" in private(await world.bob.slash(world.channel, "stats"))


async def test_an_announcement_at_the_closing_hour_waits_for_the_last_attempts(world):
    await world.restart(days=6)
    await change(world, "announce", channel=world.channel, hour=1)
    await scored(world, world.alice, 120)
    await begin(world, world.bob)
    await world.wait_until("2026-03-09T01:00:20+00:00")
    (monday,) = world.posts(world.channel)
    assert "Champions" in monday.content
    assert "outage" not in monday.content


async def test_the_announcement_pings_its_role_and_nothing_else(world):
    role = world.server.create_role("Daily", mentionable=True)
    assert "They ping <@&" in private(
        await change(world, "announce", channel=world.channel, role=role)
    )
    await world.wait(days=1)
    (sent,) = [r.json for r in world.env.http_requests if r.path.endswith("/messages") and r.json]
    assert sent["allowed_mentions"] == {"parse": [], "users": [], "roles": [role.id]}
    assert f"<@&{role.id}>" in sent["content"]

    closed = world.server.create_role("Staff")
    everyone = world.backend.guilds[world.server.id].roles[world.server.id]
    everyone.permissions &= ~discord.Permissions(mention_everyone=True).value
    refused = await change(world, "announce", channel=world.channel, role=closed)
    assert "can't ping that role yourself" in private(refused)


async def test_removal_clears_one_servers_boards_and_can_be_undone(world):
    other, elsewhere = world.add_server("Other")
    await world.start_match(side="random")
    await world.play_match(world.thread, "e5 d4")
    await world.confirm(world.bob, await world.bob.slash(world.thread, "resign"))
    await scored(world, world.alice, 120)
    there = other.add_member(world.alice.user)
    await there.slash(elsewhere, "daily")

    async def boards_with_alice():
        await world.wait(minutes=1)
        boards = ("today", "week", "month", "all-time", "ultimate")
        return [b for b in boards if "alice" in await board_text(world, world.bob, b)]

    before = await boards_with_alice()
    await change(world, "remove", player=world.alice)
    await world.bob.click(world.board(world.thread), label="Rematch")
    assert (len(before), await boards_with_alice()) == (5, [])
    assert "no Daily results" in private(await change(world, "export"))
    assert "alice" in await board_text(world, there, channel=elsewhere)
    assert "aren't on" in private(await change(world, "remove", player=world.carol))
    await change(world, "reinstate", player=world.alice)
    assert await boards_with_alice() == before


async def test_the_export_has_a_row_for_each_result_and_no_moves(world):
    mallory = world.add_member("mallory", nick='=HYPERLINK("x");+1')
    await scored(world, world.alice, 120)
    await resign_after(world, mallory, 1)
    await begin(world, world.bob)
    await scored(world, world.carol, 125)
    await change(world, "disqualify", player=world.carol)
    rows = await exported(world)
    assert [[*row.values()][:7] for row in rows] == [
        ["2026-03-02", "ultimate", f"'{world.alice.id}", "alice", "win", "120", "1"],
        [
            "2026-03-02",
            "ultimate",
            f"'{mallory.id}",
            "'=HYPERLINK(\"x\");'+1",
            "resigned",
            "0",
            "2",
        ],
        ["2026-03-02", "ultimate", f"'{world.carol.id}", "carol", "win", "125", ""],
    ]
    assert await exported(world, since="March", until="today") == rows
    assert "no Daily results" in private(await change(world, "export", until="yesterday"))
    assert "is after" in private(await change(world, "export", since="today", until="yesterday"))


@pytest.mark.parametrize("limit", [50, 150])
async def test_an_export_past_the_file_limit_asks_for_a_shorter_range(world, monkeypatch, limit):
    await scored(world, world.alice, 120)
    limit_is = property(lambda _: limit, lambda *_: None)
    monkeypatch.setattr(discord.Interaction, "filesize_limit", limit_is)
    assert "shorter range" in text_of(answer(await change(world, "export")))


async def test_a_date_with_no_year_is_the_one_meant_and_the_answer_names_it(world):
    await scored(world, world.alice, 120)
    await world.wait(days=1)
    for options in ({"until": "31 March"}, {"since": "1 Mar", "until": "31 Mar"}):
        told = answer(await change(world, "export", **options)).content
        assert told.startswith("1 result.")
        assert told.endswith("Up to 31 March 2026")
    assert len(await exported(world, since="this month")) == 1

    async def table(**options):
        return private(await world.bob.slash(world.channel, "leaderboard", private=True, **options))

    assert ranks(await table(board="week", date="6 Mar")) == [("1", "alice")]
    assert "6 March 2026 hasn't come yet" in await table(date="6 Mar")
    assert "Last week · from Monday 23 February 2026" in await table(date="last week")
    assert "6 March 2026" in private(await change(world, "audit", date="6 Mar"))
    told = private(await change(world, "disqualify", player=world.bob, date="6 Mar"))
    assert "for 6 March 2026" in told


async def test_someone_who_is_removed_stays_off_the_boards_whatever_they_do(world):
    await scored(world, world.alice, 120)
    await change(world, "remove", player=world.alice)
    await world.wait(days=1)
    await scored(world, world.alice, 125)
    assert "alice" not in await board_text(world, world.bob, "week")
    assert "no Daily results" in private(await change(world, "export"))
    await change(world, "reinstate", player=world.alice)
    assert "alice · **245**" in await board_text(world, world.bob, "week")


async def test_a_manager_can_list_who_is_out(world):
    assert "nobody" in private(await change(world, "reinstate"))
    await scored(world, world.alice, 120)
    await scored(world, world.bob, 110)
    await change(world, "remove", player=world.alice)
    for day in (None, "2026-03-01"):
        await change(world, "disqualify", player=world.bob, **({"date": day} if day else {}))
    for day in range(1, 10):
        await change(world, "disqualify", player=world.carol, date=f"2026-02-0{day}")
    page = answer(await change(world, "reinstate"))
    assert page.content.splitlines()[1:4] == [
        f"- alice · {world.alice.mention} · removed",
        f"- bob · {world.bob.mention} · every date, and tournaments",
        f"- {world.carol.mention} · 9 February 2026",
    ]
    await world.manager.click(page, label="Next")
    assert world.reread(page).content.endswith("1 February 2026")
    await world.confirm(world.bob, await world.bob.slash(world.channel, "forget"))
    shown = private(await change(world, "show"))
    assert all(each in shown for each in ("alice", "Someone · every date", "lists them all"))
    assert str(world.bob.id) not in shown


@pytest.mark.real_languages
@pytest.mark.parametrize(("locale", "separators"), [("en-GB", ","), ("ja", ","), ("de", ",;")])
async def test_the_export_has_a_second_file_where_excel_expects_semicolons(
    world, locale, separators
):
    await scored(world, world.add_member("m", nick="a;=1,=2"), 110)
    world.members_locale = locale
    files = answer(await change(world, "export")).attachments
    for file, separator in zip(files, separators, strict=True):
        text = world.backend.cdn.get(file.url).decode("utf-8-sig")
        (row,) = csv.DictReader(text.splitlines(), delimiter=separator)
        assert row["score"] == "110"
        assert {",": ";=", ";": ",="}[separator] not in text

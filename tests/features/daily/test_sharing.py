"""A Daily's result among others: its squares, par, and the share of results that it beat."""

import re

from bot.features.daily.play import opponent
from bot.rules.daily import own_moves
from tests.simulated.dailies import begin, change, play, scored
from tests.simulated.world import answer, labels, private


async def shared_by(world, member):
    finished = await play(world, member)
    await member.click(finished, label="Share")
    return world.position(finished), world.posts(world.channel)[-1]


async def test_share_has_a_square_for_each_turn_and_no_move(world):
    position, shared = await shared_by(world, world.alice)
    grid = "".join(re.findall("^[🟦🟧⬜]+$", shared.content, re.MULTILINE))
    assert len(grid) == own_moves(position)
    assert (grid[0], grid[-1]) == ("⬜", "🟧")
    for words in ("2 March 2026", "0 points", "Streak: 1 day"):
        assert words in shared.content
    assert not re.search(r"\b[a-i][1-9]\b|\*|<", shared.content)


async def test_a_friend_can_review_it_once_they_have_finished_their_own(world, hasty_engine):
    _position, shared = await shared_by(world, world.alice)
    assert not answer(await world.bob.click(shared, label="Review")).attachments
    await begin(world, world.bob)
    assert not answer(await world.bob.click(shared, label="Review")).attachments
    await play(world, world.bob)
    assert answer(await world.bob.click(shared, label="Review")).attachments


async def test_par_is_worked_out_once_for_every_server(world, monkeypatch):
    mine = re.search(r"master's score: \*\*(\d+)", (await play(world, world.alice)).content)
    assert int(mine[1]) >= 100
    monkeypatch.setattr(opponent, "PAR_MS", "no second search could use this")
    await world.restart()
    server, channel = world.add_server("Away")
    visitor = server.add_member(world.env.create_user("visitor"))
    await world.env.settle()
    assert mine[0] in (await play(world, visitor, channel=channel)).content


async def test_from_twenty_results_it_says_what_share_were_lower(world):
    await scored(world, world.alice, 110)
    for number, score in enumerate([0] * 13 + [110] * 2 + [120] * 3):
        await scored(world, world.add_member(f"m{number}"), score)
    assert "Better than" not in (await begin(world, world.alice)).content
    await scored(world, world.bob, 50)
    assert "Better than **70%** of all results" in (await begin(world, world.alice)).content


async def test_the_announcement_falls_quiet_until_someone_plays(world):
    await change(world, "announce", channel=world.channel)
    await scored(world, world.alice, 110)
    await world.wait(days=10)
    assert [re.search(r"(\d+) March", m.content)[1] for m in world.posts(world.channel)][-1] == "5"
    await scored(world, world.bob, 110)
    await world.wait(days=1)
    returned = world.posts(world.channel)[-1]
    assert "13 March" in returned.content
    assert "Quantum" not in returned.content
    assert labels(returned) == ["Play the Ultimate Daily"]


async def test_a_reminder_comes_in_the_members_own_evening(world):
    told = await world.alice.slash(world.channel, "preferences", reminder=True, timezone="Tokyo")
    assert "your own time zone" in private(told)
    await world.wait_until("2026-03-03T10:59Z")
    assert world.alice.user.dm_channel.history() == []
    await world.wait(minutes=2)
    (reminder,) = world.alice.user.dm_channel.history()
    assert "3 March" in reminder.content


async def test_west_of_the_server_it_does_not_nag_someone_who_played_that_day(world):
    await world.alice.slash(world.channel, "preferences", reminder=True, timezone="New York")
    await scored(world, world.alice, 110)
    await world.wait_until("2026-03-03T02:00Z")
    assert world.alice.user.dm_channel.history() == []
    await world.wait(days=1)
    assert len(world.alice.user.dm_channel.history()) == 1

"""The Daily's reminder."""

import pytest

from tests.simulated.dailies import begin, scored
from tests.simulated.world import labels, private


def sent_to(world, member):
    return [m for m in member.user.dm_channel.history() if not m.flags.ephemeral]


async def ask(world, member):
    assert "on." in private(await member.slash(world.channel, "preferences", reminder=True))


async def test_only_those_who_asked_and_have_not_finished_are_reminded_once(world):
    dave = world.add_member("dave")
    for member in (world.alice, world.bob, dave):
        await ask(world, member)
    await world.manager.slash(world.channel, "settings timezone", zone="Berlin")
    await scored(world, world.bob, 120)
    await begin(world, dave)
    await world.wait_until("2026-03-02T18:59:00+00:00")
    assert sent_to(world, world.alice) == []
    await world.wait(minutes=2)
    await world.restart(hours=1)
    await ask(world, world.alice)
    await world.wait(hours=5)
    counts = [len(sent_to(world, m)) for m in (world.alice, world.bob, world.carol, dave)]
    assert counts == [1, 0, 0, 1]

    (reminder,) = sent_to(world, world.alice)
    assert f"<#{world.channel.id}>" in reminder.content
    assert labels(reminder) == ["Play the Daily", "Stop reminders"]
    await world.alice.user.click(reminder, label="Stop reminders")
    await world.wait(days=1)
    assert [len(sent_to(world, m)) for m in (world.alice, world.bob)] == [1, 1]


async def test_none_is_sent_for_a_daily_that_closed_while_the_bot_was_down(world):
    await ask(world, world.alice)
    await world.restart(hours=13)
    await world.wait(hours=1)
    assert sent_to(world, world.alice) == []


@pytest.mark.parametrize(
    ("status", "code", "stays_on", "sent"),
    [
        (403, 50007, False, 0),
        (403, 50278, False, 0),
        (400, 40003, True, 1),
        (403, 40333, True, 1),
        (403, 50001, True, 0),
    ],
)
async def test_it_stops_only_when_the_member_cannot_be_sent_messages(
    world, caplog, status, code, stays_on, sent
):
    await ask(world, world.alice)
    world.env.inject_error("POST", "/users/@me/channels", status=status, code=code)
    await world.wait(hours=9)
    told = private(await world.alice.slash(world.channel, "preferences"))
    assert ("** on." in told, len(sent_to(world, world.alice))) == (stays_on, sent)
    assert str(world.alice.id) not in caplog.text


async def test_forget_stops_it(world):
    await ask(world, world.alice)
    await world.confirm(world.alice, await world.alice.slash(world.channel, "forget"))
    await world.wait(hours=9)
    assert (sent_to(world, world.alice), await world.sql("SELECT * FROM daily_reminders")) == (
        [],
        [],
    )

import discord
import pytest

from bot.chat import permissions
from tests.simulated.world import answer, labels, private, tap_id, text_of


async def challenge(world, member=None, **options):
    return await (member or world.alice).slash(world.channel, "challenge", **options)


async def test_a_challenge_shows_its_terms_and_pings_only_its_target(world):
    offered = answer(
        await challenge(world, opponent=world.bob, game="quantum", size=4, pace="live")
    )
    assert all(w in offered.content for w in ("Quantum 4×4", "5 minutes a move", "· rated"))
    assert world.pinged(offered) == [world.bob.id]
    assert labels(offered) == ["Accept", "Decline", "Withdraw"]

    chosen = answer(await challenge(world, side="O"))
    assert all(w in chosen.content for w in ("anyone", "Ultimate", "alice plays O", "unrated"))
    assert world.pinged(chosen) == []


@pytest.mark.parametrize("game", ["ultimate", "quantum"])
async def test_accepting_brings_both_into_a_thread_and_pings_x_if_quiet(world, game):
    summary = await world.start_match(game=game)
    members = world.backend.channels[world.thread.id].thread_members
    assert {world.alice.id, world.bob.id} <= members.keys()
    assert world.thread.name.endswith("alice vs bob")
    board = world.board(world.thread)
    assert world.pinged(board) == []
    assert f"<t:{int(world.env.now().timestamp()) + 86400}:R>" in board.content
    await world.wait(seconds=61)
    assert world.pinged(world.board(world.thread)) == [world.alice.id]
    assert world.posts(world.channel) == [summary]
    assert "is playing" in world.reread(summary).content
    assert labels(world.reread(summary)) == []


@pytest.mark.parametrize(
    ("who", "label", "fate"), [("bob", "Decline", "declined"), ("alice", "Withdraw", "withdrawn")]
)
async def test_a_closed_challenge_stops_looking_live(world, who, label, fate):
    offered = answer(await challenge(world, opponent=world.bob))
    await getattr(world, who).click(offered, label=label)
    assert fate in world.reread(offered).content
    assert labels(world.reread(offered)) == []
    assert fate in private(await world.force_tap(world.bob, offered, tap_id(offered, "Accept")))


@pytest.mark.parametrize(("pace", "minutes"), [("live", 10), ("day", 1440), ("slow", 1440)])
async def test_a_challenge_expires(world, pace, minutes):
    offered = answer(await challenge(world, opponent=world.bob, pace=pace))
    await world.wait(minutes=minutes, seconds=-1)
    assert "Accept" in labels(world.reread(offered))
    await world.wait(seconds=2)
    assert labels(world.reread(offered)) == []
    assert "expired" in private(
        await world.force_tap(world.bob, offered, tap_id(offered, "Accept"))
    )


async def test_only_the_right_people_can_answer(world):
    offered = answer(await challenge(world, opponent=world.bob))
    for member, label, cause in [
        (world.carol, "Accept", "someone else"),
        (world.carol, "Decline", "someone else"),
        (world.bob, "Withdraw", "Only the challenger"),
        (world.alice, "Accept", "your own"),
    ]:
        assert cause in private(await member.click(offered, label=label))
    assert await world.sql("SELECT state FROM challenges") == [("pending",)]


async def test_who_cannot_be_challenged(world):
    robot = world.server.add_member(world.env.create_user("robot", bot=True))
    world.deny(world.channel, world.carol.id, view_channel=True)
    for opponent, cause in [
        (world.alice, "yourself"),
        (robot, "Other bots"),
        (world.carol, "can't see this channel"),
        (world.env.create_user("outsider"), "aren't a member"),
    ]:
        assert cause in private(await challenge(world, opponent=opponent))
    assert "one size" in private(await challenge(world, game="ultimate", size=4))
    assert world.posts(world.channel) == []


async def test_challenging_this_bot_starts_a_computer_game(world):
    await challenge(world, opponent=world.bot_member, size=5, side="X")
    assert await world.sql("SELECT kind, name, x_id FROM games") == [
        ("computer", "quantum5", world.alice.id)
    ]


async def test_two_simultaneous_accepts_make_one_game(world):
    offered = answer(await challenge(world))
    taps = [world.send_tap(m, offered, tap_id(offered, "Accept")) for m in (world.bob, world.carol)]
    await world.env.settle()
    assert sum("already been accepted" in text_of(answer(tap)) for tap in taps) == 1
    assert await world.sql("SELECT count(*) FROM games") == [(1,)]
    assert len(world.posts(world.thread)) == 1
    assert "is playing" in world.reread(offered).content


async def test_a_pending_challenge_survives_a_restart(world):
    offered = answer(await challenge(world, opponent=world.bob))
    await world.restart(hours=1)
    await world.bob.click(world.reread(offered), label="Accept")
    assert len(world.live_boards(world.thread)) == 1


async def test_a_challenge_posted_as_the_bot_died_still_expires(world):
    await world.die_at(
        "/interactions/*", lambda: world.send_command(world.alice, world.channel, "challenge")
    )
    await world.restart(days=2)
    (offered,) = world.posts(world.channel)
    assert "expired" in offered.content


async def test_being_challenged_blocks_nothing(world):
    await challenge(world, opponent=world.bob)
    assert not (await challenge(world, world.bob, opponent=world.carol)).ephemeral
    assert not (await world.bob.slash(world.channel, "ultimate")).ephemeral


async def test_challenges_cannot_pester(world):
    first = answer(await challenge(world, opponent=world.bob))
    assert "already have a challenge" in private(await challenge(world, opponent=world.bob))
    await world.alice.click(first, label="Withdraw")
    second = answer(await challenge(world, opponent=world.bob))
    assert world.pinged(second) == []

    await world.bob.click(second, label="Decline")
    assert "declined" in private(await challenge(world, opponent=world.bob))
    await world.wait(minutes=61)
    third = answer(await challenge(world, opponent=world.bob))
    await world.alice.click(third, label="Withdraw")
    assert "Try tomorrow" in private(await challenge(world, opponent=world.bob))
    await world.wait(days=1)
    assert world.pinged(answer(await challenge(world, opponent=world.bob))) == [world.bob.id]


async def test_a_member_has_a_limit_on_waiting_challenges(world):
    await challenge(world)
    assert "already have an open" in private(await challenge(world))
    for number in range(4):
        await challenge(world, opponent=world.add_member(f"member{number}"))
    assert "5 challenges waiting" in private(await challenge(world, opponent=world.bob))


async def test_a_thread_stays_open_until_its_rematch_is_settled(world):
    world.grant(permissions.EVERYTHING | discord.Permissions(manage_channels=True))
    await world.start_match()
    await world.confirm(world.alice, await world.alice.slash(world.thread, "resign"))
    await world.alice.click(world.board(world.thread), label="Rematch")
    await world.wait(hours=2)
    assert not world.backend.channels[world.thread.id].thread_metadata.archived
    await world.wait(hours=24)
    assert "expired" in world.posts(world.thread)[-1].content
    assert world.backend.channels[world.thread.id].thread_metadata.archived


async def test_erasing_ones_data_is_no_way_to_pester(world):
    for _ in range(3):
        await world.alice.slash(world.channel, "challenge", opponent=world.bob)
        await world.confirm(world.alice, await world.alice.slash(world.channel, "forget"))
    assert world.notified(world.bob) == 1


async def test_the_hour_after_a_refusal_runs_from_the_refusal(world):
    offered = answer(await challenge(world, opponent=world.bob))
    await world.wait(hours=23, minutes=50)
    await world.bob.click(offered, label="Decline")
    await world.wait(minutes=59)
    assert "declined" in private(await challenge(world, opponent=world.bob))
    await world.wait(minutes=2)
    assert "Accept" in labels(answer(await challenge(world, opponent=world.bob)))


async def test_an_old_challenge_from_someone_erased_silences_nobody_else(world):
    await challenge(world, opponent=world.bob)
    await world.wait(hours=2)
    await world.confirm(world.alice, await world.alice.slash(world.channel, "forget"))
    offered = answer(await world.carol.slash(world.channel, "challenge", opponent=world.bob))
    assert world.pinged(offered) == [world.bob.id]

import discord
import pytest
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

from bot.chat import permissions
from tests.simulated.dailies import begin, scored
from tests.simulated.world import private


@pytest.fixture
def role(world):
    """Below the manager's and the bot's, who may both give roles."""
    role = world.server.create_role("Champion")
    world.grant(permissions.WITH_ROLES)
    for each in stored_roles(world).values():
        each.position = 1 if each.id == role.id else each.position and 5
        if each.name == "Managers":
            each.permissions |= discord.Permissions(manage_roles=True).value
    return role


def stored_roles(world):
    return world.backend.guilds[world.server.id].roles


def holders(world, role):
    members = world.backend.guilds[world.server.id].members
    return {member_id for member_id, member in members.items() if role.id in member.role_ids}


async def choose(world, role):
    return private(await world.manager.slash(world.channel, "settings champion-role", role=role))


async def test_it_moves_to_each_weeks_winner_and_follows_a_disqualification(world, role):
    await choose(world, role)
    await scored(world, world.alice, 120)
    await scored(world, world.bob, 110)
    await world.wait_until("2026-03-09T00:59:00+00:00")
    assert holders(world, role) == set()
    await world.wait(minutes=2)
    assert holders(world, role) == {world.alice.id}
    await world.manager.slash(world.channel, "settings disqualify", player=world.alice)
    assert holders(world, role) == {world.bob.id}
    await scored(world, world.carol, 100)
    await world.restart(days=8)
    await world.wait(seconds=1)
    assert holders(world, role) == {world.carol.id}
    await world.manager.slash(world.channel, "settings champion-role-off")
    assert holders(world, role) == set()


async def test_it_is_taken_only_from_those_that_the_bot_gave_it_to(world, role):
    dave = world.add_member("dave", roles=[role])
    await scored(world, dave, 120)
    await world.restart(days=7)
    await choose(world, role)
    await scored(world, world.bob, 110)
    await world.restart(days=7)
    await world.wait(seconds=1)
    assert holders(world, role) == {dave.id, world.bob.id}
    await world.confirm(world.bob, await world.bob.slash(world.channel, "forget"))
    assert holders(world, role) == {dave.id}
    assert await world.sql("SELECT * FROM role_holders") == []


async def test_it_waits_for_an_attempt_that_an_outage_has_kept_open(world, role):
    await choose(world, role)
    await world.restart(days=6)
    await scored(world, world.alice, 120)
    await begin(world, world.bob)
    await world.restart(hours=14)
    await world.wait(minutes=5)
    assert holders(world, role) == set()
    await scored(world, world.bob, 125)
    await world.wait(minutes=15)
    assert holders(world, role) == {world.bob.id}


async def test_a_role_that_gains_powers_is_taken_back_until_it_loses_them(world, role):
    await scored(world, world.alice, 120)
    await world.restart(days=7)
    await choose(world, role)
    assert holders(world, role) == {world.alice.id}
    await scored(world, world.alice, 120)
    stored_roles(world)[role.id].permissions = discord.Permissions(ban_members=True).value
    await world.restart(days=7)
    await world.wait(seconds=1)
    assert holders(world, role) == set()
    assert "moderation powers" in private(await world.manager.slash(world.channel, "settings show"))
    stored_roles(world)[role.id].permissions = 0
    await world.wait(hours=6)
    assert holders(world, role) == {world.alice.id}


async def test_each_obstacle_is_refused_with_its_cure(world, role):
    stored = stored_roles(world)
    managers = next(each for each in stored.values() if each.name == "Managers")
    own = next(each for each in stored.values() if each.managed)
    own.position = 0
    assert "isn't below my own" in await choose(world, role)
    world.grant(permissions.EVERYTHING)
    assert f"permissions={permissions.WITH_ROLES.value}" in await choose(world, role)
    stored[role.id].position = managers.position + 1
    assert "can't give that role yourself" in await choose(world, role)
    moderating = discord.Permissions(manage_messages=True).value
    world.backend.set_overwrite(
        world.channel.id, Overwrite(role.id, OverwriteType.ROLE, moderating, 0)
    )
    assert "moderation powers" in await choose(world, role)
    stored[role.id].managed = True
    assert "can't be given out" in await choose(world, role)
    assert await world.sql("SELECT * FROM servers") == []
    assert not permissions.EVERYTHING.manage_roles


async def test_every_settings_command_answers_as_show_does(world, role):
    async def change(name, **options):
        return private(await world.manager.slash(world.channel, f"settings {name}", **options))

    for name, options in (
        ("champion-role", {"role": role}),
        ("announce", {"hour": 7}),
        ("timezone", {"zone": "Tokyo"}),
        ("language", {"language": "auto"}),
        ("private-practice", {"enabled": True}),
        ("threads", {"enabled": False}),
        ("announce-off", {}),
        ("champion-role-off", {}),
    ):
        told = (await change(name, **options)).splitlines()[0]
        assert told in await change("show")
        assert name != "champion-role" or role.mention in told


@pytest.mark.parametrize(("code", "cure"), [(50013, "Manage Roles"), (60003, "two-factor")])
@pytest.mark.parametrize("method", ["PUT", "DELETE"])
async def test_a_refusal_is_shown_and_tried_again(world, role, method, code, cure):
    async def shown():
        return private(await world.manager.slash(world.channel, "settings show"))

    await scored(world, world.alice, 120)
    await world.restart(days=7)
    world.env.inject_error(method, "*/members/*/roles/*", status=403, code=code, times=None)
    await choose(world, role)
    if method == "DELETE":
        await world.manager.slash(world.channel, "settings champion-role-off")
    wrong, right = ({world.alice.id}, set()) if method == "DELETE" else (set(), {world.alice.id})
    await world.restart(days=1)
    assert holders(world, role) == wrong
    assert cure in await shown()
    world.backend.faults.clear()
    await world.wait(days=1)
    assert holders(world, role) == right
    assert "wouldn't let me" not in await shown()


@pytest.mark.parametrize("by_hand", [False, True])
async def test_a_role_that_was_given_since_a_restored_backup_is_taken_back(world, role, by_hand):
    await choose(world, role)
    await scored(world, world.alice, 100)
    await scored(world, world.bob, 90)
    backup = world.back_up()
    await world.wait(days=1)
    await scored(world, world.bob, 120)
    await world.wait(days=7)
    assert holders(world, role) == {world.bob.id}
    await world.restore(backup, by_hand=by_hand)
    assert holders(world, role) == {world.alice.id}
    await world.wait(days=7)
    assert holders(world, role) == set()


@pytest.mark.parametrize("by_hand", [False, True])
async def test_so_is_one_whose_holder_the_backup_never_knew(world, role, by_hand):
    await choose(world, role)
    backup = world.back_up()
    await scored(world, world.bob, 120)
    await world.wait(days=7)
    await world.restore(backup, by_hand=by_hand)
    assert holders(world, role) == ({world.bob.id} if by_hand else set())
    await scored(world, world.alice, 120)
    await scored(world, world.bob, 100)
    await world.wait(days=7, minutes=1)
    assert holders(world, role) == {world.alice.id}


async def test_a_restore_leaves_a_role_that_a_manager_gave(world, role):
    dave = world.add_member("dave", roles=[role])
    await choose(world, role)
    await scored(world, dave, 100)
    await world.restore(world.back_up())
    assert holders(world, role) == {dave.id}

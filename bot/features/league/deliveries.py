"""Checks whether a role may be the champion's, and moves it to each week's winner."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

import discord

from bot.chat import permissions
from bot.chat.delivery.client import Client
from bot.chat.delivery.messenger import Messenger
from bot.chat.delivery.requests import Code, NotYet, Undelivered, request, unless_refused
from bot.features.league.play import champions, restores
from bot.features.league.wording import roles as text
from bot.game import servers
from bot.game.model.settings import RoleRefusal, Server
from bot.language import Phrase
from bot.storage.jobs import Job

_WHILE_ATTEMPTS_ARE_OPEN = timedelta(minutes=15)
_UNTIL_A_MANAGER_MENDS_IT = timedelta(hours=6)
_GONE = (10004, 10007, 10011, 10013)
"""These are Discord's codes for an unknown server, member, role and user."""


async def obstacle(
    client: Client, server_id: int, role_id: int, setter_id: int | None = None
) -> str | None:
    """Return why the bot should not, or cannot, give that role."""
    guild = await request(client.fetch_guild(server_id, with_counts=False))
    why = await _obstacle(client, guild, role_id, setter_id)
    assert client.application_id
    link = permissions.invite_link(client.application_id, permissions.WITH_ROLES)
    return why(link=link) if why else None


async def obstacle_now(client: Client, server: Server) -> str | None:
    """Return what keeps the server's role from moving, even one that has been turned off."""
    role_id = server.champion_role_id
    foreseen = await obstacle(client, server.id, role_id) if role_id else None
    return foreseen or (text.REFUSED[server.role_refusal]() if server.role_refusal else None)


async def crown(via: Messenger, job: Job) -> None:
    client, server_id = via.client, job.server_id
    if not client.get_guild(server_id):
        return
    refusals: list[RoleRefusal] = []
    async with client.lock(f"crown {server_id}"):
        wait = await _move_role(client, server_id, refusals)
        await champions.record_refusal(via.services, server_id, next(iter(refusals), None))
    if wait or refusals:
        raise NotYet(wait or _UNTIL_A_MANAGER_MENDS_IT)


async def _move_role(
    client: Client, server_id: int, refusals: list[RoleRefusal]
) -> timedelta | None:
    """Return how long to wait, if it cannot be given yet. Discord's `refusals` are added to."""
    crowning = await champions.crowning(client.services, server_id)
    for member_id, role_id in crowning.deposed:
        with _noting(refusals):
            await _take(client, server_id, member_id, role_id)
    if crowning.role_id and crowning.winner_ids is None:
        return _WHILE_ATTEMPTS_ARE_OPEN
    if not (crowning.role_id and crowning.winner_ids):
        return None
    guild = await request(client.fetch_guild(server_id, with_counts=False))
    # The role may have gained powers since it was chosen.
    why = await _obstacle(client, guild, crowning.role_id)
    if why is text.HAS_POWERS:
        for member_id, role_id in set(crowning.holders) - set(crowning.deposed):
            with _noting(refusals):
                await _take(client, server_id, member_id, role_id)
    if why is text.GONE:
        await servers.change(client.services, server_id, champion_role_id=None)
        return None
    if why:
        return _UNTIL_A_MANAGER_MENDS_IT
    for member_id in crowning.winner_ids:
        with _noting(refusals):
            await _give(client, guild, member_id, crowning.role_id)
    return None


async def search_for_holders(via: Messenger, job: Job) -> None:
    services, guild = via.services, via.client.get_guild(job.server_id)
    role_id = (await servers.get(services, job.server_id)).champion_role_id
    if not (guild and role_id):
        return
    asked = await restores.next_to_ask_about(services, job)
    for member_id in asked:
        member = await unless_refused(via.client.http.get_member(guild.id, member_id))
        if member and str(role_id) in member["roles"]:
            await champions.record_holder(services, guild.id, member_id, role_id, holds=True)
    await restores.search_on(services, job, asked)


async def take_all_from(client: Client, member_id: int) -> None:
    """Take a member's roles before they are erased, as nothing would then record them."""
    for server_id, role_id in await champions.roles_of(client.services, member_id):
        with _noting([]):
            await _take(client, server_id, member_id, role_id)


@contextmanager
def _noting(refusals: list[RoleRefusal]) -> Iterator[None]:
    """A refusal for one member must not hold up the others."""
    try:
        yield
    except Undelivered as error:
        if not error.refused:
            raise
        needs_two_factor = error.code == Code.TWO_FACTOR_REQUIRED
        refusals.append(RoleRefusal.TWO_FACTOR if needs_two_factor else RoleRefusal.NOT_PERMITTED)


async def _obstacle(
    client: Client, guild: discord.Guild, role_id: int, setter_id: int | None = None
) -> Phrase | None:
    assert client.user
    role = guild.get_role(role_id)
    if role is None:
        return text.GONE
    if role.managed or role.is_default():
        return text.NOT_GIVEN_BY_HAND
    bot, channels = await asyncio.gather(
        request(guild.fetch_member(client.user.id)), request(guild.fetch_channels())
    )
    granted = (role.permissions, *(each.overwrites_for(role).pair()[0] for each in channels))
    if any(held.value & permissions.MODERATION.value for held in granted):
        return text.HAS_POWERS
    if setter_id and not _can_give(await request(guild.fetch_member(setter_id)), role):
        return text.BEYOND_THE_SETTER
    if not bot.guild_permissions.manage_roles:
        return text.NEEDS_MANAGE_ROLES
    return None if _can_give(bot, role) else text.ABOVE_THE_BOT


def _can_give(member: discord.Member, role: discord.Role) -> bool:
    is_owner = member.id == member.guild.owner_id
    return is_owner or (member.guild_permissions.manage_roles and member.top_role > role)


async def _give(client: Client, guild: discord.Guild, member_id: int, role_id: int) -> None:
    member = await unless_refused(guild.fetch_member(member_id))
    if member is None or member.get_role(role_id):
        return  # They have left, or have it already. If that was a manager's gift, it stays theirs.
    # First, because a request that seems to fail may have worked.
    await champions.record_holder(client.services, guild.id, member_id, role_id, holds=True)
    try:
        await request(client.http.add_role(guild.id, member_id, role_id))
    except Undelivered as error:
        if error.refused:
            await champions.record_holder(
                client.services, guild.id, member_id, role_id, holds=False
            )
        raise


async def _take(client: Client, server_id: int, member_id: int, role_id: int) -> None:
    try:
        await request(client.http.remove_role(server_id, member_id, role_id))
    except Undelivered as error:
        if error.code not in _GONE:
            raise
    await champions.record_holder(client.services, server_id, member_id, role_id, holds=False)

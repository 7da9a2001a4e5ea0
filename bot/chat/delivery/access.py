"""Works out what the bot and members may do in a channel.

The bot keeps no channels or roles. An interaction brings most answers, and the rest are fetched.
"""

import asyncio
from contextlib import suppress

import discord
from discord import Permissions

from bot.chat import permissions
from bot.chat.delivery.client import Client
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.requests import Undelivered, request, unless_refused
from bot.chat.words import permissions as text
from bot.chat.words.permissions import MANAGERS_ONLY
from bot.game.model.limits import Ration
from bot.game.model.refusals import Refusal
from bot.language import Phrase


def note_permissions(reply: Reply) -> None:
    """Tell the transport what this interaction says of the bot's own access to its channel."""
    if reply.is_in_server and not reply.here.is_token_only:
        held = reply.interaction.app_permissions
        reply.client.transport.refused_channels.note_permissions(
            reply.channel_id, held.value, can_view=held.view_channel or held.administrator
        )


def missing_here(reply: Reply, needed: Permissions | None = None) -> list[Phrase]:
    """Name the permissions that the bot lacks here, by default of those needed to play."""
    if reply.here.is_token_only or not reply.is_in_server:
        return []
    in_thread = isinstance(reply.interaction.channel, discord.Thread)
    needed = needed or (permissions.TO_PLAY_IN_A_THREAD if in_thread else permissions.TO_PLAY)
    return permissions.missing(reply.interaction.app_permissions, needed)


async def missing_in(reply: Reply, channel_id: int, needed: Permissions) -> list[Phrase] | None:
    """Name the permissions lacking in a channel of the caller's server, or None if it is gone."""
    if channel_id == reply.channel_id:
        return missing_here(reply, needed)
    assert reply.client.user
    try:
        held = await _held_by(reply.client, reply.server_id, channel_id, reply.client.user.id)
    except Undelivered as error:
        if not error.refused:
            raise
        if not error.lacks_permission:
            return None
        return permissions.missing(Permissions.none(), Permissions(view_channel=True))
    return permissions.missing(held, needed)


def member_may_post(reply: Reply) -> bool:
    """Buttons work in read-only channels, and must not be a way to write in them."""
    held = reply.interaction.permissions
    in_thread = isinstance(reply.interaction.channel, discord.Thread)
    may_send = held.send_messages_in_threads if in_thread else held.send_messages
    return may_send or held.administrator or not reply.interaction.guild_id


def require_server(reply: Reply) -> None:
    """Refuse unless this is a server that has added the app itself."""
    if not reply.is_in_server:
        raise _not_in_server(reply)


def require_manager(reply: Reply) -> None:
    """A server can open any command to anyone in its own settings, so check again."""
    require_server(reply)
    if not asker_manages(reply):
        raise Refusal(MANAGERS_ONLY)


def asker_manages(reply: Reply) -> bool:
    return _manages(reply.interaction.permissions)


async def is_manager(reply: Reply, user: discord.User | discord.Member) -> bool:
    """Tell whether someone whom a command names can manage the caller's server."""
    if not isinstance(user, discord.Member):
        return False
    held = user.resolved_permissions
    if held is None:
        held = await _held_by(reply.client, reply.server_id, reply.channel_id, user.id)
    return _manages(held)


def _manages(held: Permissions) -> bool:
    return held.manage_guild or held.administrator


def require_membership(reply: Reply) -> None:
    """Refuse unless the bot is a member here, and so can post unasked."""
    if reply.here.is_token_only:
        raise _not_in_server(reply)


def _not_in_server(reply: Reply) -> Refusal:
    link = permissions.invite_link(reply.interaction.application_id)
    return Refusal(text.NOT_IN_SERVER(link=link))


async def require_to_play(reply: Reply) -> None:
    """Refuse a new game here unless the member and the bot may post it, and count it as theirs."""
    if not member_may_post(reply):
        raise Refusal(text.MAY_NOT_PLAY)
    if await _is_shut_out_of_thread(reply):
        assert reply.client.user
        raise Refusal(text.NOT_IN_THREAD(bot=reply.client.user.mention))
    if lacking := missing_here(reply):
        raise Refusal(text.to_play(lacking))
    reply.services.ration(reply.player.id, Ration.NEW_GAMES)


async def can_see(
    reply: Reply, member_id: int, channel: object, held: Permissions | None = None
) -> bool:
    """Tell whether a member can see a channel of the caller's server.

    `held` saves asking Discord, where the interaction brought their permissions.
    """
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        return True
    thread = channel if isinstance(channel, discord.Thread) else None
    parent_id = thread.parent_id if thread else channel.id
    if reply.here.is_token_only:  # Nothing can be asked there.
        return held is None or held.view_channel or held.administrator
    if held is None:
        try:
            held = await _held_by(reply.client, reply.server_id, parent_id, member_id)
        except Undelivered as error:
            if not error.refused:
                raise
            return True  # They have left, or the bot cannot tell.
    if held.view_channel and thread and thread.is_private() and not held.manage_threads:
        return await unless_refused(thread.fetch_member(member_id)) is not None
    return held.view_channel or held.administrator


async def is_open_to_all(client: Client, server_id: int, channel_id: int) -> bool:
    """Tell whether every member is known to see a channel."""
    guild = await unless_refused(client.fetch_guild(server_id, with_counts=False))
    if guild is None:
        return False
    channel = await unless_refused(guild.fetch_channel(channel_id))
    if not isinstance(channel, discord.abc.GuildChannel):
        return False
    is_hidden = any(each.view_channel is False for each in channel.overwrites.values())
    return not is_hidden and channel.permissions_for(guild.default_role).view_channel


async def is_member(reply: Reply, server_id: int) -> bool:
    """Tell whether the caller is still in another server. They have the benefit of any doubt."""
    with suppress(Undelivered):
        member = reply.client.http.get_member(server_id, reply.player.id)
        return await unless_refused(member) is not None
    return True


async def _is_shut_out_of_thread(reply: Reply) -> bool:
    """Commands reach the bot from a private thread that it can neither read nor write in."""
    channel = reply.interaction.channel
    is_private = isinstance(channel, discord.Thread) and channel.is_private()
    if is_private and not reply.here.is_token_only:
        with suppress(Undelivered):
            return await unless_refused(reply.client.fetch_channel(reply.channel_id)) is None
    return False


async def _held_by(client: Client, server_id: int, channel_id: int, member_id: int) -> Permissions:
    guild = await request(client.fetch_guild(server_id, with_counts=False))
    channel, member = await asyncio.gather(
        request(guild.fetch_channel(channel_id)), request(guild.fetch_member(member_id))
    )
    return channel.permissions_for(member)

"""What the bot and members may do in a channel."""

import discord
from discord import Permissions

from bot.chat import permissions
from bot.chat.delivery.calls import Undelivered, call
from bot.chat.delivery.reply import Reply
from bot.play.refusals import Refusal
from bot.store.game import DIRECT_MESSAGES


def missing_here(reply: Reply, needed: Permissions | None = None) -> list[str]:
    """By default, of those needed to play."""
    if reply.server_id == DIRECT_MESSAGES:
        return []
    in_thread = isinstance(reply.interaction.channel, discord.Thread)
    needed = needed or (permissions.TO_PLAY_IN_A_THREAD if in_thread else permissions.TO_PLAY)
    return permissions.missing(reply.interaction.app_permissions, needed)


def member_may_post(reply: Reply) -> bool:
    """Buttons work in read-only channels, and must not be a way to write in them."""
    held = reply.interaction.permissions
    in_thread = isinstance(reply.interaction.channel, discord.Thread)
    may_send = held.send_messages_in_threads if in_thread else held.send_messages
    return may_send or held.administrator or reply.server_id == DIRECT_MESSAGES


def require_to_play(reply: Reply) -> None:
    if not member_may_post(reply):
        raise Refusal(
            "You can't post in this channel, so a game can't begin here. "
            "Use `/ultimate`, `/quantum` or `/challenge` in one where you can."
        )
    if names := missing_here(reply):
        raise Refusal(
            f"I need {permissions.named(names)} here to run a game. "
            "Ask a manager, or try another channel."
        )


def missing_in(channel: discord.abc.GuildChannel, needed: Permissions) -> list[str]:
    return permissions.missing(channel.permissions_for(channel.guild.me), needed)


async def can_see(member: discord.Member, channel: object) -> bool:
    """True where the bot cannot tell."""
    thread = channel if isinstance(channel, discord.Thread) else None
    channel = thread.parent if thread else channel
    if not isinstance(channel, discord.abc.GuildChannel):
        return True
    held = channel.permissions_for(member)
    if held.view_channel and thread and thread.is_private() and not held.manage_threads:
        try:
            await call(thread.fetch_member(member.id))
        except Undelivered as error:
            return not error.refused
    return held.view_channel

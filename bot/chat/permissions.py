"""Lists the permissions that the bot needs."""

import discord
from discord import Permissions

from bot.chat.words.permissions import NAMES
from bot.language import Phrase

EVERYTHING = Permissions(**dict.fromkeys(NAMES, True))
TO_PLAY = Permissions(view_channel=True, send_messages=True, attach_files=True)
TO_PLAY_IN_A_THREAD = Permissions(
    view_channel=True, send_messages_in_threads=True, attach_files=True
)
TO_MAKE_THREADS = Permissions(
    create_public_threads=True, send_messages_in_threads=True, read_message_history=True
)
WITH_ROLES = EVERYTHING | Permissions(manage_roles=True)
"""Only a server that wants a champion's role is asked for this."""
MODERATION = Permissions.elevated() | Permissions(
    manage_nicknames=True,
    manage_events=True,
    mention_everyone=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    pin_messages=True,
    view_audit_log=True,
    view_guild_insights=True,
)
TO_ANNOUNCE = TO_PLAY | Permissions(read_message_history=True)


def invite_link(application_id: int, permissions: Permissions = EVERYTHING) -> str:
    return discord.utils.oauth_url(application_id, permissions=permissions)


def account_link(application_id: int) -> str:
    """Adds the commands to someone's account, for use in chats that the bot is not in."""
    link = discord.utils.oauth_url(application_id, scopes=["applications.commands"])
    return f"{link}&integration_type=1"


def missing(held: Permissions, needed: Permissions) -> list[Phrase]:
    """List what is needed and not held, by the names in Discord's settings."""
    if held.administrator:
        return []
    lacking = needed & ~held
    return [name for flag, name in NAMES.items() if getattr(lacking, flag)]

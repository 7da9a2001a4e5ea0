"""The permissions that the bot needs."""

import discord
from discord import Permissions

from bot.text.permissions import NAMES

EVERYTHING = Permissions(**dict.fromkeys(NAMES, True))
TO_PLAY = Permissions(view_channel=True, send_messages=True, attach_files=True)
TO_PLAY_IN_A_THREAD = Permissions(
    view_channel=True, send_messages_in_threads=True, attach_files=True
)
TO_MAKE_THREADS = Permissions(
    create_public_threads=True, send_messages_in_threads=True, read_message_history=True
)
TO_ANNOUNCE = TO_PLAY | Permissions(read_message_history=True)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=EVERYTHING)


def account_link(application_id: int) -> str:
    """Adds the commands to someone's account, for use in chats that the bot is not in."""
    link = discord.utils.oauth_url(application_id, scopes=["applications.commands"])
    return f"{link}&integration_type=1"


def missing(held: Permissions, needed: Permissions) -> list[str]:
    """By the names that Discord's settings give them."""
    if held.administrator:
        return []
    lacking = needed & ~held
    return [name() for flag, name in NAMES.items() if getattr(lacking, flag)]

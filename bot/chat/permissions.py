"""The permissions that the bot needs, by the names that Discord's settings give them."""

import discord
from discord import Permissions

from bot.pictures.sentences import listed

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
    "create_public_threads": "Create Public Threads",
    "send_messages_in_threads": "Send Messages in Threads",
}
EVERYTHING = Permissions(**dict.fromkeys(_NAMES, True))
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


def missing(held: Permissions, needed: Permissions) -> list[str]:
    if held.administrator:
        return []
    lacking = needed & ~held
    return [name for flag, name in _NAMES.items() if getattr(lacking, flag)]


def named(names: list[str]) -> str:
    return f"the {listed(f'**{name}**' for name in names)} permission{'s' * (len(names) > 1)}"

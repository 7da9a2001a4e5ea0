"""Says what the bot, or a member, is not allowed to do."""

from collections.abc import Sequence

from bot.language import N_, NP_, Phrase, listed, ngettext
from bot.language.markup import channel

NAMES = {
    "view_channel": NP_("as in Discord's settings", "View Channel"),
    "send_messages": NP_("as in Discord's settings", "Send Messages"),
    "embed_links": NP_("as in Discord's settings", "Embed Links"),
    "attach_files": NP_("as in Discord's settings", "Attach Files"),
    "read_message_history": NP_("as in Discord's settings", "Read Message History"),
    "create_public_threads": NP_("as in Discord's settings", "Create Public Threads"),
    "send_messages_in_threads": NP_("as in Discord's settings", "Send Messages in Threads"),
}
NOT_IN_SERVER = N_(
    "That belongs to a server that I am in, and I'm not in this one. "
    "A manager can [add me](<{link}>)."
)
OPPONENT_NOT_SHOWN = N_(
    "Without the **Use External Apps** permission, Discord shows my messages here only to you. "
    "So play by tapping the board, and tell your opponent yourself when it's their turn."
)
NOT_IN_THREAD = N_("I'm not in this private thread. Mention {bot} here to add me, then try again.")
MAY_NOT_PLAY = N_(
    "You can't post in this channel, so a game can't begin here. "
    "Use `/ultimate`, `/quantum` or `/challenge` in one where you can."
)
NO_PICTURES = N_("I need the **Attach Files** permission here to show this as a picture.")
UPLOADS_LIMITED = N_(
    "Discord has limited uploads in this server, so I can't show this as a picture."
)
NO_THREAD = N_("I need the **Create Public Threads** permission for a thread, so we'll play here.")
TOO_MANY_THREADS = N_("This server has reached Discord's limit on threads, so we'll play here.")
THREAD_FAILED = N_("Discord wouldn't open a thread, so we'll play here.")
MANAGERS_ONLY = N_("That needs the **Manage Server** permission.")


def to_play(lacking: Sequence[Phrase]) -> str:
    return ngettext(
        "I need the {names} permission here to run a game. Ask a manager, or try another channel.",
        "I need the {names} permissions here to run a game. Ask a manager, or try another channel.",
        len(lacking),
    ).format(names=_bold(lacking))


def to_make_threads(lacking: Sequence[Phrase]) -> str:
    return ngettext(
        "To give games their own threads I need the {names} permission.",
        "To give games their own threads I need the {names} permissions.",
        len(lacking),
    ).format(names=_bold(lacking))


def to_announce(lacking: Sequence[Phrase], channel_id: int) -> str:
    return ngettext(
        "I need the {names} permission in {channel} to announce there.",
        "I need the {names} permissions in {channel} to announce there.",
        len(lacking),
    ).format(names=_bold(lacking), channel=channel(channel_id))


def needed_here(lacking: Sequence[Phrase]) -> str:
    return ngettext(
        "I need the {names} permission here.", "I need the {names} permissions here.", len(lacking)
    ).format(names=_bold(lacking))


def needed_there(lacking: Sequence[Phrase]) -> str:
    return ngettext(
        "I need the {names} permission there.",
        "I need the {names} permissions there.",
        len(lacking),
    ).format(names=_bold(lacking))


def missing_here(lacking: Sequence[Phrase]) -> str:
    return ngettext(
        "In this channel I am missing the {names} permission.",
        "In this channel I am missing the {names} permissions.",
        len(lacking),
    ).format(names=_bold(lacking))


def _bold(names: Sequence[Phrase]) -> str:
    return listed(f"**{name()}**" for name in names)

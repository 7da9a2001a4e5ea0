"""Names a ban, and words what a banned member is told."""

from typing import NamedTuple

from bot.game.model.location import NO_SERVER
from bot.language import N_

EVERYWHERE = NO_SERVER
BANNED_HERE = N_(
    "This server's managers have banned you from Ninefold here. `/forget` still erases your data."
)
BANNED_EVERYWHERE = N_("This bot's host has banned you from it. `/forget` still erases your data.")
SERVER_BANNED = N_(
    "This bot's host has turned it off in this server. `/forget` still erases your data."
)


class Ban(NamedTuple):
    server_id: int
    """It is a ban from this server, or from EVERYWHERE."""
    key: str
    """This is the keyed hash of a member's id or, for a ban from everywhere, perhaps a server's."""

"""Describes a chat, and the board that a game has there."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import timedelta

from bot.rules import Side

NO_SERVER = 0
"""This stands for a server's id in direct messages, and wherever only an account has the app."""
TOKEN_LIFE = timedelta(minutes=14)
"""An interaction token is used for this long. Discord allows a minute more."""


@dataclass(frozen=True)
class Location:
    """A location is a channel, a thread or a direct message."""

    server_id: int
    channel_id: int
    guest_of: int | None = None
    """If the bot is not a member of the chat, this is the id of its server, or NO_SERVER."""

    @property
    def is_token_only(self) -> bool:
        """Tell whether only an interaction token can post, edit or read there."""
        return self.guest_of is not None

    @property
    def host_id(self) -> int:
        """Return the server that the chat is in, whether or not it has added the app."""
        return self.guest_of or self.server_id


@dataclass(frozen=True, kw_only=True)
class Board(Location):
    """A board is the message that shows a game in one place, even before it is posted."""

    home_id: int
    """The game's summary is in this channel, which is the board's own unless it has a thread."""
    side: Side | None = None
    """A board may belong to one side, and is then in that player's language. Most are shared."""
    summary_id: int | None = None
    wants_thread: bool = False
    """A thread is still to be made from the summary."""
    message_id: int | None = None
    shown_revision: int = -1
    talk_counted_to: int = 0
    """No message up to this id has buried the board. Until the board is posted, it is an id from
    when the game was moved here, and nothing older is its summary or its thread."""

    @staticmethod
    def at(here: Location) -> Board:
        return Board(here.server_id, here.channel_id, here.guest_of, home_id=here.channel_id)

    @property
    def has_thread(self) -> bool:
        return self.channel_id != self.home_id

    def following(self, message_id: int | None) -> Board:
        """Return it with that message as its summary, or itself where none could be kept true."""
        if self.is_token_only:
            return replace(self, message_id=message_id)
        return replace(self, summary_id=message_id)

    def for_next_game(self) -> Board:
        return replace(self, message_id=None, shown_revision=-1)

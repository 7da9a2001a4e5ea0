"""Where a game's messages are."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import timedelta

NO_SERVER = 0
"""Stands in for a server's id: in direct messages, and wherever only an account has the app."""
TOKEN_LIFE = timedelta(minutes=14)
"""An interaction token is used for this long. Discord allows a minute more."""


@dataclass(frozen=True, slots=True)
class Location:
    channel_id: int
    """Where the board is."""
    home_id: int
    """Where the summary is. The same channel, unless the game has a thread."""
    summary_id: int | None = None
    wants_thread: bool = False
    """A thread is still to be made from the summary."""
    board_id: int | None = None
    board_revision: int = -1
    """The revision that the board's message shows."""
    talk_counted_to: int = 0
    """No message up to this id has buried the board. Until there is a board, it is an id from when
    the game was moved here, and nothing older is its summary or its thread."""
    guest_of: int | None = None
    """Where the bot is not a member of the chat: its server's id, or NO_SERVER."""

    @staticmethod
    def at(channel_id: int, *, guest_of: int | None = None) -> Location:
        return Location(channel_id, channel_id, guest_of=guest_of)

    @property
    def has_thread(self) -> bool:
        return self.channel_id != self.home_id

    @property
    def is_token_only(self) -> bool:
        """Nothing can be posted, edited or read there but through an interaction's token."""
        return self.guest_of is not None

    def for_next_game(self) -> Location:
        return replace(self, board_id=None, board_revision=-1)

"""Where a game's messages are."""

from __future__ import annotations

from dataclasses import dataclass, replace

DIRECT_MESSAGES = 0
"""Stands in for a server's id."""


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
    """The revision at which the board's message was posted."""

    @staticmethod
    def at(channel_id: int, *, wants_thread: bool = False) -> Location:
        return Location(channel_id, channel_id, wants_thread=wants_thread)

    @property
    def has_thread(self) -> bool:
        return self.channel_id != self.home_id

    def for_next_game(self) -> Location:
        return replace(self, board_id=None, board_revision=-1)

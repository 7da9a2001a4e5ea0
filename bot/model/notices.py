"""Something that Discord has yet to be told or asked."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum


class About(StrEnum):
    """The most urgent first."""

    BOARD = "board"
    REMINDER = "reminder"
    """Any ping for a turn or an ending. It is owed from `created_at`, which may be yet to come."""
    TIME_UP = "time-up"
    """These three have a game's id as their subject."""
    PAIRING = "pairing"
    STANDINGS = "standings"
    PODIUM = "podium"
    """These three have a tournament's. One that is cancelled says so in place of its podium."""
    SUMMARY = "summary"
    """A game's id."""
    CHALLENGE = "challenge"
    """A challenge's id."""
    ANNOUNCEMENT = "announcement"
    """A server's id, with the date's ordinal as the revision."""
    CROWNING = "crowning"
    """A server's id."""
    DAILY_REMINDER = "daily-reminder"
    """A reminder's key, with the date's ordinal as the revision."""
    ARCHIVE = "archive"
    """A thread's id."""


OF_A_TURN = (About.BOARD, About.REMINDER, About.TIME_UP)
"""These go ahead of the rest, and a game's clock stops while one of them is failing."""
CAN_WAIT = tuple(about for about in About if about not in OF_A_TURN)


@dataclass(frozen=True, slots=True)
class Notice:
    id: int
    about: About
    server_id: int
    subject: str
    revision: int
    created_at: datetime
    attempts: int
    """Including the one under way."""

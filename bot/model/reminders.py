"""A member's wish to be told, by DM, that they have not played the Daily."""

from dataclasses import dataclass
from datetime import date, datetime

REMINDER_HOUR = 20


@dataclass(frozen=True, slots=True)
class DailyReminder:
    key: str
    """The player's keyed hash. A job's subject is logged, and their id must not be."""
    player_id: int
    server_id: int
    """Where they asked, whose time zone it follows."""
    channel_id: int
    reminded_day: date | None = None


@dataclass(frozen=True, slots=True)
class DueReminder:
    wish: DailyReminder
    day: date
    closes: datetime
    families: list[str]
    """Whose Dailies are unfinished."""

"""The Daily as a competition: results, streaks, and what a server is told of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from bot.model.days import DAY
from bot.model.game import Ending
from bot.model.player import Player
from bot.model.standings import Page
from bot.rules import Position


@dataclass(frozen=True, slots=True)
class DailyTerms:
    """Fixed when a date is first played or announced, so that no upgrade can alter it."""

    opening: str
    medium_version: int


@dataclass(frozen=True, slots=True)
class Entry:
    day: date
    score: int
    played_out: bool


@dataclass(frozen=True, slots=True)
class DailyReport:
    """How a finished attempt stands, seen from one server."""

    page: Page | None
    """Of that date's leaderboard. None in a direct message."""
    disqualified: bool
    streak: int
    next_opens: datetime | None
    """None if it is open already."""


@dataclass(frozen=True, slots=True)
class Announcement:
    channel_id: int
    day: date
    opening: Position
    yesterday: Page
    server_streak: int
    unfinished: int
    """Yesterday's attempts that an outage has kept open."""


@dataclass(frozen=True, slots=True)
class Attempt:
    player: Player
    record: str
    started_at: datetime
    changed_at: datetime
    ending: Ending | None
    score: int | None


@dataclass(frozen=True, slots=True)
class AuditLine:
    attempt: Attempt
    own_moves: int
    twin_group: int | None
    """Attempts with the same number have exactly the same moves."""
    disqualified: bool


def streak(entries: Sequence[Entry]) -> int:
    """The consecutive dates played to the end, counting back from the last entry."""
    for length, entry in enumerate(reversed(entries)):
        if not entry.played_out or entry.day != entries[-1].day - length * DAY:
            return length
    return len(entries)


def longest_streak(entries: Sequence[Entry]) -> int:
    runs: dict[date, int] = {}
    for entry in entries:
        if entry.played_out:
            runs[entry.day] = runs.get(entry.day - DAY, 0) + 1
    return max(runs.values(), default=0)

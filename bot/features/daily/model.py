"""Describes an attempt at a Daily, its announcement and its reminder."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import ClassVar, Self

from bot.features.league.model.periods import Period
from bot.features.league.model.standings import Page
from bot.game.model import days
from bot.game.model.clock import Allowance, Clock
from bot.game.model.game import Columns, Ending
from bot.game.model.settings import Server
from bot.game.model.solo import SoloGame
from bot.rules import Position, Side
from bot.rules.daily import DAILY_RULES, OPENING_MOVES
from bot.storage.jobs import JobKind, Lane

LONGEST_ATTEMPT = Allowance(timedelta(hours=25) + days.GRACE, days.GRACE)
"""The longest day is the one on which the clocks go back."""
REMINDER_HOUR = 20
FEWEST_TO_COMPARE = 20
"""A result is compared with the whole bot's once there are this many."""
QUIET_AFTER = 3 * days.DAY
LEFT_OUT_AFTER = 7 * days.DAY
"""Unplayed for these times, the announcement stops, and one Daily is left out of it."""


@dataclass(frozen=True, kw_only=True)
class Daily(SoloGame):
    mode = "daily"
    columns: ClassVar[Columns] = {"day": date.fromisoformat}
    counts_towards_limit = False
    is_set_by_the_bot = True

    day: date
    is_private: bool = True
    given_moves: int = OPENING_MOVES
    time_to_spare: timedelta | None = field(default=None, compare=False)
    """This was on its clock as it ended, outages allowed for. It is not stored."""

    @property
    def family(self) -> str:
        return self.position.family

    @property
    def allowance(self) -> Allowance:
        return LONGEST_ATTEMPT

    def _timed_by(self, clock: Clock) -> Self:
        """One clock covers the whole attempt."""
        return self

    def ended(self, ending: Ending, winner: Side | None, now: datetime) -> Self:
        assert self.clock
        return replace(super().ended(ending, winner, now), time_to_spare=self.clock.time_left(now))

    def _points(self) -> int:
        return DAILY_RULES[self.family].points(self.position, self.persons_side) or 0


@dataclass(frozen=True, slots=True)
class DailyTerms:
    """These are fixed when a date is first played or announced, so no upgrade can alter them."""

    opening: str
    medium_version: int


@dataclass(frozen=True, slots=True)
class DailyReport:
    """Says how a finished attempt stands, seen from one server."""

    page: Page | None
    """This is from that date's leaderboard. There is none in a direct message."""
    disqualified: bool
    streak: int
    next_opens: datetime | None
    """There is none if it is open already."""
    par: int | None
    """This is master's score against the same opponent, once that is known."""
    beaten: int
    results: int
    """These two count results across the whole bot: the lower ones, and all."""


@dataclass(frozen=True, slots=True)
class LeagueNews:
    opening: Position
    yesterday: Page
    server_streak: int
    unfinished: int
    """An outage has kept this many of yesterday's attempts open."""
    podiums: dict[Period, Page]
    """These are for a week or a month that has closed since the last announcement."""


@dataclass(frozen=True, slots=True)
class Announcement:
    channel_id: int
    role_id: int | None
    day: date
    leagues: dict[str, LeagueNews]
    """They are keyed by family, and the picture shows the first."""

    @property
    def has_unfinished(self) -> bool:
        return any(news.unfinished for news in self.leagues.values())


@dataclass(frozen=True, slots=True)
class DailyReminder:
    key: str
    """This is the player's keyed hash. A job's subject is logged, and their id must not be."""
    player_id: int
    server_id: int
    """They asked in this server, whose Daily it is for."""
    channel_id: int
    reminded_day: date | None = None


@dataclass(frozen=True, slots=True)
class DueReminder:
    wish: DailyReminder
    day: date
    closes: datetime
    families: list[str]
    """These families' Dailies are unfinished."""


class DailyJob(JobKind):
    """The first of each pair is the timer for the second, whose revision is its date's ordinal."""

    MORNING = "morning"
    ANNOUNCEMENT = "announcement", Lane.BULK
    EVENING = "evening"
    DAILY_REMINDER = "daily-reminder", Lane.BULK

    PAR = "par", Lane.BULK
    """Its subject is a family and a date."""


def owes_announcement(server: Server, now: datetime) -> bool:
    today = server.today(now)
    return _announcement_on(server, today) <= now and not _has_announced(server, today)


def next_announcement(server: Server, now: datetime) -> datetime | None:
    if server.announce_channel_id is None:
        return None
    day = server.today(now)
    while _announcement_on(server, day) <= now or _has_announced(server, day):
        day += days.DAY
    return _announcement_on(server, day)


def _has_announced(server: Server, day: date) -> bool:
    """A change of zone can put the date back by two days. Any more was a wrong clock."""
    return server.announced_day is not None and day <= server.announced_day <= day + 2 * days.DAY


def _announcement_on(server: Server, day: date) -> datetime:
    """Never while yesterday's attempts can still be finished."""
    return max(
        days.at_hour(server.zone, day, server.announce_hour),
        days.deadline(server.zone, day - days.DAY),
    )

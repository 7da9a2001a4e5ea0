"""Describes a tournament, and when it is held."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from itertools import takewhile
from typing import Self
from zoneinfo import ZoneInfo

from bot.game.model.clock import Pace
from bot.game.model.days import DAY
from bot.storage.jobs import JobKind, Lane

ENTRANTS = 256
LONGEST_TOURNAMENT_NAME = 60
MOST_TO_COME = 10
MOST_UNATTENDED = 3
FURTHEST_START = 400 * DAY
CALL_BEFORE = timedelta(minutes=10)
READY_WITHIN = timedelta(minutes=15)
"""Whoever joins an arena this near its start is taken to be there."""


class Format(StrEnum):
    ARENA = "arena"
    """Members come and go, and are paired whenever they are free."""
    LEAGUE = "league"
    """Everyone plays everyone in their group, twice."""


class Repeat(StrEnum):
    NEVER = "never"
    DAILY = "daily"
    WEEKLY = "weekly"

    @property
    def interval(self) -> timedelta | None:
        return {Repeat.DAILY: DAY, Repeat.WEEKLY: 7 * DAY}.get(self)


class Stage(StrEnum):
    OPEN = "open"
    """It is open from its creation until its last game is over."""
    FINISHED = "finished"
    CANCELLED = "cancelled"


@dataclass(frozen=True, slots=True, kw_only=True)
class Tournament:
    id: str
    series_id: str
    """Its repeats share this."""
    server_id: int
    channel_id: int
    wants_threads: bool
    name: str
    """This is a member's text, or empty."""
    format: Format
    variant: str
    pace: Pace
    starts_at: datetime
    ends_at: datetime
    zone: ZoneInfo
    local_start: datetime
    """This has no zone. A repeat keeps it, even after a day on which the clocks skipped it."""
    shown_at: datetime
    """Its message was last brought up to date then."""
    repeat: Repeat = Repeat.NEVER
    """Only the latest of a series has this, and hands it on as it ends."""
    unattended: int = 0
    """This many of its series in a row have had no entrants."""
    call_at: datetime | None = None
    """Its entrants are to be pinged then. It is None once they have been."""
    has_begun: bool = False
    stage: Stage = Stage.OPEN
    message_id: int | None = None

    @property
    def is_league(self) -> bool:
        return self.format is Format.LEAGUE

    @property
    def is_open(self) -> bool:
        return self.stage is Stage.OPEN

    @property
    def is_running(self) -> bool:
        return self.is_open and self.has_begun

    @property
    def is_paused(self) -> bool:
        """Tell whether it was the last of a series that waits for a manager to resume it."""
        return self.stage is Stage.FINISHED and self.repeat is not Repeat.NEVER

    def takes_entrants(self, now: datetime) -> bool:
        closes_at = self.starts_at if self.is_league else self.ends_at
        return self.is_open and now < closes_at

    def is_call_due(self, now: datetime) -> bool:
        return self.call_at is not None and self.call_at <= now and self.takes_entrants(now)

    def takes_as_ready(self, now: datetime) -> bool:
        return self.is_league or now >= self.starts_at - READY_WITHIN

    def with_call(self, now: datetime) -> Self:
        """Return it with its entrants to be pinged, unless it is made too near its start."""
        call_at = self.starts_at - CALL_BEFORE
        return replace(self, call_at=call_at if call_at > now else None)

    def series(self) -> Iterator[Self]:
        """Yield it, and then as it would be held each later time."""
        held, length = self, self.ends_at - self.starts_at
        yield held
        while interval := self.repeat.interval:
            local_start = held.local_start + interval
            starts_at = local_start.replace(tzinfo=self.zone).astimezone(UTC)
            held = replace(
                held, local_start=local_start, starts_at=starts_at, ends_at=starts_at + length
            )
            yield held

    def overlaps(self, other: "Tournament") -> bool:
        """Tell whether the two would ever run at once, with their repeats."""
        # By then, both have been through a whole week together.
        horizon = max(self.ends_at, other.ends_at) + 7 * DAY
        ours, theirs = (
            [*takewhile(lambda held: held.starts_at < horizon, each.series())]
            for each in (self, other)
        )
        return any(
            one.starts_at < another.ends_at and another.starts_at < one.ends_at
            for one in ours
            for another in theirs
        )


class TournamentJob(JobKind):
    PAIRING = "pairing", Lane.PAIRINGS
    """Does whatever is due, from the start to the end."""
    STANDINGS = "standings", Lane.POSTS
    START = "tournament-start", Lane.POSTS
    PODIUM = "podium", Lane.POSTS
    """A tournament that is cancelled says so in place of its podium."""
    NO_SHOW = "no-show", Lane.POSTS
    """Tells whoever a game has paused or withdrawn. Its subject is that game."""
    WITHDRAWALS = "withdrawals", Lane.POSTS
    """Resigns the games of those who are withdrawn from a league."""
    AFTER_RESTORE = "tournament-restored", Lane.POSTS
    """Finds out whether it has ended since the backup. It stands still until then."""

"""A game's clock, which stops while its player cannot move."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

_LAST_CALL_SHARE = 1 / 5


class Allowance(NamedTuple):
    whole: timedelta
    """The most that a clock can hold."""
    last_call: timedelta
    """What is left at the reminder, and the least that a player is called back to."""

    @staticmethod
    def of(whole: timedelta) -> Allowance:
        return Allowance(whole, whole * _LAST_CALL_SHARE)


class Pace(StrEnum):
    BLITZ = "blitz"
    LIVE = "live"
    HOUR = "hour"
    DAY = "day"
    SLOW = "slow"

    @property
    def allowance(self) -> Allowance:
        """For each move."""
        return _ALLOWANCES[self]


_ALLOWANCES = {
    # A fifth of this would be too little to come back in.
    Pace.BLITZ: Allowance(timedelta(seconds=30), timedelta(seconds=30)),
    Pace.LIVE: Allowance.of(timedelta(minutes=5)),
    Pace.HOUR: Allowance.of(timedelta(hours=1)),
    Pace.DAY: Allowance.of(timedelta(days=1)),
    Pace.SLOW: Allowance.of(timedelta(days=3)),
}


@dataclass(frozen=True, slots=True)
class Clock:
    deadline: datetime
    remind_at: datetime | None = None
    stopped_at: datetime | None = None

    @property
    def next_due(self) -> datetime:
        return self.remind_at or self.deadline

    def time_left(self, now: datetime) -> timedelta:
        return self.deadline - (self.stopped_at or now)

    def seemed_to_run_out(self, now: datetime) -> bool:
        """The deadline that the player was shown has passed while this clock was stopped."""
        return self.stopped_at is not None and self.deadline <= max(now, self.stopped_at)

    def restarted(self, now: datetime, allowance: Allowance) -> Clock:
        """Running again, with the time that it had when it stopped."""
        if self.stopped_at is None:
            return self
        # A stop can be dated from before the turn began.
        left = min(self.deadline - self.stopped_at, allowance.whole)
        owes_reminder = self.remind_at is not None
        if self.seemed_to_run_out(now):
            # The player has to be called back, and that will do for a reminder due soon after.
            left = max(left, allowance.last_call)
            owes_reminder &= left > 2 * allowance.last_call
        return Clock(now + left, now + left - allowance.last_call if owes_reminder else None)

"""A game's clock is a value, which stops while its player cannot move."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

_LAST_WARNING_SHARE = 1 / 5
_NOTICEABLE_SHARE = 1 / 24
ALWAYS_NOTICEABLE = timedelta(minutes=30)
_TIME_TO_ARRIVE = timedelta(seconds=2)
"""A bank is looked at this long after it is empty, as a move made in time may be on its way."""
_LONGEST_FAST_TURN = timedelta(minutes=5)


class Allowance(NamedTuple):
    whole: timedelta
    """A side has this much time for each turn or, if there is an increment, for the whole game."""
    last_warning: timedelta
    """This much is left at the last warning. A player who is pinged back has at least this."""
    increment: timedelta | None = None
    """This is added to a side's bank after each of its turns."""

    @staticmethod
    def of(whole: timedelta) -> Allowance:
        return Allowance(whole, whole * _LAST_WARNING_SHARE)

    @property
    def is_fast(self) -> bool:
        """Tell whether its players stay at the board, so that seconds matter."""
        return self.whole <= _LONGEST_FAST_TURN or self.increment is not None

    def is_noticeable(self, error: timedelta) -> bool:
        """Tell whether a board whose deadline is this far out is worth a request to mend."""
        return abs(error) > min(self.whole * _NOTICEABLE_SHARE, ALWAYS_NOTICEABLE)


class Pace(StrEnum):
    BLITZ = "blitz"
    LIVE = "live"
    HOUR = "hour"
    DAY = "day"
    SLOW = "slow"
    THREE_MINUTES = "3+3"
    TEN_MINUTES = "10+5"

    @property
    def allowance(self) -> Allowance:
        """Return the time allowed for each move, or for each side's whole game."""
        return _ALLOWANCES[self]


_ALLOWANCES = {
    # A fifth of this would be too little to come back in.
    Pace.BLITZ: Allowance(timedelta(seconds=30), timedelta(seconds=30)),
    Pace.LIVE: Allowance.of(timedelta(minutes=5)),
    Pace.HOUR: Allowance.of(timedelta(hours=1)),
    Pace.DAY: Allowance.of(timedelta(days=1)),
    Pace.SLOW: Allowance.of(timedelta(days=3)),
    Pace.THREE_MINUTES: Allowance(
        timedelta(minutes=3), timedelta(seconds=30), timedelta(seconds=3)
    ),
    Pace.TEN_MINUTES: Allowance(timedelta(minutes=10), timedelta(seconds=30), timedelta(seconds=5)),
}


class Spell(NamedTuple):
    """A spell is a time in which a player could not move."""

    since: datetime
    until: datetime | None
    """There is none while it goes on."""


class Banks(NamedTuple):
    """Holds the time that each side had left for the game when this turn began."""

    mover: timedelta
    waiting: timedelta


@dataclass(frozen=True, slots=True)
class Clock:
    deadline: datetime
    counted_to: datetime
    """The deadline already allows for the outages that ended by this time."""
    warn_at: datetime | None = None
    """The last warning is due then. It is None if there is none, or it has been given."""
    stopped_at: datetime | None = None
    banks: Banks | None = None
    """There are none where every turn has the same time."""

    @staticmethod
    def starting(allowance: Allowance, now: datetime, banks: Banks | None = None) -> Clock:
        """Return the clock at the start of a turn. With no `banks`, any are full."""
        if banks is None and allowance.increment is not None:
            banks = Banks(allowance.whole, allowance.whole)
        deadline = now + (banks.mover if banks else allowance.whole)
        warn_at = deadline - allowance.last_warning
        return Clock(deadline, now, warn_at if warn_at > now else None, banks=banks)

    def passed(self, now: datetime, allowance: Allowance) -> Clock:
        """Return the other side's clock, once this side's turn ends at `now`."""
        if self.banks is None or allowance.increment is None:
            return Clock.starting(allowance, now)
        left = min(max(self.time_left(now), timedelta()), self.banks.mover)
        return Clock.starting(allowance, now, Banks(self.banks.waiting, left + allowance.increment))

    def time_for_turn(self, allowance: Allowance) -> timedelta:
        return self.banks.mover if self.banks else allowance.whole

    def accepts_move(self, now: datetime) -> bool:
        """A late move counts until the game is ended, unless it would be paid for from a bank."""
        return self.banks is None or not self.has_run_out(now)

    @property
    def next_due(self) -> datetime:
        return self.warn_at or self.deadline + (_TIME_TO_ARRIVE if self.banks else timedelta())

    def time_left(self, now: datetime) -> timedelta:
        return self.deadline - (self.stopped_at or now)

    def has_run_out(self, now: datetime) -> bool:
        return self.stopped_at is None and self.deadline <= now

    def seemed_to_run_out(self, now: datetime) -> bool:
        """Tell whether the deadline that the player was shown has passed while this was stopped."""
        return self.stopped_at is not None and self.deadline <= max(now, self.stopped_at)

    def postponed(self, by: timedelta) -> Clock:
        return replace(
            self, deadline=self.deadline + by, warn_at=self.warn_at and self.warn_at + by
        )

    def stopped(self, since: datetime) -> Clock:
        """Return it stopped. Of two reasons to stop it, the earlier counts."""
        return replace(self, stopped_at=min(since, self.stopped_at or since))

    def restarted(self, now: datetime, allowance: Allowance) -> Clock:
        """Return it running again, with the time that it had when it stopped."""
        if self.stopped_at is None:
            return self
        # A stop can be dated from before the turn began.
        left = min(self.time_left(now), self.time_for_turn(allowance))
        owes_warning = self.warn_at is not None
        if self.seemed_to_run_out(now):
            # The player has to be pinged back, and that will do for a warning due soon after.
            left = max(left, allowance.last_warning)
            owes_warning &= left > 2 * allowance.last_warning
        warn_at = now + left - allowance.last_warning if owes_warning else None
        return Clock(now + left, now, warn_at, banks=self.banks)

    def after(self, spells: Iterable[Spell], allowance: Allowance, *, awaits_ping: bool) -> Clock:
        """Return it as if it had been stopped for each spell, given in order.

        One that `awaits_ping` stays stopped once it has seemed to run out, as its player has left.
        """
        clock = self
        for since, until in spells:
            if until is not None and until <= clock.counted_to:
                continue
            if clock.has_run_out(since):
                break
            stays_stopped, clock = clock.stopped_at is not None, clock.stopped(since)
            if stays_stopped or until is None or (awaits_ping and clock.seemed_to_run_out(until)):
                break
            clock = clock.restarted(until, allowance)
        return clock

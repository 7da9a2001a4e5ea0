"""A job is work that the bot has promised itself, and that no restart may lose."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from bot.model.clock import Allowance


class Lane(StrEnum):
    """Each lane has its own room and its own queue, so that no kind of work starves another."""

    LIVE = "live"
    """What a player is waiting for at this moment."""
    PAIRINGS = "pairings"
    POSTS = "posts"
    """Messages about something that has just happened."""
    BULK = "bulk"
    """Requests that come by the thousand, and can be spread out."""
    EXPIRIES = "expiries"
    """The clocks of games with one player. Every open Daily of a time zone closes at once."""
    TIMERS = "timers"
    """What falls due by the calendar. These make no request, and only enqueue other jobs."""

    @staticmethod
    def for_catching_up(allowance: Allowance) -> "Lane":
        """Return the lane for what an outage leaves to do, which must not hold up live play."""
        return Lane.POSTS if allowance.is_fast else Lane.BULK


class JobKind(StrEnum):
    # About a game, whose id is the subject.
    BOARD = "board"
    PING = "ping"
    """Tells a player of their turn or of the ending, by posting the board anew."""
    CLOCK = "clock"
    """Every open game has one, which is due at its last warning or its deadline."""
    REDRAW = "redraw"
    """Shows a deadline that an outage has moved."""
    SUMMARY = "summary"

    # About a tournament. One that is cancelled says so in place of its podium.
    PAIRING = "pairing"
    STANDINGS = "standings"
    PODIUM = "podium"

    # About a challenge.
    CHALLENGE = "challenge"
    CHALLENGE_EXPIRY = "challenge-expiry"

    # About a server. The first of each pair is the timer for the second.
    MORNING = "morning"
    ANNOUNCEMENT = "announcement"
    """Its revision is the ordinal of its date."""
    NEW_WEEK = "new-week"
    CROWNING = "crowning"

    # About a member's Daily reminder, whose key is the subject.
    EVENING = "evening"
    DAILY_REMINDER = "daily-reminder"
    """Its revision is the ordinal of its date."""

    ARCHIVE = "archive"
    """Its subject is a thread's id."""
    CATCH_UP = "catch-up"
    """Goes through the matches of one pace after an outage. Its revision is how far it has come."""
    FORGET_OUTAGES = "forget-outages"
    FORGET_ATTEMPTS = "forget-attempts"
    SCRUB = "scrub"
    """Overwrites what /forget has erased."""

    @property
    def usual_lane(self) -> Lane:
        return next((lane for lane, kinds in _USUAL_LANES.items() if self in kinds), Lane.TIMERS)


_USUAL_LANES = {
    Lane.LIVE: (JobKind.BOARD, JobKind.PING),
    Lane.PAIRINGS: (JobKind.PAIRING,),
    Lane.POSTS: (JobKind.SUMMARY, JobKind.STANDINGS, JobKind.PODIUM, JobKind.CHALLENGE),
    Lane.BULK: (JobKind.ANNOUNCEMENT, JobKind.CROWNING, JobKind.DAILY_REMINDER, JobKind.ARCHIVE),
}

TELLING_OF_A_TURN = (JobKind.BOARD, JobKind.PING)
"""A stopped clock waits for these."""


@dataclass(frozen=True, slots=True)
class Job:
    id: int
    kind: JobKind
    lane: Lane
    server_id: int
    """It waits while this server is out of reach."""
    subject: str
    revision: int
    owed_from: datetime
    attempts: int
    """The count includes the one under way."""

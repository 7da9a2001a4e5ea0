"""Lists the kinds of job that any game may have."""

from bot.game.model.clock import Allowance
from bot.storage.jobs import JobKind, Lane


class GameJob(JobKind):
    BOARD = "board", Lane.LIVE
    """Shows a board as it stands. The subject of this and the next three is the board's key."""
    PING = "ping", Lane.LIVE
    """Tells a player of their turn or of the ending, by posting the board anew."""
    REDRAW = "redraw", Lane.BULK
    """Shows a deadline that an outage has moved."""
    SUMMARY = "summary", Lane.POSTS
    CLOCK = "clock", Lane.LIVE
    """Every open game has one, which is due at its last warning or its deadline."""
    CLEAR_AWAY = "clear-away", Lane.POSTS
    """Deletes the board of an abandoned game. Its subject is the board's key."""
    ARCHIVE = "archive", Lane.BULK
    """Archives the thread whose id is its subject."""
    CATCH_UP = "catch-up", Lane.BULK
    """Goes through the matches of one pace after an outage. Its revision is how far it has come."""
    FORGET_OUTAGES = "forget-outages"
    BAN = "ban", Lane.POSTS
    """Ends the games that a ban covers. Its revision is the id of any manager who imposed it."""
    DELETE_COPY = "delete-copy"
    """Deletes the copy of the database from before an upgrade. Its subject is the file's name."""


TELLING_OF_A_TURN = (GameJob.BOARD, GameJob.PING)
"""A stopped clock waits for these."""


def catching_up_lane(allowance: Allowance) -> Lane:
    """Return the lane for what an outage leaves to do, which must not hold up live play."""
    return Lane.POSTS if allowance.is_fast else Lane.BULK

"""Decides when a player is pinged. Someone who is at the board never is."""

from datetime import datetime, timedelta

from bot.game.model.game import Game

QUIET = timedelta(minutes=1)
"""A player who has done nothing for this long has left the board."""


def turn_began(game: Game) -> datetime:
    """The waiting player was last known to be there at this time."""
    assert game.clock
    # A collapse changes the game in the middle of a turn.
    return min(game.changed_at, game.clock.deadline - game.clock.time_for_turn(game.allowance))


def ping_time(game: Game, last_seen: datetime) -> datetime | None:
    """Return when to ping for a new turn or an ending, or None if there is to be no ping."""
    now = game.changed_at
    if now - last_seen > QUIET:
        return now
    # Even in blitz, whose turn lasts that long when its board is late.
    return now + QUIET if game.clock else None


def first_ping_time(game: Game, challenged_at: datetime) -> datetime | None:
    """The first board is somewhere new, and a later ping would cost a short turn, or a bank."""
    is_urgent = game.allowance.whole < QUIET or game.has_banks
    return game.changed_at if is_urgent else ping_time(game, challenged_at)

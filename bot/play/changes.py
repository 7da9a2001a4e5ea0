"""How a game changes, and everything that is stored in the same transaction when it does."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.model.clock import Allowance
from bot.model.game import Ending, Game, Kind, Pace
from bot.model.notices import About
from bot.play import days, leaderboards, ratings
from bot.play.refusals import OutOfDate
from bot.play.services import Services
from bot.rules import Move, Position, Side, Ultimate
from bot.store import games, members, notices
from bot.store.database import Transaction

IDLE_LIMIT = timedelta(days=7)
ARCHIVE_DELAY = timedelta(hours=1)
_REMINDER_SHARE = 1 / 5
_DAILY_ALLOWANCE = Allowance(timedelta(hours=25) + days.GRACE, days.GRACE)
"""The longest day is the one on which the clocks go back."""
TIME_TO_SHOW = timedelta(seconds=10)
"""Whoever made a change shows it. The notice is for when that fails."""


def allowance(kind: Kind, pace: Pace | None) -> Allowance:
    if kind is Kind.DAILY:
        return _DAILY_ALLOWANCE
    whole = pace.per_move if pace else IDLE_LIMIT
    return Allowance(whole, whole * _REMINDER_SHARE)


def with_fresh_clock(game: Game, now: datetime) -> Game:
    """The game at the start of a turn. A Daily has one clock for the whole attempt."""
    if game.kind is Kind.DAILY:
        return game
    whole, last_call = allowance(game.kind, game.pace)
    remind_at = now + whole - last_call if game.pace else None
    return replace(game, deadline=now + whole, remind_at=remind_at, stopped_at=None)


def after_move(game: Game, move: Move, now: datetime) -> Game:
    return at_position(game, game.position.play(move), now)


def at_position(game: Game, position: Position, now: datetime) -> Game:
    if position.outcome:
        played = replace(game, position=position)
        return ended(played, Ending.PLAYED_OUT, position.outcome.winner, now)
    changed = replace(game, position=position, revision=game.revision + 1, changed_at=now)
    if position.turn is game.turn:  # A collapse and the move after it are one turn.
        return changed
    return with_fresh_clock(replace(changed, turn_revision=changed.revision), now)


def ended(game: Game, ending: Ending, winner: Side | None, now: datetime) -> Game:
    score = None
    if game.kind is not Kind.MATCH and ending.has_result and isinstance(game.position, Ultimate):
        score = game.position.score(game.solo_side) or 0
    return replace(
        game,
        revision=game.revision + 1,
        turn_revision=game.revision + 1,
        changed_at=now,
        deadline=None,
        remind_at=None,
        stopped_at=None,
        ending=ending,
        winner=winner,
        score=score,
    )


def forfeited(game: Game, loser: Side, ending: Ending, now: datetime) -> Game:
    """A loss away from the board. A match that never got going is aborted instead."""
    if game.kind is Kind.MATCH and not both_have_moved(game):
        return ended(game, Ending.ABORTED, None, now)
    return ended(game, ending, loser.other, now)


def out_of_time(game: Game, now: datetime) -> Game:
    if game.kind is Kind.COMPUTER:
        return ended(game, Ending.EXPIRED, None, now)
    assert game.turn
    return forfeited(game, game.turn, Ending.TIMED_OUT, now)


def both_have_moved(game: Game) -> bool:
    return len(game.position.moves) >= 2


async def begin(sql: Transaction, game: Game) -> None:
    for player in game.people:
        await members.remember(sql, game.server_id, player)
    await games.add(sql, game)
    await expect_board(sql, game, game.started_at)


async def commit(services: Services, before: Game, after: Game, *, prompted: bool = True) -> Game:
    """Store a change. Raises OutOfDate if another got there first.

    A change is `prompted` if someone's interaction is waiting to show it.
    """
    async with services.db.transaction() as sql:
        if not await games.replace(sql, before, after):
            raise OutOfDate("The game changed just as you played, so that didn't count.")
        await expect_board(sql, after, after.changed_at, prompted=prompted)
        if after.ending:
            await _tidy_after(sql, after)
            if after.kind is Kind.DAILY:
                await leaderboards.record_result(services, sql, after)
            elif after.rated and after.ending.has_result:
                await ratings.rate(sql, after)
    return after


async def expect_board(
    sql: Transaction, game: Game, now: datetime, *, prompted: bool = True
) -> None:
    if game.kind is not Kind.DAILY:  # Only its player's own taps can reach a private board.
        delay = TIME_TO_SHOW if prompted else timedelta()
        await notices.add(
            sql, About.BOARD, game.server_id, game.id, now, revision=game.revision, delay=delay
        )


async def _tidy_after(sql: Transaction, game: Game) -> None:
    now = game.changed_at
    if game.place.summary_id:
        await notices.add(sql, About.SUMMARY, game.server_id, game.id, now)
    if game.place.has_thread:
        await notices.add(
            sql, About.ARCHIVE, game.server_id, game.place.channel_id, now, delay=ARCHIVE_DELAY
        )

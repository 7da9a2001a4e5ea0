"""Storing a game, with everything that belongs in the same transaction."""

from datetime import datetime, timedelta

from bot.model import pings
from bot.model.game import Game
from bot.model.jobs import JobKind
from bot.model.refusals import OutOfDate, Why
from bot.play import modes
from bot.play.services import Services
from bot.store import games, jobs, members
from bot.store.database import Transaction

TIME_TO_SHOW = timedelta(seconds=10)
"""Whoever made a change shows it. The job is for when that fails."""


async def begin(sql: Transaction, game: Game, *, prompted: bool = True) -> None:
    for player in game.people:
        await members.remember(sql, game.server_id, player)
    await games.add(sql, game)
    await enqueue_board(sql, game, game.started_at, prompted=prompted)


async def commit(services: Services, before: Game, after: Game, *, prompted: bool = True) -> None:
    """Raise OutOfDate if another change got there first.

    A change is `prompted` if someone's interaction is waiting to show it.
    """
    async with services.db.transaction() as sql:
        if not await games.replace(sql, before, after):
            raise OutOfDate(Why.GAME_CHANGED)
        await enqueue_board(sql, after, after.changed_at, prompted=prompted)
        if after.pings_players and after.turn_revision != before.turn_revision:
            owed = pings.ping_time(after, pings.turn_began(before))
            await enqueue_ping(sql, after, after.changed_at, owed)
        if after.ending:
            await modes.of(services, after).record_ending(sql)
            await _tidy_after(sql, after)


async def enqueue_board(
    sql: Transaction, game: Game, now: datetime, *, prompted: bool = True, replaces: bool = True
) -> None:
    if not game.needs_interaction:
        await jobs.enqueue(
            sql,
            JobKind.BOARD,
            game.server_id,
            game.id,
            now,
            revision=game.revision,
            delay=TIME_TO_SHOW if prompted else timedelta(),
            replaces=replaces,
        )


async def enqueue_ping(sql: Transaction, game: Game, now: datetime, owed: datetime | None) -> None:
    """Enqueue a ping that is `owed` from that time. With None, not even an earlier turn's is."""
    if owed is None:
        await jobs.remove_shown(sql, JobKind.PING, game.id, game.turn_revision)
        return
    await jobs.enqueue(
        sql,
        JobKind.PING,
        game.server_id,
        game.id,
        owed,
        revision=game.turn_revision,
        # One that is owed at once goes with the board that is about to be shown.
        delay=TIME_TO_SHOW if owed <= now else timedelta(),
    )


async def _tidy_after(sql: Transaction, game: Game) -> None:
    now, location = game.changed_at, game.location
    if location.summary_id:
        await jobs.enqueue(sql, JobKind.SUMMARY, game.server_id, game.id, now)
    if location.has_thread:
        await jobs.enqueue(
            sql,
            JobKind.ARCHIVE,
            game.server_id,
            location.channel_id,
            now,
            delay=game.archived_after,
        )

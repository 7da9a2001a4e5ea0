"""Enqueues the work of keeping a game's boards up to date, and of telling their players."""

from datetime import datetime, timedelta

from bot.game.model.game import Game
from bot.game.model.jobs import GameJob
from bot.game.model.location import Board
from bot.storage import jobs
from bot.storage.database import Transaction
from bot.storage.jobs import JobKind, Lane

TIME_TO_SHOW = timedelta(seconds=10)
"""Whoever made a change shows it. Its job waits this long, and is for when that fails."""
_TIME_TO_READ = timedelta(seconds=10)


async def show(
    sql: Transaction,
    game: Game,
    board: Board,
    now: datetime,
    *,
    prompted: bool,
    replaces: bool = True,
) -> None:
    """Have a board shown. It is `prompted` if someone's interaction is about to show it."""
    if not game.is_private:
        await jobs.enqueue(
            sql,
            GameJob.BOARD,
            board.server_id,
            game.key_of(board),
            now,
            revision=game.revision,
            delay=TIME_TO_SHOW if prompted else timedelta(),
            replaces=replaces,
        )


async def show_all(sql: Transaction, game: Game, now: datetime, prompted: Board | None) -> None:
    for board in game.boards:
        is_prompted = prompted is not None and prompted.side is board.side
        await show(sql, game, board, now, prompted=is_prompted)


async def ping(sql: Transaction, game: Game, now: datetime, owed: datetime | None) -> None:
    """Have pings sent from the time `owed`. With None, even an earlier turn's is dropped."""
    for board in game.boards:
        if owed and game.to_ping_on(board):
            # One that is owed at once goes with the board that is about to be shown.
            delay = TIME_TO_SHOW if owed <= now else timedelta()
            await enqueue(sql, GameJob.PING, game, board, owed, delay=delay)
        else:
            await jobs.remove_shown(sql, GameJob.PING, game.key_of(board), game.turn_revision)


async def enqueue(
    sql: Transaction,
    kind: JobKind,
    game: Game,
    board: Board,
    owed: datetime,
    *,
    delay: timedelta = timedelta(),
    lane: Lane | None = None,
) -> None:
    """Enqueue a job about one board, as it stands in this turn."""
    key, turn = game.key_of(board), game.turn_revision
    await jobs.enqueue(sql, kind, board.server_id, key, owed, revision=turn, delay=delay, lane=lane)


async def tidy_after(sql: Transaction, game: Game) -> None:
    """Have each summary give the result, and each thread or unused board put away in its time."""
    now, wait = game.changed_at, game.archived_after
    for board in game.boards:
        if board.summary_id:
            await enqueue(sql, GameJob.SUMMARY, game, board, now)
        if board.has_thread:
            await jobs.enqueue(
                sql, GameJob.ARCHIVE, board.server_id, board.channel_id, now, delay=wait
            )
        elif game.was_abandoned and not game.is_private:
            # An opponent needs time to see what became of the match.
            delay = wait if game.pings_players else _TIME_TO_READ
            await enqueue(sql, GameJob.CLEAR_AWAY, game, board, now, delay=delay)

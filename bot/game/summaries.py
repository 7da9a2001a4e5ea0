"""Keeps track of a game's summary and thread, which the games that follow it there share."""

from bot.game import board_jobs, events
from bot.game.model.game import Game
from bot.game.model.jobs import GameJob
from bot.game.model.location import Board
from bot.game.services import Services
from bot.game.store import boards
from bot.game.store import games as stored_games
from bot.storage import jobs
from bot.storage.database import Reader

_GAMES_LISTED = 5
_GAMES_CHECKED_IN_A_THREAD = 20


async def listed_with(services: Services, game: Game, board: Board) -> list[Game]:
    """Return the games that a board's summary lists, as they are now, oldest first."""
    sql = services.db.reader
    latest = (
        await stored_games.latest_in(sql, board.channel_id, _GAMES_LISTED)
        if board.has_thread
        else []
    )
    listed = [
        each for each in reversed(latest) if board.summary_id in (b.summary_id for b in each.boards)
    ]
    listed = listed or [await stored_games.get(sql, game.id) or game]
    return [
        each.seen_from(shown)
        for each in listed
        for shown in each.boards
        if not each.was_abandoned and (shown.side is None or shown.summary_id == board.summary_id)
    ]


async def enqueue(services: Services, game: Game, board: Board) -> None:
    async with services.db.transaction() as sql:
        await board_jobs.enqueue(
            sql, GameJob.SUMMARY, game, board, services.now(), delay=board_jobs.TIME_TO_SHOW
        )


async def is_taken(services: Services, home_id: int, message_id: int) -> bool:
    """Tell whether a message is some game's summary."""
    return await boards.is_summary(services.db.reader, home_id, message_id)


async def may_archive(services: Services, server_id: int, thread_id: int) -> bool:
    """Tell whether to archive it now. If not, something will ask again."""
    now = services.now()
    played = await stored_games.latest_in(services.db.reader, thread_id, _GAMES_CHECKED_IN_A_THREAD)
    is_over = all(game.ending and game.changed_at + game.archived_after <= now for game in played)
    if is_over and not await _is_still_needed(services.db.reader, thread_id, played):
        return True
    if is_over or not played[0].board.has_thread:
        # Only the end of one of the thread's own games would ask for this again.
        async with services.db.transaction() as sql:
            await jobs.enqueue(
                sql, GameJob.ARCHIVE, server_id, thread_id, now, delay=Game.archived_after
            )
    return False


async def _is_still_needed(sql: Reader, thread_id: int, played: list[Game]) -> bool:
    """Nothing in an archived thread can be edited."""
    for key in (game.key_of(board) for game in played for board in game.boards):
        if await jobs.exists(sql, GameJob.BOARD, key):
            return True
    return any(await events.thread_idle.tell(sql, thread_id))
